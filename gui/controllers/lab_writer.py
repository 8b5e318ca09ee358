"""Writes a student's hand-in and report."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from attractorlab.core.files.atomic import write_atomically
from attractorlab.core.labs.hand_in import gaps_in, write_hand_in
from attractorlab.core.labs.journal import Attachment, Sheet
from attractorlab.core.labs.report import Section, report_html, sections_of
from attractorlab.core.labs.variants import Variant
from attractorlab.core.views.solution import Solution
from attractorlab.gui.controllers.errands import run_errand
from attractorlab.gui.controllers.worker import Worker


class LabWriter(QObject):
    written = Signal(str)
    """With the receipt."""
    failed = Signal(str, object)
    """With what was being written, and the error."""

    def __init__(self, parent: QObject, draw: Callable[[Solution], Iterable[Attachment]]) -> None:
        super().__init__(parent)
        self._draw, self.worker = draw, Worker(self)

    def hand_in(self, variant: Variant, sheet: Sheet, path: Path) -> None:
        """Write the file that the lecturer marks."""
        receipt = " ".join([f"Saved {path.name}. Send that file to your lecturer.", *gaps_in(variant.lab, sheet)])
        self._write("Hand in", lambda: write_hand_in(variant.lab, sheet, path), receipt)

    def report(self, variant: Variant, sheet: Sheet, path: Path) -> None:
        """Mark the sheet, draw its figures, and write it all as HTML."""
        self.worker.start(
            lambda: sections_of(variant, sheet),
            lambda sections: self._draw_report(variant, sections, {}, path),
            partial(self.failed.emit, "Report"),
        )

    def _write(self, title: str, write: Callable[[], object], receipt: str) -> None:
        run_errand(self, write, lambda _: self.written.emit(receipt), partial(self.failed.emit, title))

    def _draw_report(
        self, variant: Variant, sections: list[Section], figures: dict[str, list[Attachment]], path: Path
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
        figures[section.page.task.id] = list(self._draw(section.solution)) if section.solution else []
        self.worker.start(lambda: None, lambda _: self._draw_report(variant, sections, figures, path))
