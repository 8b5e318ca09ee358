"""The bar under the stage: the stepping controls and the speed, with the schedule, the timeline and the seed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSlider, QWidget

from attractorlab.core.views.solution import Solution
from attractorlab.core.wording import number
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.recall.run_options import ScheduleChoice, SeedBox
from attractorlab.gui.recall.timeline import Timeline
from attractorlab.gui.widgets.icons import with_icon
from attractorlab.gui.widgets.parts import (
    Notice,
    action,
    column,
    configured,
    described,
    enable,
    icon_tool,
    label,
    panel,
    row,
    styled,
    tool,
)

_ROOMY = 53
"""The width, in lines of text, from which there is room for every word, not counting the speed and the seed."""


class Transport(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, player = session, session.player

        def command(text: str, picture: str, key: str, slot: Callable[[], object], tip: str = "") -> QAction:
            return with_icon(action(self, text, slot, key, tip), picture)

        def move(text: str, picture: str, key: str, to: Callable[[Solution, int], int], tip: str = "") -> QAction:
            return command(text, picture, key, partial(player.go, to), tip)

        reset = command("Reset", "skip-backward", "R", player.reset, "Back to the cue")
        run_back = partial(player.run, backwards=True)
        self._backwards = [
            move("Back", "step-backward", "B", partial(Solution.moved, by=-1), "One step back"),
            move("Previous flip", "undo", "Shift+N", Solution.previous_change),
            command("Run backwards", "rewind", "Shift+G", run_back, "To the last breakpoint, or the cue"),
        ]
        steps = [
            move(
                "Step", "step-forward", "S", partial(Solution.moved, by=1), "One update, whether or not it flips a unit"
            ),
            move(
                "Next flip",
                "debug-step-over",
                "N",
                Solution.next_change,
                "On to the next update that changes something",
            ),
            move("Sweep", "fast-forward", "W", Solution.sweep_end, "On to the end of this sweep"),
        ]
        run = command("Run", "skip-forward", "G", player.run, "Go to the end, or to the next breakpoint")
        self._play = with_icon(
            action(self, "Play", self._play_or_pause, "P", "Watch the run, or pause it"), "play", "paper"
        )
        self._forwards = [*steps, run]
        self.commands = [reset, *self._backwards, *steps, self._play, run]
        self._play_button = styled(tool(self._play), "primary")
        self._worded = [tool(each) for each in self._forwards]
        buttons = [icon_tool(reset), icon_tool(self._backwards[0]), self._play_button, *self._worded]
        self._speed = described(configured(QSlider(Qt.Orientation.Horizontal), minimum=-12, maximum=12), "Speed")
        self._speed.setFixedWidth(4 * self.fontMetrics().height())
        self._speed.valueChanged.connect(self._set_speed)
        notice = Notice()
        self._schedule = ScheduleChoice(session, notice)
        self._seed = SeedBox(session)
        self._extras = panel(
            row(styled(label("Speed"), "faint"), self._speed, styled(label("Seed"), "faint"), self._seed)
        )
        self.setLayout(column(row(*buttons, self._schedule, (Timeline(session), 1), self._extras), notice))
        for signal in (player.frame_changed, player.playing_changed):
            signal.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        words = sum(each.sizeHint().width() - each.sizeHint().height() for each in self._worded)
        return super().minimumSizeHint() - QSize(words, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_words()

    def _fit_words(self) -> None:
        """Where the timeline would be squeezed, the longer steps keep only their icons, and then all of them do."""
        line = self.fontMetrics().height()
        extras = 0 if self._extras.isHidden() else 9 + self._seed.maximumWidth() / line
        spare = self.width() / line - _ROOMY - extras - (7 if self._schedule.is_typed else 0)
        for each, needed in zip(self._worded, (-7, -7, 0, 0), strict=True):
            styles = Qt.ToolButtonStyle
            each.setToolButtonStyle(styles.ToolButtonTextBesideIcon if spare >= needed else styles.ToolButtonIconOnly)
        self._play_button.setMinimumWidth(self.fontMetrics().horizontalAdvance("Pause") * 2 + 12)

    def present(self, presenting: bool) -> None:
        """A lecture needs neither the speed nor the seed."""
        self._extras.setHidden(presenting)

    def _play_or_pause(self) -> None:
        player = self._session.player
        if player.playing:
            player.pause()
        else:
            player.play()

    def _set_speed(self, notch: int) -> None:
        self._session.player.pace = 2 ** (notch / 2)
        self._refresh()

    def _refresh(self) -> None:
        scene, player, solution = self._session.scene, self._session.player, self._session.solver.solution
        no_run, schedule = self._session.solver.problem, scene.schedule_at(player.step)
        ended = solution is not None and player.step >= solution.run.steps and not solution.lap
        if solution and solution.run.only_fills_in:
            ended = player.filled_in
        at_end = (
            "Click the unit to update next"
            if schedule == "manual"
            else "The run has ended. Press Reset, or change the cue"
        )
        for each in self._backwards:
            enable(each, no_run or ("" if player.step else "This is the cue: there is no earlier step"))
        for each in self._forwards:
            enable(each, no_run or (at_end if ended else ""))
        enable(self._play, no_run)
        if self._play.text() != (word := "Pause" if player.playing else "Play"):
            with_icon(self._play, word.lower(), "paper").setText(word)
        self._speed.setToolTip(f"The speed of Play: {number(float(f'{player.steps_per_second:.2g}'))} steps a second")
        self._fit_words()
