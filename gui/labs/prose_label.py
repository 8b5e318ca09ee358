"""A lab's text: plain, or with emphasis and typeset formulas."""

import base64
import html

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFontInfo, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLabel

from attractorlab.core.labs.prose import as_html, formula_svg
from attractorlab.gui.widgets.exporting import png_bytes
from attractorlab.gui.widgets.keys import with_key_names
from attractorlab.gui.widgets.parts import configured
from attractorlab.gui.widgets.theme import theme


class ProseLabel(QLabel):
    def __init__(self, name: str, *, displayed: bool = False) -> None:
        """A ``displayed`` formula stands by itself, and is set larger."""
        super().__init__()
        configured(self, accessibleName=name, wordWrap=not displayed, minimumWidth=40)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.source, self._rich, self._displayed = "", False, displayed

    def say(self, text: str, *, rich: bool) -> None:
        """Show this text, with its keys as this system names them."""
        self.source, self._rich = text, rich
        shown = with_key_names(text)
        if rich and shown:
            shown = f'<div style="white-space: pre-wrap">{as_html(shown, self._image)}</div>'
        self.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
        self.setText(shown)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and vars(self).get("_rich"):
            # The formulas are drawn again once the window has been restyled.
            QTimer.singleShot(5, self, lambda: self.say(self.source, rich=self._rich))

    def _image(self, latex: str) -> str:
        size = QFontInfo(self.font()).pixelSize() * (1.45 if self._displayed else 1.15)
        try:
            renderer = QSvgRenderer(formula_svg(latex, size, theme().ink, inline=not self._displayed).encode())
        except ValueError:
            return html.escape(latex)
        width, height = renderer.viewBox().width() + 1, renderer.viewBox().height() + 1
        sharpness = self.devicePixelRatioF()
        image = QImage(round(width * sharpness), round(height * sharpness), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            renderer.render(painter)
        source = "data:image/png;base64," + base64.b64encode(png_bytes(image)).decode()
        return f'<img src="{source}" width="{width}" height="{height}" style="vertical-align: middle">'
