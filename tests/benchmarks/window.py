"""How quickly the real window answers. It needs a display: try xvfb-run -s "-screen 0 1366x768x24"."""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from attractorlab.core.edits.run_edits import with_options
from attractorlab.core.edits.spec import examples
from attractorlab.gui.app import prepare_application, prepare_process

prepare_process()
os.environ["XDG_DATA_HOME"] = tempfile.mkdtemp()
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each launch would compile the source, as no installed one does

import numpy as np
from benchmarks._timing import best_times
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from attractorlab.core.edits import grid_edits, model_edits, shelf_edits
from attractorlab.core.edits.spec import SceneSpec, scene_of
from attractorlab.core.models.registry import MODELS
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.scene.scene import Scene
from attractorlab.gui.controllers.worker import Worker
from support.driver import LEFT, Driver

QUIT_WHEN_PAINTED = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
run = QApplication.exec
def exec_(*_):
    QApplication.processEvents()
    while not QApplication.topLevelWindows()[-1].isExposed():
        QApplication.processEvents()
    QTimer.singleShot(0, lambda: os._exit(0))
    run()
QApplication.exec = exec_
"""
BARE = (
    "import pyqtgraph as pg; app = QApplication([]); plot = pg.PlotWidget(); plot.plot([1, 2]); plot.show(); app.exec()"
)
OURS = "from attractorlab.gui.app import main; main()"


def show(measure, value, unit, target, at_least=False):
    met = value >= target if at_least else value <= target
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"{measure}: {figure} {unit} (target {target}, {'met' if met else 'MISSED'})", flush=True)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 10**6


def launch():
    times = best_times(
        {
            code: lambda code=code: subprocess.run([sys.executable, "-c", QUIT_WHEN_PAINTED + code], check=True)
            for code in (BARE, OURS)
        },
        7,
    )
    show(
        f"Launch, {times[OURS]:.2f} s against a bare window's {times[BARE]:.2f} s", times[OURS] / times[BARE], "×", 1.5
    )


class Watch(QObject):
    """Runs the real event loop, and notes the grid's repaints and the longest gap between ticks."""

    def __init__(self, ui):
        super().__init__()
        self.ui, self.paints, self.stall = ui, [], 0.0
        ui.window.recall.board.grids[0].installEventFilter(self)

    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.Paint:
            self.paints.append(self.ui.frame)
        return False

    def until(self, done, action=lambda: None):
        """The milliseconds from the action until ``done``, painting included."""
        loop, clock = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        start = last = perf_counter()

        def tick():
            nonlocal last
            self.stall, last = max(self.stall, perf_counter() - last), perf_counter()
            if done():
                loop.quit()

        clock.timeout.connect(tick)
        action()
        clock.start()
        loop.exec()
        return 1000 * (last - start)

    def idle(self, action=lambda: None):
        workers = self.ui.window.findChildren(Worker)
        return self.until(lambda: not any(worker.busy for worker in workers), action)

    def has_run(self):
        return self.ui.frame is not None and self.ui.frame.solution.scene is self.ui.scene

    def open(self, scene):
        return self.idle(lambda: self.ui.session.open_on_recall("Benchmark", scene))

    def seconds(self, count):
        end = perf_counter() + count
        self.until(lambda: perf_counter() > end)


def noisy_scene(side, count, model="hopfield"):
    scene = shelf_edits.generate(model_edits.set_model(Scene.blank((side, side)), model), "random", count, 0, side)
    return grid_edits.redraw(scene, None, 0, lambda cue: edits.flipped(cue, 0.3, Draws(1)))


def answers(watch, side):
    ui, grid = watch.ui, watch.ui.window.recall.board.grids[0]
    watch.open(noisy_scene(side, 8))
    steps, clicks = [], []
    for _ in range(30):
        step = ui.frame.step
        steps.append(
            watch.until(lambda step=step: watch.paints[-1] and watch.paints[-1].step > step, ui.find("Next flip").click)
        )
        watch.seconds(0.03)
    for unit in range(30):
        count, point = len(watch.paints), grid.unit_rect(unit).center().toPoint()
        clicks.append(
            watch.until(
                lambda count=count: len(watch.paints) > count,
                lambda point=point: QTest.mouseClick(grid, LEFT, pos=point),
            )
        )
        watch.seconds(0.06)
    show(f"A step to its repaint, {side}×{side}, median", np.median(steps), "ms", 16)
    show(f"A click to its repaint, {side}×{side}, median", np.median(clicks), "ms", 16)


