"""Runs the experiments, and keeps their results in the workspace."""

from dataclasses import replace
from itertools import chain, count
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from attractorlab.core.experiments import EXPERIMENTS, Table, failed_trial
from attractorlab.core.experiments.experiment import Experiment
from attractorlab.core.experiments.notebook import SECTION, SavedResults
from attractorlab.core.experiments.running import any_trial, run
from attractorlab.core.experiments.shelf import supplied, with_its_memories
from attractorlab.core.experiments.sweeps import MOST_RUNS
from attractorlab.core.scene.scene import Scene
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker


class Experimenter(QObject):
    changed = Signal()
    reloaded = Signal()
    """Other results have taken the place of these, from a file or by Undo."""

    def __init__(self, session: Session, page: QWidget) -> None:
        super().__init__(page)
        self._sampler = Analysis(page, about_net=False)
        self._samples: dict[type[Experiment], Table] = {}
        self._featured: type[Experiment] | None = None
        self._session, self.worker, self.finder = session, Worker(self), Worker(self)
        self.kept = SavedResults()
        self._section: object = None
        self.problem = ""
        self._partial: Table | None = None
        self._overlaying = False
        session.document.notebook_changed.connect(self._follow_notebook)
        session.document.notebook_replaced.connect(self._abandon)
        session.document.wrap_up.connect(self.cancel)
        self.worker.busy_changed.connect(self.changed)
        self._follow_notebook()

    @property
    def latest_kind(self) -> type[Experiment]:
        return type(self.kept.tables[-1].experiment) if self.kept.tables else next(iter(EXPERIMENTS.values()))

    def tables_of(self, kind: type[Experiment]) -> list[Table]:
        tables = self._with(self._partial) if self._partial else self.kept.tables
        return [table for table in tables if isinstance(table.experiment, kind)]

    def shown_of(self, kind: type[Experiment]) -> list[Table]:
        """The user's results or, where there are none, a sample that is no part of the workspace."""
        sample = [self._samples[kind]] if kind in self._samples else []
        return sample if kind is self._featured else self.tables_of(kind) or sample

    def sample(self, experiment: Experiment | None, kind: type[Experiment], *, featured: bool = False) -> None:
        """Work a sample out, or with None drop it. One that is ``featured`` stands before the user's results."""
        self._featured = kind if featured else None
        self._samples.pop(kind, None)
        self._sampler.drop()

        def take(table: Table) -> None:
            self._samples[kind] = table
            self.changed.emit()

        if experiment is not None:
            self._sampler.ask((kind, experiment.values), lambda: run(experiment), take, self._say, take)
        self.changed.emit()

    def start(self, kind: type[Experiment], values: dict[str, Any], *, overlay: bool) -> None:
        """Raises a ValueError for a set-up that cannot run."""
        experiment, scene = kind.of(values), self._session.scene
        if overlay and len(self.tables_of(kind)) >= MOST_RUNS:
            raise ValueError(f"A figure holds at most {MOST_RUNS} runs. Remove one first.")
        stopped = self._partial
        self.cancel()
        if overlay and kind in self._samples and self.shown_of(kind) == [self._samples[kind]]:
            self._keep(self._beside_the_rest(self._samples[kind]), "Keep the sample")
        self.sample(None, kind)
        self._overlaying = overlay
        if not stopped or isinstance(stopped.experiment, kind):
            self.problem = ""
        self.worker.start(lambda: run(supplied(experiment, scene)), self._add, self._fail, self._preview)
        self._session.document.set_unfinished(self._so_far)

    def cancel(self) -> None:
        """The trials so far are kept, and each row says how many it has. They replace no finished run."""
        so_far = self._partial
        self._stop()
        if so_far:
            self.problem = f"“{so_far.experiment.label}” was stopped. Its trials so far are kept beside any other run."
            self._keep(self._beside_the_rest(so_far), "Cancel an experiment")

    def _stop(self) -> None:
        self._partial = None
        self.worker.cancel()
        self._session.document.set_unfinished(None)

    def _abandon(self) -> None:
        self._stop()
        self.finder.cancel()

    def _beside_the_rest(self, table: Table) -> SavedResults:
        return replace(self.kept, tables=(*self.kept.tables, table))

    def _so_far(self) -> dict[str, Any]:
        return {SECTION: self._beside_the_rest(self._partial).section()} if self._partial else {}

    def remove(self, table: Table) -> None:
        self._keep(
            replace(self.kept, tables=tuple(other for other in self.kept.tables if other is not table)), "Remove a run"
        )

    def discard_unreadable(self) -> None:
        self._keep(SavedResults(self.kept.tables), "Discard unreadable results")

    def open_trial(self, table: Table, row: int, index: int) -> None:
        """Replay one of a point's trials, or of its failures where only those can be opened."""
        scene_of = any_trial if table.experiment.any_trial_opens else failed_trial
        document, self.problem = self._session.document, ""
        scenes = document.scene, document.desk.own

        def find() -> Scene:
            return scene_of(with_its_memories(table, scenes), row, index)

        def show(found: Scene) -> None:
            keys = chain([found.title], (f"{found.title} ({number})" for number in count(2)))
            document.show_side("Open a trial", next(key for key in keys if key not in document.desk.side), found)
            self._session.rewind()
            if found.options.temperature:
                self._session.requests.view.emit(["Recall", "Overlaps"])
                self._session.player.run()

        self.finder.start(find, show, self._say)
        self.changed.emit()

    def _with(self, table: Table) -> tuple[Table, ...]:
        kind = type(table.experiment)
        return (*(old for old in self.kept.tables if self._overlaying or not isinstance(old.experiment, kind)), table)

    def _preview(self, table: Table) -> None:
        self._partial = table
        self._session.document.set_unfinished(self._so_far)
        self.changed.emit()

    def _add(self, table: Table) -> None:
        self._stop()
        self._keep(replace(self.kept, tables=self._with(table)), "Run an experiment")

    def _fail(self, error: ValueError) -> None:
        self.cancel()
        self._say(error)

    def _say(self, error: ValueError) -> None:
        self.problem = str(error)
        self.changed.emit()

    def _keep(self, kept: SavedResults, label: str) -> None:
        self.kept, self._section = kept if kept.unreadable else SavedResults(kept.tables), kept.section()
        self._session.document.set_section(SECTION, self._section, label)
        self.changed.emit()

    def _follow_notebook(self) -> None:
        section = self._session.document.notebook.get(SECTION)
        if section != self._section:
            self.kept, self._section, self.problem = SavedResults.read(section), section, ""
            self.reloaded.emit()
            self.changed.emit()
