"""The stepping controls, the schedule, the speed and the seed."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSlider, QWidget

from attractorlab.core.edits import run_edits
from attractorlab.core.settings.catalogue import SCHEDULE, SEED
from attractorlab.core.wording import number
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.recall.timeline import Timeline
from attractorlab.gui.widgets.icons import with_icon
from attractorlab.gui.widgets.parts import (
    Notice,
    action,
    column,
    combo,
    configured,
    described,
    enable,
    icon_tool,
    label,
    offer,
    panel,
    row,
    set_quietly,
    spin,
    styled,
    tool,
)

_TYPED = "typed"
_ICONS = (
    "skip-backward",
    "step-backward",
    "undo",
    "rewind",
    "step-forward",
    "debug-step-over",
    "fast-forward",
    "play",
    "skip-forward",
)
_ROOMY = 66
"""The width, in lines of text, from which there is room for every word."""


class Transport(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, player = session, session.player
        self._reset = action(self, "Reset", player.reset, "R", "Back to the cue")
        self._play = action(
            self, "Play", lambda: player.pause() if player.playing else player.play(), "P", "Watch the run, or pause it"
        )
        self._backwards = [
            action(self, "Back", lambda: player.go(lambda run, step: run.moved(step, -1)), "B", "One step back"),
            action(self, "Previous flip", lambda: player.go(lambda run, step: run.previous_change(step)), "Shift+N"),
            action(
                self,
                "Run backwards",
                lambda: player.run(backwards=True),
                "Shift+G",
                "To the last breakpoint, or the cue",
            ),
        ]
        self._forwards = [
            action(
                self,
                "Step",
                lambda: player.go(lambda run, step: run.moved(step, 1)),
                "S",
                "One update, whether or not it flips a unit",
            ),
            action(
                self,
                "Next flip",
                lambda: player.go(lambda run, step: run.next_change(step)),
                "N",
                "On to the next update that changes something",
            ),
            action(
                self,
                "Sweep",
                lambda: player.go(lambda run, step: run.sweep_end(step)),
                "W",
                "On to the end of this sweep",
            ),
            action(self, "Run", player.run, "G", "Go to the end, or to the next breakpoint"),
        ]
        self.commands = [self._reset, *self._backwards, *self._forwards[:3], self._play, self._forwards[3]]
        for command, picture in zip(self.commands, _ICONS, strict=True):
            with_icon(command, picture, "paper" if command is self._play else "ink")
        self._play_button = styled(tool(self._play), "primary")
        self._worded = [tool(each) for each in self._forwards]
        buttons = [icon_tool(self._reset), icon_tool(self._backwards[0]), self._play_button, *self._worded]
        self._speed = described(configured(QSlider(Qt.Orientation.Horizontal), minimum=-12, maximum=12), "Speed")
        self._speed.setFixedWidth(4 * self.fontMetrics().height())
        self._speed.valueChanged.connect(self._set_speed)
        self._schedule = combo(
            SCHEDULE.label, {}, self._choose_schedule, f"{SCHEDULE.help} Changed in mid-run, it starts a branch."
        )
        self._order = described(
            configured(QLineEdit(), minimumWidth=70, maximumWidth=100),
            "Update order",
            "Units from 1, such as 1 4 3 2. The order repeats.",
        )
        self._order.hide()
        self._order.setMaxLength(2**24)
        self._order.editingFinished.connect(self._type_order)
        self._notice = Notice()
        self._seed = spin("Seed", 0, 2**31 - 1, 1, tip=SEED.help)
        self._seed.setMaximumWidth(4 * self.fontMetrics().height())
        self._seed.valueChanged.connect(
            lambda seed: session.document.edit(
                "Set the seed", lambda scene: run_edits.set_options(scene, seed=seed), play=True
            )
        )
        self._extras = panel(
            row(styled(label("Speed"), "faint"), self._speed, styled(label("Seed"), "faint"), self._seed)
        )
        controls = row(*buttons, self._schedule, self._order, (Timeline(session), 1), self._extras)
        self.setLayout(column(controls, self._notice))
        self._shown_order: object = None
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
        spare = self.width() / line - _ROOMY + 13 * self._extras.isHidden() - 7 * (not self._order.isHidden())
        for each, needed in zip(self._worded, (-7, -7, 0, 0), strict=True):
            styles = Qt.ToolButtonStyle
            each.setToolButtonStyle(styles.ToolButtonTextBesideIcon if spare >= needed else styles.ToolButtonIconOnly)
        self._play_button.setMinimumWidth(self.fontMetrics().horizontalAdvance("Pause") * 2 + 12)

    def present(self, presenting: bool) -> None:
        """A lecture needs neither the speed nor the seed."""
        self._extras.setHidden(presenting)

    def _set_speed(self, notch: int) -> None:
        self._session.player.pace = 2 ** (notch / 2)
        self._refresh()

    def _refresh(self) -> None:
        """Every control's state follows from the run's state, here alone."""
        scene, player, solution = self._session.scene, self._session.player, self._session.solver.solution
        no_run, schedule = self._session.solver.problem, scene.schedule_at(player.step)
        ended = solution is not None and player.step >= solution.run.steps and not solution.lap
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
        labels = {name: SCHEDULE.options[name] for name in scene.model_class.schedules}
        if scene.layer_count == 2:
            labels["sync"] = "Whole layers"
        typed = not isinstance(schedule, str)
        offer(
            self._schedule,
            labels | ({_TYPED: "Typed order"} if "sequential" in labels else {}),
            _TYPED if typed else str(schedule),
        )
        if typed == self._order.isHidden():
            self._order.setVisible(typed)
            self._fit_words()
        if schedule is not self._shown_order:
            self._shown_order = schedule
            self._order.setText("" if isinstance(schedule, str) else " ".join(str(unit + 1) for unit in schedule))
            self._order.setCursorPosition(0)
            self._notice.say()
        set_quietly(self._seed, min(scene.options.seed, self._seed.maximum()))

    def _choose_schedule(self, name: str) -> None:
        scene, player = self._session.scene, self._session.player
        present = scene.schedule_at(player.step)
        if name == _TYPED and isinstance(present, str):
            player.set_schedule(tuple(range(min(sum(scene.sizes), 1000))))
            self._order.selectAll()
            self._order.setFocus()
        elif name not in (_TYPED, present):
            player.set_schedule(name)

    def _type_order(self) -> None:
        if self._order.isModified():
            self._order.setModified(False)
            with self._notice.catching():
                self._session.player.set_schedule(run_edits.typed_order(self._session.scene, self._order.text()))
