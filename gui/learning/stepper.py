"""Steps through learning, with the weights, their last change and the error curve."""

from dataclasses import replace

import numpy as np

from attractorlab.core.scene.run_edits import restarted
from attractorlab.core.scene.scene import Scene
from attractorlab.core.scene.studying import Progress, Study
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.heat_map import HeatMap
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import Notice, button, column, combo, described, enable, label, offer, row
from attractorlab.gui.widgets.plot import Plot, pen
from attractorlab.gui.widgets.theme import theme

_FLOOR = 1e-22


class Stepper(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._session, self._worker = session, Worker(self)
        self._scene: Scene | None = None
        self._study: Study | None = None
        self.progress: Progress | None = None
        self._running = False
        self._pattern = button("One pattern", lambda: self._advance("pattern"), "Present the next memory")
        self._epoch = button("One epoch", lambda: self._advance("epoch"), "Present the rest of the shelf, once")
        self._continue = button("Continue", self._toggle, "Learn until there is a reason to stop")
        self._use = button(
            "Recall with these weights", self._use_weights, "Use the weights as they are now on the other pages"
        )
        self._block = combo("Block of weights", {}, lambda _: self._draw())
        self._about, self._change_title, self._notice = label(wrap=True), label(), Notice()
        self._outcome = described(label(bold=True, wrap=True), "Outcome of learning")
        self._weights, self._change, self._curve = (
            HeatMap("Weights so far"),
            HeatMap("Change to the weights"),
            Plot("Error curve"),
        )
        buttons = row(
            button("Restart", self._restart, "Back to the weights before any learning"),
            self._pattern,
            self._epoch,
            self._continue,
            None,
            self._block,
        )
        maps = row(
            (column("Weights so far", (self._weights, 1)), 1), (column(self._change_title, (self._change, 1)), 1)
        )
        ending = row((self._outcome, 1), self._use)
        self.setLayout(
            column(
                buttons,
                self._about,
                self._notice,
                (maps, 5),
                (self._curve, 4),
                BusyBar(self._worker, lambda: self._advance("nothing")),
                ending,
            )
        )

    def redraw(self) -> None:
        scene = replace(self._session.scene, stop_after=None)
        if self._scene is None or not scene.has_net_of(self._scene):
            self._scene = scene
            self._restart()
        self._draw()

    def _restart(self) -> None:
        scene = self._session.scene
        self._study, self.progress, self._running = None, None, False
        self._notice.say()
        self._worker.start(lambda: Study(scene), self._begin, self._fail)
        self._draw()

    def _begin(self, study: Study) -> None:
        self._study = study
        self._advance("nothing")

    def _fail(self, error: ValueError) -> None:
        self._notice.say(error)
        self._running = False
        self._draw()

    def _advance(self, span: str) -> None:
        if study := self._study:
            self._running = span == "end"
            self._worker.start(lambda: study.advance(span), self._finish, self._fail, self._take)
            self._enable()

    def _toggle(self) -> None:
        self._advance("nothing" if self._running else "end")

    def _take(self, progress: Progress) -> None:
        self.progress = progress
        self._draw()

    def _finish(self, progress: Progress) -> None:
        self._running = False
        self._take(progress)

    def _enable(self) -> None:
        progress = self.progress
        idle = (
            "There is nothing to learn"
            if progress is None
            else "Learning has ended. Press Restart"
            if progress.finished
            else ""
        )
        busy = idle or "Press Stop first" * self._running
        enable(
            self._pattern, busy or ("" if progress and progress.by_pattern else "This rule learns an epoch at a time")
        )
        enable(self._epoch, busy)
        enable(self._continue, idle)
        enable(
            self._use,
            "Learn something first"
            if progress is None or not progress.presented
            else "Press Stop first" * self._running,
        )
        self._continue.setText("Stop" if self._running else "Continue")

    def _draw(self) -> None:
        progress = self.progress
        self._enable()
        self._block.setVisible(progress is not None and len(progress.weights) > 1)
        self._change_title.setText(f"Change from {progress.last}" if progress and progress.last else "Last change")
        self._curve.start()
        if progress is None:
            for part in (self._weights, self._change):
                part.show_matrix(None)
            self._outcome.clear()
            self._about.clear()
            return
        offer(self._block, {name: name for name in progress.weights})
        for part, pictures in ((self._weights, progress.weights), (self._change, progress.changes)):
            picture = pictures[self._block.currentData()]
            part.show_matrix(picture.values, picture.stride)
        self._about.setText(progress.about)
        started = "Nothing is learnt yet. Press One pattern, One epoch or Continue."
        self._outcome.setText(
            "Learning…" if self._running else str(progress.outcome) if progress.presented else started
        )
        steps, errors = progress.curve
        logarithmic = progress.trained and len(errors) > 1 and bool(errors.min() > 0)
        heights = np.log10(np.maximum(errors, _FLOOR)) if logarithmic else errors
        self._curve.start(
            "epoch" if progress.trained else "patterns presented",
            "log₁₀ " * logarithmic + progress.error_name,
            counts="x",
        )
        self._curve.curve(steps, heights, pen(theme().blue, 2 if len(steps) < 200 else 1))
        if len(steps) < 60:
            self._curve.dots(steps, heights, theme().blue)

    def _use_weights(self) -> None:
        if progress := self.progress:
            complete = progress.finished and progress.outcome.reason != "diverged"
            self._session.open_on_recall(
                "Use these weights", restarted(self._session.scene, stop_after=None if complete else progress.presented)
            )
