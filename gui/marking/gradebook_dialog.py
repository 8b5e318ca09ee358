"""Shows what will go into the course system's gradebook, before it is saved."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QPlainTextEdit, QWidget

from attractorlab.core.wording import number
from attractorlab.gui.controllers.gradebook_filler import GradebookFiller
from attractorlab.gui.controllers.marker import Marker
from attractorlab.gui.help.topics import explained_by
from attractorlab.gui.widgets.exporting import ask_where
from attractorlab.gui.widgets.parts import (
    Notice,
    button,
    column,
    combo,
    configured,
    described,
    enable,
    label,
    offer,
    row,
    styled,
)


class GradebookDialog(QDialog):
    def __init__(self, parent: QWidget, marker: Marker, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Fill {path.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._marker, self._path, self._filler = marker, path, GradebookFiller(marker.marks, path, self)
        self._column = combo("Column", {}, lambda _: self._choose_column(), "No other column is changed")
        self._scale = described(configured(QCheckBox(), visible=False), "Scale")
        self._zero = QCheckBox("Count the answers that are not marked yet as 0")
        self._zero.setVisible(any(map(marker.marks.unmarked, marker.marks.counted)))
        for box in (self._scale, self._zero):
            box.clicked.connect(self._fill)
        self._notice, self._headline = Notice(), described(label(bold=True, wrap=True), "Outcome")
        self._account = described(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Account")
        self._save = styled(button("Save…", self._ask, "Save the filled copy, to upload"), "primary")
        self._save.setDefault(True)
        self.setLayout(
            column(
                row("Put the marks into the column", (self._column, 1)),
                self._scale,
                self._zero,
                self._notice,
                self._headline,
                (self._account, 1),
                row(None, button("Cancel", self.reject), self._save),
                margin=10,
            )
        )
        self.resize(760, 500)
        self._filler.read.connect(self._offer_columns)
        self._filler.changed.connect(self._refresh)
        self._refresh()
        explained_by(self, "marking#send-the-marks-back")

    def _offer_columns(self) -> None:
        book, lab = self._filler.book, self._filler.marks.lab
        assert book is not None
        columns = {str(place): heading for place, heading in book.mark_columns.items()}
        likely = book.likely_column(lab.title)
        offer(self._column, {"": "Choose a column"} | columns if likely is None else columns, str(likely))
        if not columns:
            self._notice.say(f"{book.name} has no column for marks. Make the assignment, and export it again.")
        self._choose_column()

    def _choose_column(self) -> None:
        book, worth = self._filler.book, self._filler.marks.worth
        if book and self._column.currentData():
            if not self._column.itemData(0):
                self._column.removeItem(0)
            maximum = book.maximum(int(self._column.currentData())) or worth
            self._scale.setText(f"Scale the marks from the lab's {number(worth)} to the column's {number(maximum)}")
            self._scale.setChecked(False)
            self._scale.setHidden(maximum == worth)
            self._fill()

    def _fill(self) -> None:
        if chosen := self._column.currentData():
            self._filler.fill(int(chosen), scale=self._scale.isChecked(), unmarked_as_zero=self._zero.isChecked())

    def _refresh(self) -> None:
        filled = self._filler.filled
        self._notice.say(self._filler.problem)
        enable(self._save, "" if filled else "Choose a column first")
        self._headline.setText(filled.headline if filled else "")
        sections = filled.account().items() if filled else ()
        self._account.setPlainText("\n\n".join("\n• ".join([f"{heading}:", *lines]) for heading, lines in sections))

    def _ask(self) -> None:
        if filled := self._filler.filled:
            save = partial(self._write, filled.data)
            ask_where(self, "Save the filled gradebook", f"{self._path.stem}-filled.csv", {"csv": "Gradebook"}, save)

    def _write(self, data: bytes, path: Path) -> None:
        self._marker.save_gradebook(path, data)
        self.accept()
