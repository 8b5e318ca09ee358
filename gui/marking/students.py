"""The table of every student's marks, beside the hand-in of the one who is chosen."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem

from attractorlab.core.marking.cautions import notes_on
from attractorlab.core.marking.grades import Grade
from attractorlab.gui.controllers.answer_viewer import AnswerViewer
from attractorlab.gui.controllers.marker import Marker
from attractorlab.gui.controllers.paged_rows import Index
from attractorlab.gui.marking.hand_in_view import HandInView
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.paged_table import PagedTable
from attractorlab.gui.widgets.parts import column, configured, described, row, split

_Cells = list[str | float | None]
_WAITING, _POINTLESS = "?", "–"


class _RightAligned(QStyledItemDelegate):
    """So that a sign stands in line with the numbers."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.displayAlignment = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _order(cell: str | float | None) -> tuple[bool, float, str]:
    """Numbers come before words."""
    if cell is None or isinstance(cell, str):
        return True, 0, (cell or "").casefold()
    return False, cell, ""


class StudentsPage(View):
    def __init__(self, marker: Marker, viewer: AnswerViewer) -> None:
        super().__init__(marker.changed)
        self._marker, self._listed, tasks = marker, list[Grade](), marker.marks.lab.tasks
        self._find = described(QLineEdit(placeholderText="Find an id or a name", clearButtonEnabled=True), "Find")
        self._noted = QCheckBox("Only those with notes")
        headers = ["Id", "Name", "Total", *(str(place) for place in range(1, len(tasks) + 1)), "Notes"]
        self._table, self.hand_in = PagedTable("Marks", headers), HandInView(marker, viewer)
        for place, letters in enumerate([11, 17, 8, *[4] * len(tasks), 14]):
            self._table.widen(place, letters)
        for place in range(headers.index("1"), headers.index("Notes")):
            self._table.setItemDelegateForColumn(place, _RightAligned(self))
        self._table.elastic = len(headers) - 1
        header = configured(self._table.horizontalHeader(), sortIndicatorShown=True, sectionsClickable=True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setToolTip(f"The numbers are those of the tasks. A “{_WAITING}” waits for your mark. Click to sort.")
        for signal in (header.sortIndicatorChanged, self._find.textChanged, self._noted.toggled):
            signal.connect(self.invalidate)
        self._table.selectionModel().currentRowChanged.connect(self._show_hand_in)
        listing = Card(row((self._find, 1), self._noted), (self._table, 1))
        self.setLayout(column(split(Qt.Orientation.Horizontal, (listing, 2), (self.hand_in, 1))))

    def _cells(self, grade: Grade) -> _Cells:
        marks, tasks = self._marker.marks, self._marker.marks.lab.tasks
        points: _Cells = [None] * (1 + len(tasks))
        if grade.answers and not marks.is_left_out(grade):
            given = [marks.points(grade, task) if marks.out_of(task) else _POINTLESS for task in tasks]
            points = [marks.total(grade), *(_WAITING if each is None else each for each in given)]
        name = grade.sender.name if grade.sender else grade.file
        return [grade.student, name, *points, " ".join(notes_on(marks, grade))]

    def redraw(self) -> None:
        header, wanted = self._table.horizontalHeader(), self._find.text().strip().casefold()
        rows = {grade: self._cells(grade) for grade in self._marker.marks.grades}
        self._listed = sorted(
            (
                grade
                for grade, cells in rows.items()
                if wanted in f"{grade.student} {grade.file}".casefold() and (cells[-1] or not self._noted.isChecked())
            ),
            key=lambda grade: _order(rows[grade][header.sortIndicatorSection()]),
            reverse=header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )
        before = self.hand_in.grade
        with QSignalBlocker(self._table.selectionModel()):
            self._table.show_rows([rows[grade] for grade in self._listed])
            self._table.selectRow(self._listed.index(before) if before in self._listed else 0)
        self._show_hand_in()

    def _show_hand_in(self) -> None:
        self.hand_in.show_grade(self._listed[max(0, self._table.currentIndex().row())] if self._listed else None)
