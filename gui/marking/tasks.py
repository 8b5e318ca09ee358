"""How the class did in each task, and the mistakes that it made in the one that is chosen."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView

from attractorlab.core.marking.difficulty import Difficulty, difficulty_of
from attractorlab.core.wording import counted
from attractorlab.gui.controllers.marker import Marker
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.paged_table import PagedTable
from attractorlab.gui.widgets.parts import column, described, label, split, styled

_HEADERS = ("Task", "Answered", "Right (%)", "Right at first (%)", "Mean tries", "Mean points", "Out of")
_LEGEND = (
    "Right is a share of all the hand-ins. First answers and tries are as the students' own copies recorded them, "
    "and older hand-ins have none."
)


def _rounded(value: float | None, digits: int, factor: int = 1) -> float | None:
    return None if value is None else round(factor * value, digits)


class TasksPage(View):
    def __init__(self, marker: Marker) -> None:
        super().__init__(marker.changed)
        self._marker, self._found = marker, list[Difficulty]()
        self._table = PagedTable("Success by task", [*_HEADERS, "Commonest mistake"])
        for place, letters in enumerate([32, *(len(header) + 2 for header in _HEADERS[1:]), 20]):
            self._table.widen(place, letters)
        self._table.elastic = len(_HEADERS)
        self._table.selectionModel().currentRowChanged.connect(self._show_mistakes)
        self._heading = described(label(bold=True, wrap=True), "Mistakes of the task")
        self._mistakes = PagedTable("Mistakes", ["In first answers", "In hand-ins", "Mistake"])
        for place in (0, 1):
            self._mistakes.widen(place, 18)
        self._mistakes.setWordWrap(True)
        self._mistakes.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        above = Card((self._table, 1), styled(label(_LEGEND, wrap=True), "faint"))
        below = Card(self._heading, (self._mistakes, 1))
        self.setLayout(column(split(Qt.Orientation.Vertical, (above, 3), (below, 2))))

    def redraw(self) -> None:
        marks, chosen = self._marker.marks, self._table.currentIndex().row()
        self._found = [difficulty_of(marks, task) for task in marks.lab.tasks]
        self._table.show_rows(
            [
                (
                    f"{place}. {task.title}",
                    found.answered,
                    _rounded(found.right, 0, 100),
                    _rounded(found.right_at_first, 0, 100),
                    _rounded(found.tries, 1),
                    _rounded(found.points, 2) if marks.out_of(task) else None,
                    marks.out_of(task),
                    found.mistakes[0].words if found.mistakes else "",
                )
                for place, (task, found) in enumerate(zip(marks.lab.tasks, self._found, strict=True), 1)
            ]
        )
        shares = [math.inf if found.right is None else found.right for found in self._found]
        self._table.selectRow(chosen if chosen >= 0 else shares.index(min(shares)))
        self._show_mistakes()

    def _show_mistakes(self) -> None:
        place = max(0, self._table.currentIndex().row())
        task, mistakes = self._marker.marks.lab.tasks[place], self._found[place].mistakes
        kinds = f"{counted(len(mistakes), 'kind')} of mistake" if task.marked else "you mark this one, under Essays"
        self._heading.setText(f"{place + 1}. {task.title}: {kinds}")
        self._mistakes.show_rows([(each.at_first, each.handed_in, each.words) for each in mistakes])
