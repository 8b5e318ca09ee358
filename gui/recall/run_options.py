"""The controls of a run's schedule and of its seed."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from attractorlab.core.edits import run_edits
from attractorlab.core.settings.catalogue import SCHEDULE, SEED
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.parts import (
    MOST_IN_A_SPIN_BOX,
    Notice,
    combo,
    configured,
    described,
    offer,
    row,
)

_TYPED = "typed"


class ScheduleChoice(QWidget):
    """A list of the model's schedules, and a field for a typed order."""

    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__()
        self._session, self._notice = session, notice
        self._list = combo(SCHEDULE.label, {}, self._choose, f"{SCHEDULE.help} Changed in mid-run, it starts a branch.")
        order = configured(QLineEdit(maxLength=2**24), minimumWidth=70, maximumWidth=100, visible=False)
        self._order = described(order, "Update order", "Units from 1, such as 1 4 3 2. The order repeats.")
        self._order.editingFinished.connect(self._type_order)
        self._shown: object = None
        self.setLayout(row(self._list, self._order))
        session.player.frame_changed.connect(self._refresh)
        self._refresh()

    @property
    def is_typed(self) -> bool:
        """Whether the field is on show."""
        return not self._order.isHidden()

    def _refresh(self) -> None:
        scene = self._session.scene
        schedule = scene.schedule_at(self._session.player.step)
        labels = {name: SCHEDULE.options[name] for name in scene.model_class.schedules}
        if scene.layer_count == 2:
            labels["sync"] = "Whole layers"
        if "sequential" in labels:
            labels[_TYPED] = "Typed order"
        typed = not isinstance(schedule, str)
        offer(self._list, labels, _TYPED if typed else str(schedule))
        self._order.setVisible(typed)
        if schedule is not self._shown:
            self._shown = schedule
            self._order.setText("" if isinstance(schedule, str) else " ".join(str(unit + 1) for unit in schedule))
            self._order.setCursorPosition(0)
            self._notice.say()

    def _choose(self, name: str) -> None:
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


class SeedBox(QSpinBox):
    """As wide as its seed needs."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        described(configured(self, maximum=MOST_IN_A_SPIN_BOX, keyboardTracking=False), "Seed", SEED.help)
        self._session = session
        self.valueChanged.connect(self._set_seed)
        session.player.frame_changed.connect(self._refresh)
        self._refresh()

    def _set_seed(self, seed: int) -> None:
        self._session.document.edit("Set the seed", lambda scene: run_edits.set_options(scene, seed=seed), play=True)

    def _refresh(self) -> None:
        seed, metrics = self._session.scene.options.seed, self.fontMetrics()
        fits = seed <= MOST_IN_A_SPIN_BOX
        with QSignalBlocker(self):  # a larger one, from Python, is shown as the text that stands for the minimum
            self.setMinimum(0 if fits else -1)
            self.setSpecialValueText("" if fits else str(seed))
            self.setValue(seed if fits else -1)
        self.setFixedWidth(max(4 * metrics.height(), metrics.horizontalAdvance(str(seed)) + 3 * metrics.height()))
