"""Shows what a file holds and how it is read, and asks what it leaves open, before anything changes."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFrame,
    QPlainTextEdit,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from attractorlab.core.files.import_commands import command_line, command_remark, python_call, python_remark
from attractorlab.core.files.import_preview import USES, ImportPreview
from attractorlab.core.files.readers import Ambiguous, Source
from attractorlab.core.wording import counted
from attractorlab.gui.controllers.importer import Importer
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.help.topics import explained_by
from attractorlab.gui.importing.answer_row import AnswerRow, question_text
from attractorlab.gui.importing.cell_table import CellTable
from attractorlab.gui.importing.option_form import OptionForm
from attractorlab.gui.importing.result_view import ResultView
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.parts import (
    button,
    column,
    combo,
    configured,
    described,
    enable,
    label,
    offer,
    row,
    spin,
    split,
    styled,
)
from attractorlab.gui.widgets.pictures import draw_thumbnails
from attractorlab.gui.widgets.text_dialog import FormDialog

_MOST_SENTENCES = 500


class _Photograph(QWidget):
    image = QImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.image.isNull():
            with QPainter(self) as painter:
                draw_thumbnails(painter, QRectF(self.rect().adjusted(4, 4, -4, -4)), [self.image], 40)


class ImportDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        name: str,
        load: Callable[[int | None], Source],
        paths: Sequence[Path] = (),
        use: str = "replace",
    ) -> None:
        """``paths`` are the files that ``load`` reads. Pasted text and pictures have none."""
        body = QWidget()
        super().__init__(parent, f"Import {name}", lambda: self._importer.commit(), (body, 1))
        self._paths = paths
        importer = self._importer = Importer(self, session, load, use)
        self._use = combo("Use as", USES, lambda use: importer.choose(use=use))
        offer(self._use, USES, use)
        self._which = configured(spin("Which pattern", 1, 1, 1), prefix="pattern ", visible=False)
        self._which.valueChanged.connect(lambda number: importer.choose(index=number - 1))
        self._form = OptionForm()
        self._form.chosen.connect(lambda choices: importer.choose(**choices))
        self._form.typed.connect(importer.take_typed)
        self._form.refused.connect(importer.refuse)
        cards = split(Qt.Orientation.Horizontal, (self._file_card(), 3), (self._result_card(), 2))
        top = row(
            "Use as", self._use, self._which, (BusyBar(importer.worker, self.reject), 1), None, self._form.flag_row
        )
        body.setLayout(column(top, (cards, 1)))
        self._add_footer()
        importer.began.connect(partial(self._hold, "Reading…"))
        importer.refused.connect(self._say)
        importer.previewed.connect(self._show)
        lines = self.fontMetrics().height()
        self.resize(QSize(76 * lines, 43 * lines).boundedTo(self.screen().availableSize() - QSize(20, 60)))
        explained_by(self, "importing")
        self._use.setFocus()
        importer.choose()

    def _file_card(self) -> Card:
        self._heading, self._hint = label("Reading…", bold=True), styled(label(wrap=True), "faint")
        self._guess = button(
            "Guess again", partial(self._importer.choose, rows={}, columns={}), "Drop the roles that you have given"
        )
        policy = self._guess.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the cells would move under the mouse
        configured(self._guess, sizePolicy=policy, visible=False)
        again = button("Read again", self._importer.read_again, "Use this after you have corrected the file")
        configured(again, autoDefault=False, hidden=not self._paths)
        self._cells, self._photograph, self._file = CellTable(), _Photograph(), QStackedWidget()
        self._cells.role_chosen.connect(self._importer.give_role)
        self._file.addWidget(self._photograph)
        self._file.addWidget(self._cells)
        self._heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return Card(row((self._heading, 1), self._guess, again), self._hint, (self._file, 1))

    def _result_card(self) -> Card:
        self._summary, self._result = described(label(bold=True), "Summary"), ResultView()
        self._result.picked.connect(lambda index: self._which.setValue(index + 1) if self._which.isVisible() else None)
        self._account = configured(
            described(QPlainTextEdit(readOnly=True), "Account"), frameShape=QFrame.Shape.NoFrame, tabChangesFocus=True
        )
        self._account.setFixedHeight(5 * self.fontMetrics().lineSpacing() + 10)
        return Card(self._summary, (self._result, 1), label("How it is read", bold=True), self._account)

    def _add_footer(self) -> None:
        """The answers stand under their question. The options come below, so that they stay put when it goes."""
        self._answers, self._copied = AnswerRow(), styled(label(), "faint")
        self._answers.answered.connect(self._answer)
        self._answers.weights_chosen.connect(self._use_as_weights)
        self._copies = [
            button("Copy as Python", self._copy_python, "Copy a call that reads the file in this way"),
            button("Copy as a command", self._copy_command, "Copy a command line that reads the file in this way"),
        ]
        for each in (*self._copies, self._guess):
            each.setAutoDefault(False)
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setDefault(True)
        layout = self.layout()
        assert isinstance(layout, QVBoxLayout)
        layout.removeWidget(self.buttons)
        layout.addWidget(self._answers)
        layout.addWidget(self._form)
        layout.addLayout(row(*self._copies, self._copied, None, self.buttons))

    def _hold(self, why: str) -> None:
        """Let the result be taken, unless there is a reason ``why`` not."""
        self._copied.clear()
        why = why and f"<p>{html.escape(why)}</p>"
        enable(self.buttons.button(QDialogButtonBox.StandardButton.Ok), why)
        unless = why if self._paths else "What is pasted has no file that a program could read"
        enable(self._copies[0], unless)
        enable(self._copies[1], "A command reads one file or one folder" if self._paths[1:] else unless)

    def _say(self, problem: ValueError | None) -> None:
        question = problem if isinstance(problem, Ambiguous) else None
        message, preview = question_text(question) if question else str(problem or ""), self._importer.preview
        if self._paths and preview and preview.page and preview.page.fault and not question:
            message += " If you edit the file, press “Read again”."
        self._answers.ask(question, preview, self._importer.request.options)
        self.notice.say(message or " ".join(preview.warnings if preview else ()))
        self._hold(message)

    def _answer(self, argument: str, choice: object) -> None:
        self._use.setFocus()  # the answers are about to go, and the focus would fall on Cancel
        self._form.answer(argument, choice)

    def _use_as_weights(self) -> None:
        self._use.setFocus()
        offer(self._use, USES, "weights")
        self._importer.choose(use="weights")

    def _show(self, preview: ImportPreview) -> None:
        request, count = self._importer.request, len(preview.patterns or ())
        self._show_file(preview)
        self._guess.setVisible(bool(request.options.rows or request.options.columns))
        self._which.setVisible(request.use == "cue" and count > 0)
        with QSignalBlocker(self._which):
            self._which.setMaximum(count or self._which.maximum())
        self._summary.setText(preview.summary or "No result yet")
        self._result.show_preview(preview, self._which.value() - 1 if request.use == "cue" else None)
        sentences = list(preview.account[:_MOST_SENTENCES])
        if more := len(preview.account) - len(sentences):
            sentences.append(f"There are {more:,} more such notes.")
        self._account.setPlainText("\n".join(sentences) or ("All of it is data." if preview.summary else ""))
        self._form.show_preview(preview, request)
        self._say(preview.problem)

    def _show_file(self, preview: ImportPreview) -> None:
        page, grey = preview.page, preview.photograph
        self._heading.setText(preview.file_name or "The file")
        self._file.setCurrentWidget(self._cells if page else self._photograph)
        self._photograph.image = QImage()
        if page:
            self._cells.show_page(page)
            hint = "Click a line's or a column's heading to change its role, or drag over several."
            if (len(page.rows), len(page.columns)) != page.size:
                size = f"{counted(page.size[0], 'line')} and {counted(page.size[1], 'column')}"
                hint += f" Of {size}, the middle is not shown."
        elif grey is not None:
            height, width = grey.shape
            self._photograph.image = QImage(
                grey.tobytes(), width, height, width, QImage.Format.Format_Grayscale8
            ).copy()
            hint = "The picture in grey. Dark is on."
        else:
            hint = "There are no cells to show."
        self._hint.setText(hint)
        self._photograph.update()

    def _copy_python(self) -> None:
        if preview := self._importer.preview:
            request = self._importer.request
            self._copy(python_call(self._paths, preview.options, request), python_remark(request.use))

    def _copy_command(self) -> None:
        if (preview := self._importer.preview) and preview.scene:
            request = self._importer.request
            self._copy(
                command_line(self._paths[0], preview.options, request, preview.scene), command_remark(request.use)
            )

    def _copy(self, text: str, remark: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self._copied.setText(f"Copied. {remark}".strip())