def play(watch, side, target):
    watch.open(noisy_scene(side, 20))
    watch.paints.clear()
    watch.ui.session.player.play()
    watch.seconds(3)
    watch.ui.session.player.pause()
    show(
        f"Play, {side}×{side}",
        len({frame.step for frame in watch.paints if frame}) / 3,
        "frames a second",
        target,
        at_least=True,
    )


def lecture(watch):
    ui, before = watch.ui, watch.stall
    watch.open(scene_of(examples()["example-12"]))
    steps = []
    for _ in range(30):
        frame = ui.frame
        steps.append(watch.until(lambda frame=frame: watch.paints[-1] not in (frame, None), ui.find("Step").click))
        watch.seconds(0.03)
    show("A step to its repaint, a small net written out, median", np.median(steps), "ms", 16)

    def stall(what, *actions):
        watch.stall = 0.0
        for action in actions:
            watch.idle(action)
            watch.seconds(0.1)
        show(f"The longest stall, {what}", 1000 * watch.stall, "ms", 100)

    stall("opening the gallery", ui.find("Examples").click, lambda: ui.dialog.reject())
    stall("opening the lesson", ui.find("Lesson").click)
    stall("entering Present", ui.window.presenting.command.trigger)
    stall("walking through the lesson", *[ui.find("Next").click] * 26)
    stall("leaving Present", ui.window.presenting.leave, ui.find("Close the lesson").click)
    watch.stall = before


def every_model(watch):
    for key, model in MODELS.items():
        scenes = (
            [noisy_scene(side, 10, key) for side in (9, 45)]
            if model.stores_patterns
            else [model_edits.set_model(Scene.blank((2, 2)), key)]
        )
        print(
            f"From an edit to a finished run, {model.label}: "
            + " and ".join(
                f"{watch.open(scene):.0f} ms"
                for scene in scenes
                for _ in [watch.open(with_options(replace(scene, shelf=scene.shelf[::-1]), seed=2))]
            )
        )


def cancel(watch):
    ui, waits = watch.ui, []
    heavy = noisy_scene(40, 900)
    for scene, page, start in (
        (model_edits.set_setting(heavy, "rule", "perceptron"), "Recall", None),
        (model_edits.set_setting(noisy_scene(64, 2000), "rule", "pseudo-inverse"), "Recall", None),
        (model_edits.set_setting(heavy, "rule", "oja"), "Recall", None),
        (model_edits.set_model(heavy, "hidden-layer"), "Recall", None),
        (with_options(noisy_scene(200, 60), temperature=1e5), "Recall", None),
        (
            scene_of(SceneSpec(weights=np.random.default_rng(0).normal(size=(26, 26)).tolist())),
            "Basins",
            "Every start, exactly",
        ),
        (
            scene_of(SceneSpec(weights=np.random.default_rng(0).normal(size=(16, 16)).tolist())),
            "Basins",
            "From the cue, exact odds",
        ),
    ):
        ui.session.open_on_recall("Benchmark", scene)
        if start:
            watch.idle()
            ui.tab(page)
            box = ui.find("Method")
            box.setCurrentText(start)
            box.activated.emit(box.currentIndex())
        watch.seconds(0.3)
        (worker,) = [worker for worker in ui.window.findChildren(Worker) if worker.busy] or [None]
        if worker:
            freed = []
            waits.append(
                watch.until(
                    lambda freed=freed: freed, lambda worker=worker, freed=freed: worker.start(int, freed.append)
                )
            )
    each = ", ".join(f"{wait:.0f}" for wait in waits)
    show(f"Cancel until the worker is free, the longest of {each}", max(waits), "ms", 200)


def endless_play(watch, minutes):
    watch.open(with_options(noisy_scene(32, 5), temperature=600))
    watch.ui.session.player.pace = 1 / 8
    watch.ui.session.player.play()
    peaks = []
    for _ in range(10):
        watch.seconds(6 * minutes)
        watch.paints.clear()
        peaks.append(peak_megabytes())
    assert watch.ui.session.player.playing
    print(f"Peak memory in {minutes:g} minutes of Play: {peaks[0]:.0f} MB at a tenth of it, {peaks[-1]:.0f} MB at last")


