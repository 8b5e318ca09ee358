"""The answers to a reader's question, as a row of buttons."""

from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from attractorlab.core.files.import_commands import place_text
from attractorlab.core.files.import_preview import MOST_ANSWERS, ImportPreview
from attractorlab.core.files.readers import Ambiguous, ReadOptions
from attractorlab.core.wording import listed
from attractorlab.gui.importing.option_form import TITLES, choice_text
from attractorlab.gui.widgets.parts import button, row
from attractorlab.gui.widgets.pictures import draw_thumbnails, pattern_image

_ICON_SIDE = 36


def question_text(question: Ambiguous) -> str:
    """The question, with where to answer it in the dialog."""
    where = f"Choose under “{TITLES[question.argument]}”" if question.argument in TITLES else "Click a heading"
    return f"{question.cause}. {where}{', or here, where the likeliest is first:' if question.choices else '.'}"


def _answer_text(argument: str, choice: Any, options: ReadOptions) -> str:
    """An answer about rows or columns names only the roles that it adds to the ``options``."""
    if argument in TITLES:
        return choice_text(argument, choice)
    given, noun = getattr(options, argument), "Line" if argument == "rows" else "Column"
    new = {place: role for place, role in choice.items() if given.get(place) != role}
    is_one = len(new) == 1 and isinstance(next(iter(new)), int)
    return f"{noun}{'' if is_one else 's'} {listed(map(place_text, new))}: {next(iter(new.values()), 'data')}"


def _icon(preview: ImportPreview | None, shape: Any) -> QIcon:
    """The first pattern as it would be in this shape, if the answer is a shape."""
    if not (preview and isinstance(shape, tuple) and shape in preview.sketches):
        return QIcon()
    pixmap = QPixmap(_ICON_SIDE, _ICON_SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        draw_thumbnails(
            painter, QRectF(pixmap.rect().adjusted(1, 1, -1, -1)), [pattern_image(preview.sketches[shape], shape)]
        )
    return QIcon(pixmap)


class AnswerRow(QWidget):
    """It is hidden while nothing is asked."""

    answered = Signal(str, object)
    """With an option's name and its value."""
    weights_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._question: Ambiguous | None = None
        self._answers = [button("", partial(self._answer, index)) for index in range(MOST_ANSWERS)]
        self._as_weights = button("Use as weights", self.weights_chosen.emit)
        for each in (*self._answers, self._as_weights):
            each.setAutoDefault(False)
        self.setLayout(row(self._as_weights, *self._answers, None))
        self.hide()

    def ask(self, question: Ambiguous | None, preview: ImportPreview | None, options: ReadOptions) -> None:
        """Offer the question's likeliest answers. ``options`` are those that the user has given so far."""
        self._question = question
        for index, answer in enumerate(self._answers):
            answer.setVisible(question is not None and index < len(question.choices))
            if question and index < len(question.choices):
                choice = question.choices[index]
                answer.setText(_answer_text(question.argument, choice, options)[:60].replace("&", "&&"))
                answer.setIcon(_icon(preview, choice))
                answer.setIconSize(QSize(_ICON_SIDE, _ICON_SIDE))
        self._as_weights.setVisible(bool(preview and preview.may_be_weights))
        self.setVisible(question is not None)

    def _answer(self, index: int) -> None:
        if self._question:
            self.answered.emit(self._question.argument, self._question.choices[index])
