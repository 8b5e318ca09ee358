"""The manual, from the pages that are installed with the product."""

from importlib import import_module
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from attractorlab.gui.widgets.parts import described, row

_FIRST_PAGES = ("tour", "models", "learning", "debugging", "experiments", "labs")
_PICTURE_WIDTH = 760


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Screenshots are scaled to the page."""
        url = self.source().resolved(QUrl(name))
        if not url.path().endswith(".png"):
            return super().loadResource(kind, name)
        width = int(
            min(_PICTURE_WIDTH, self.window().width() - 16 * self.fontMetrics().height() - 30)
            * self.devicePixelRatioF()
        )
        picture = QImage(url.toLocalFile()).scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        return picture


class Manual(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setObjectName("manual")
        self.setWindowTitle("Attractor Lab manual")
        folder = Path(import_module("attractorlab.manual").__path__[0])
        pages = {path.stem: path for path in sorted(folder.glob("*.md"))}
        self._paths = [pages.pop(name) for name in _FIRST_PAGES] + list(pages.values())
        self._contents, self.page = described(QListWidget(), "Contents"), described(_Page(), "Page of the manual")
        self._contents.addItems([path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in self._paths])
        self._contents.setFixedWidth(self._contents.sizeHintForColumn(0) + 24)
        self.page.setOpenExternalLinks(True)
        self.page.document().setDocumentMargin(14)
        self.setLayout(row(self._contents, (self.page, 1), margin=6))
        self._contents.currentRowChanged.connect(
            lambda place: self.page.setSource(QUrl.fromLocalFile(self._paths[place]))
        )
        self.resize(1040, 620)
        self._contents.setCurrentRow(0)