def large_shelf(watch, model, path):
    """Import a file of many pictures as a user would, and draw on the grid while their stability is being found."""
    ui, grid = watch.ui, watch.ui.window.recall.board.grids[0]
    grid.removeEventFilter(watch)  # the frames that it notes would keep every net alive
    watch.open(model_edits.set_model(ui.scene, model))
    watch.stall = 0.0
    reading = watch.until(
        lambda: ui.dialog.buttons.buttons()[0].isEnabled(), lambda: ui.window.files.take_paths([Path(path)])
    )
    print(f"{model}: from choosing the file to its preview, {reading:.0f} ms", flush=True)
    watch.stall = 0.0
    waited = watch.until(lambda: watch.has_run() and len(ui.scene.shelf) > 100, ui.dialog.accept)
    show(f"{model}: from Import to the first run, {len(ui.scene.shelf):,} memories", waited / 1000, "s", 3)
    clicks_to_runs(watch, model, 30)
    noise = watch.until(watch.has_run, ui.find("Add noise").click)
    show(f"{model}: Add noise to its run", noise, "ms", 200)
    show(f"{model}: the longest stall", 1000 * watch.stall, "ms", 100)
    print(f"{model}: after 30 s, {ui.text('Shelf')}", flush=True)
    show(f"{model}: peak memory", peak_megabytes(), "MB", 1000)
    shelf_edits_and_files(watch, model)


def clicks_to_runs(watch, model, count):
    grid, waits = watch.ui.window.recall.board.grids[0], []
    for unit in range(count):
        watch.seconds(1)
        point = grid.unit_rect(unit * 101 % watch.ui.scene.sizes[0]).center().toPoint()
        waits.append(watch.until(watch.has_run, lambda point=point: QTest.mouseClick(grid, LEFT, pos=point)))
    show(f"{model}: a click to its run, median {np.median(waits):.0f} ms, longest", max(waits), "ms", 200)


def shelf_edits_and_files(watch, model):
    """Each of these makes another net of nearly the whole shelf, or another copy of the shelf."""
    ui, path = watch.ui, Path(os.environ["XDG_DATA_HOME"]) / "large.alab"
    document, filing = ui.session.document, ui.window.files.filing
    ticks = ui.find("Memories").model()

    def switch(place, state):
        return lambda: ticks.setData(ticks.index(place), state, Qt.ItemDataRole.CheckStateRole)

    def edit(change, *arguments):
        return lambda: document.edit("Benchmark", lambda scene: change(scene, *arguments))

    def ready():
        is_filing = any(worker.busy for worker in filing.findChildren(Worker))
        return not is_filing and watch.has_run()

    def rush():
        for place in range(100, 112):
            switch(place, off)()
            watch.seconds(0.15)

    off, on = Qt.CheckState.Unchecked, Qt.CheckState.Checked
    others = [key for key in ("dense", "softmax", "hopfield") if key != model]
    save, reopen = (lambda: filing.save(path)), (lambda: filing.open(path, int))
    for what, actions in {
        "switching memories off and on": [switch(5, off), switch(9, off), switch(20, off), switch(5, on)],
        "twelve such edits in a rush": [rush],
        "Undo and Redo": [document.history.undo] * 16 + [document.history.redo] * 2,
        "saving and reopening twice": [save, reopen, switch(30, off), save, reopen],
        "deleting, moving and storing": [
            edit(shelf_edits.delete, [3]),
            edit(shelf_edits.move, 1, 50),
            ui.window.shelf.store.trigger,
        ],
        "saving and reopening those": [save, reopen, switch(40, off)],
        "autosaving, and an edit during that": [lambda: (filing.autosave._update(), switch(50, off)())],
        "changing the model, and back": [edit(model_edits.set_model, key) for key in (*others, model)],
        "undoing those changes": [document.history.undo] * 3,
    }.items():
        waits = []
        for action in actions:
            waits.append(watch.until(ready, action))
            watch.seconds(1)
        show(f"{model}: {what}, at most {max(waits) / 1000:.1f} s each, peak memory", peak_megabytes(), "MB", 1000)
    clicks_to_runs(watch, model, 10)


if __name__ == "__main__":
    application = QApplication([])
    prepare_application(application)
    if minutes := float(os.environ.get("PLAY_MINUTES", 0)):
        endless_play(Watch(Driver(size=(1358, 732))), minutes)
        os._exit(0)
    if path := os.environ.get("PICTURES"):
        large_shelf(Watch(Driver(size=(1358, 732))), os.environ.get("MODEL", "dense"), path)
        shutil.rmtree(os.environ["XDG_DATA_HOME"])
        os._exit(0)
    launch()
    watch = Watch(Driver(size=(1358, 732), settled=False))
    print(f"From the window to its first run: {watch.idle():.0f} ms")
    show("The longest stall until then", 1000 * watch.stall, "ms", 100)
    for side in (12, 32, 64):
        answers(watch, side)
    for side, target in ((32, 60), (128, 60), (512, 30)):
        play(watch, side, target)
    every_model(watch)
    cancel(watch)
    lecture(watch)
    show("The longest stall in all of that", 1000 * watch.stall, "ms", 100)
    watch.ui.dispose()
