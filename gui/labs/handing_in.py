"""The foot of the sheet: the score so far, the hand-in and the report."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from attractorlab.core.labs.hand_in import SUFFIX
from attractorlab.core.labs.journal import Sheet
from attractorlab.core.labs.variants import Variant
from attractorlab.core.wording import in_points, number
from attractorlab.gui.controllers.lab_work import LabWork
from attractorlab.gui.controllers.lab_writer import LabWriter
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.exporting import ask_where, complain
from attractorlab.gui.widgets.parts import button, column, described, enable, label, row, styled


class HandingIn(QWidget):
    def __init__(self, work: LabWork) -> None:
        super().__init__()
        self._work, self._writer = work, LabWriter(self)
        self._writer.written.connect(self._show_receipt)
        self._writer.failed.connect(partial(complain, self))
        self._score, self._receipt = described(label(wrap=True), "Score"), described(label(wrap=True), "Receipt")
        self._hand_in = button(
            "Hand in…",
            partial(self._ask, "Hand in", SUFFIX[1:], self._writer.hand_in),
            "Save the one file that your lecturer needs. It holds your answers, your figures and your tries",
        )
        styled(self._hand_in, "primary")
        self._report = button(
            "Report…",
            partial(self._ask, "Report", "html", self._writer.report),
            "Save a page for yourself to read. It is not the file to hand in",
        )
        self.setLayout(
            column(self._receipt, BusyBar(self._writer.worker), self._score, row(self._report, self._hand_in))
        )
        work.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        variant, sheet = self._work.variant, self._work.journal.sheet
        waiting = "A figure is still being attached" if self._work.figures_awaited else ""
        for each in (self._hand_in, self._report):
            enable(each, waiting if variant else "Choose a lab, and type your id")
        self._receipt.hide()  # it spoke of the answers as they were
        self._score.clear()
        if variant:
            self._score.setText(f"{number(sheet.points(variant.lab))} of {in_points(variant.lab.worth)}")

    def _ask(self, title: str, suffix: str, write: Callable[[Variant, Sheet, Path], None]) -> None:
        assert self._work.variant is not None
        sheet = self._work.journal.sheet
        variant = Variant(self._work.variant.lab, sheet.student)  # its own, for another thread will use it
        name = re.sub(r"[^\w-]+", "-", f"{sheet.lab}-{sheet.student}")
        ask_where(self, title, f"{name}.{suffix}", {suffix: title}, partial(write, variant, sheet))

    def _show_receipt(self, receipt: str) -> None:
        self._receipt.setText(receipt)
        self._receipt.show()
