"""Asks for text, and stays open with the reason, and the text, until that is accepted."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QPlainTextEdit, QWidget

from attractorlab.gui.widgets.parts import Item, Notice, column, label


class FormDialog(QDialog):
    """``submit`` runs on OK. If it raises a ValueError, the dialog shows that and stays."""

    def __init__(self, parent: QWidget, title: str, submit: Callable[[], object], *items: Item) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._submit, self.notice = submit, Notice()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column(*items, self.notice, self.buttons, margin=12))
        self.setMinimumWidth(400)

    def accept(self) -> None:
        with self.notice.catching():
            self._submit()
            super().accept()


def ask_text(
    parent: QWidget, title: str, prompt: str, submit: Callable[[str], object], text: str = "", *, lines: bool = False
) -> None:
    """Open a dialog with one field, which starts as ``text``, and has one line unless it is to have ``lines``."""
    field: QPlainTextEdit | QLineEdit
    if lines:
        field = QPlainTextEdit(text, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap, tabChangesFocus=True)
        read = field.toPlainText
    else:
        field = QLineEdit(maxLength=2**24)
        field.setText(text)
        read = field.text
    field.setAccessibleName(title)
    field.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    field.selectAll()
    FormDialog(parent, title, lambda: submit(read()), label(prompt, wrap=True), field).open()
    field.setFocus()
