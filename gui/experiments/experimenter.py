"""Runs the experiments, and keeps their results in the workspace."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from attractorlab.core.experiments import EXPERIMENTS, Table, failed_trial
from attractorlab.core.experiments.experiment import MOST_CURVES, Experiment
from attractorlab.core.experiments.notebook import SECTION, Kept
from attractorlab.core.experiments.running import run
from attractorlab.core.experiments.shelf import on_shelf
from attractorlab.core.scene.scene import Scene
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker


class Experimenter(QObject):
    changed = Signal()
    reloaded = Signal()
    """Another workspace's results have taken the place of these."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self.worker, self.finder = session, Worker(self), Worker(self)
        self.kept = Kept()
        self._section: object = None
        self.problem = ""
        self._partial: Table | None = None
        self._overlaying = False
        session.document.notebook_changed.connect(self._follow_notebook)
        self.worker.busy_changed.connect(self.changed)
        self._follow_notebook()

    @property
    def latest_kind(self) -> type[Experiment]:
        return type(self.kept.tables[-1].experiment) if self.kept.tables else next(iter(EXPERIMENTS.values()))

    def tables_of(self, kind: type[Experiment]) -> list[Table]:
        tables = self._with(self._partial) if self._partial else self.kept.tables
        return [table for table in tables if isinstance(table.experiment, kind)]

    def start(self, kind: type[Experiment], values: dict[str, Any], *, overlay: bool, use_shelf: bool) -> None:
        """Raises a ValueError for a set-up that cannot run."""
        experiment, scene = kind.of(values), self._session.scene
        if overlay and len(self.tables_of(kind)) >= MOST_CURVES:
            raise ValueError(f"A figure holds at most {MOST_CURVES} runs. Remove one first.")
        self.cancel()
        self._overlaying, self.problem = overlay, ""
        self.worker.start(
            lambda: run(on_shelf(experiment, scene) if use_shelf else experiment), self._add, self._fail, self._preview
        )

    def cancel(self) -> None:
        """The trials so far are kept, and each row says how many it has."""
        self.worker.cancel()
        if self._partial:
            self._add(self._partial)

    def remove(self, table: Table) -> None:
        self._keep(replace(self.kept, tables=tuple(other for other in self.kept.tables if other is not table)))

    def discard_unreadable(self) -> None:
        self._keep(Kept(self.kept.tables))

    def open_failure(self, table: Table, row: int, index: int) -> None:
        scene, self.problem = self._session.scene, ""

        def find() -> Scene:
            ready = replace(table, experiment=on_shelf(table.experiment, scene)) if table.fingerprint else table
            return failed_trial(ready, row, index)

        self.finder.start(find, lambda found: self._session.open_on_recall("Open a failed trial", found), self._say)
        self.changed.emit()

    def _with(self, table: Table) -> tuple[Table, ...]:
        kind = type(table.experiment)
        return (*(old for old in self.kept.tables if self._overlaying or not isinstance(old.experiment, kind)), table)

    def _preview(self, table: Table) -> None:
        self._partial = table
        self.changed.emit()

    def _add(self, table: Table) -> None:
        self._partial = None
        self._keep(replace(self.kept, tables=self._with(table)))

    def _fail(self, error: ValueError) -> None:
        self._partial = None
        self._say(error)

    def _say(self, error: ValueError) -> None:
        self.problem = str(error)
        self.changed.emit()

    def _keep(self, kept: Kept) -> None:
        document = self._session.document
        self.kept, self._section = kept if kept.unreadable else Kept(kept.tables), kept.section()
        others = {name: data for name, data in document.notebook.items() if name != SECTION}
        document.set_notebook(others if self._section is None else {**others, SECTION: self._section})
        self.changed.emit()

    def _follow_notebook(self) -> None:
        section = self._session.document.notebook.get(SECTION)
        if section != self._section:
            self.kept, self._section, self._partial, self.problem = Kept.read(section), section, None, ""
            self.worker.cancel()
            self.finder.cancel()
            self.reloaded.emit()
            self.changed.emit()
