"""The foot of the sheet: the score so far, the hand-in and the report."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from attractorlab.core.files.atomic import write_atomically
from attractorlab.core.labs.hand_in import SUFFIX, gaps_in, write_hand_in
from attractorlab.core.labs.journal import Figure, Sheet
from attractorlab.core.labs.report import Section, report_html, sections_of
from attractorlab.core.labs.variants import Variant
from attractorlab.core.wording import number
from attractorlab.gui.controllers.worker import Worker
from attractorlab.gui.labs.controller import LabWork
from attractorlab.gui.labs.figures import figures_of
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.exporting import ask_where, complain
from attractorlab.gui.widgets.parts import button, column, described, enable, label, row


class HandingIn(QWidget):
    def __init__(self, work: LabWork) -> None:
        super().__init__()
        self._work, self._marker = work, Worker(self)
        self._score, self._receipt = described(label(wrap=True), "Score"), described(label(wrap=True), "Receipt")
        self._hand_in = button(
            "Hand in…",
            partial(self._ask, "Hand in", SUFFIX[1:], self._write_hand_in),
            "Save the one file that your lecturer needs",
        )
        self._report = button(
            "Report…", partial(self._ask, "Report", "html", self._mark_report), "Save your answers and figures as HTML"
        )
        self.setLayout(column(self._receipt, BusyBar(self._marker), self._score, row(self._report, self._hand_in)))
        work.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        variant, sheet = self._work.variant, self._work.journal.sheet
        for each in (self._hand_in, self._report):
            enable(each, "" if variant else "Choose a lab, and type your id")
        self._receipt.hide()  # it spoke of the answers as they were
        self._score.clear()
        if variant:
            points = sum(task.worth for task in variant.lab.tasks if sheet.entry(task.id).right)
            self._score.setText(f"{number(points)} of {number(variant.lab.worth)} points")

    def _ask(self, title: str, suffix: str, write: Callable[[Variant, Sheet, Path], None]) -> None:
        assert self._work.variant is not None
        sheet = self._work.journal.sheet
        variant = Variant(self._work.variant.lab, sheet.student)  # its own, for another thread will use it
        name = re.sub(r"[^\w-]+", "-", f"{sheet.lab}-{sheet.student}")
        ask_where(self, title, f"{name}.{suffix}", {suffix: title}, partial(write, variant, sheet))

    def _write(self, title: str, write: Callable[[], object], receipt: str) -> None:
        def written(_: object) -> None:
            self._receipt.setText(receipt)
            self._receipt.show()

        Worker(self, once=True).start(write, written, partial(complain, self, title))

    def _write_hand_in(self, variant: Variant, sheet: Sheet, path: Path) -> None:
        receipt = " ".join([f"Saved {path.name}. Send that file to your lecturer.", *gaps_in(variant.lab, sheet)])
        self._write("Hand in", lambda: write_hand_in(variant.lab, sheet, path), receipt)

    def _mark_report(self, variant: Variant, sheet: Sheet, path: Path) -> None:
        self._marker.start(
            lambda: sections_of(variant, sheet),
            lambda sections: self._draw_report(variant, sections, {}, path),
            partial(complain, self, "Report"),
        )

    def _draw_report(
        self, variant: Variant, sections: list[Section], figures: dict[str, list[Figure]], path: Path
    ) -> None:
        """Widgets are drawn on the UI thread, so a task at a time, with a turn of the event loop between."""
        if len(figures) == len(sections):
            html = partial(report_html, variant, sections, figures)
            self._write(
                "Report",
                lambda: write_atomically(path, html().encode()),
                f"Saved {path.name}. It is for reading: your lecturer marks the file from Hand in.",
            )
            return
        section = sections[len(figures)]
        figures[section.page.task.id] = list(figures_of(section.solution)) if section.solution else []
        self._marker.start(lambda: None, lambda _: self._draw_report(variant, sections, figures, path))
