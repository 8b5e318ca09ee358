"""Where an answer is typed or chosen."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase, QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QPlainTextEdit, QRadioButton, QWidget

from attractorlab.core.labs.checking import LONGEST_ANSWER
from attractorlab.core.labs.pages import Page
from attractorlab.core.wording import counted
from attractorlab.gui.widgets.parts import column, configured, described, label, row

_MOST_LINES = 8


class _Choice(QWidget):
    """A radio button's own text cannot wrap, so a label stands beside it."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.button, words = described(QRadioButton(), text), configured(label(text), wordWrap=True, minimumWidth=40)
        self.setLayout(row(self.button, (words, 1)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.button.click()


class AnswerField(QWidget):
    edited = Signal(str)
    entered = Signal()

    def __init__(self, page: Page, text: str) -> None:
        super().__init__()
        task, shape = page.task, page.shape
        if task.choices:
            parts = self._choices([choice.text for choice in task.choices], text)
        elif not task.marked:
            parts = [self._lines(text, "Your answer, for the lecturer to read", _MOST_LINES)]
        elif shape is None:
            parts = []
        elif len(shape) == 2:
            parts = [self._lines(text, f"{counted(shape[0], 'row')} of {shape[1]}, a row on each line", shape[0] + 1)]
            parts[0].setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        else:
            parts = [self._line(text, f"{counted(shape[0], 'value')}, with spaces between" if shape else "Your answer")]
        self.setLayout(column(*parts))
        if parts and not task.choices:
            self.setFocusProxy(parts[0])

    def _choices(self, texts: list[str], chosen: str) -> list[QWidget]:
        group, parts = QButtonGroup(self), list[QWidget]()
        for index, text in enumerate(texts):
            choice = _Choice(text)
            choice.button.setChecked(text == chosen)
            group.addButton(choice.button, index)
            parts.append(choice)
        group.idClicked.connect(lambda index: self.edited.emit(texts[index]))
        return parts

    def _line(self, text: str, prompt: str) -> QWidget:
        field = described(QLineEdit(text, placeholderText=prompt, maxLength=LONGEST_ANSWER), "Answer")
        field.textEdited.connect(self.edited)
        field.returnPressed.connect(self.entered)
        return field

    def _lines(self, text: str, prompt: str, lines: int) -> QWidget:
        field = described(QPlainTextEdit(text, placeholderText=prompt, tabChangesFocus=True), "Answer")
        field.setFixedHeight(min(lines, _MOST_LINES) * field.fontMetrics().lineSpacing() + 12)
        field.textChanged.connect(lambda: self.edited.emit(field.toPlainText()))
        return field
