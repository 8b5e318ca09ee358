"""One experiment's settings, from their declarations."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QToolButton, QWidget

from attractorlab.core.experiments.experiment import Experiment
from attractorlab.core.settings.declaring import Declared
from attractorlab.gui.widgets.parts import Notice, column, configured, described, label
from attractorlab.gui.widgets.settings_form import SettingsForm


class SetupForm(QWidget):
    def __init__(self, kind: type[Experiment]) -> None:
        super().__init__()
        self.kind = kind
        self._given: dict[str, Any] = {}
        """What the user has set. The rest follows the defaults, which differ by model."""
        self._common, self._rare = SettingsForm(self._set), SettingsForm(self._set)
        self.shelf = described(
            QCheckBox("Use the shelf's memories"), "Use the shelf's memories", "In place of random patterns"
        )
        self._fold = configured(
            QToolButton(), text="Conventions", checkable=True, autoRaise=True, accessibleName="Conventions"
        )
        self._fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setLayout(column(label(kind.summary, wrap=True), self.shelf, self._common, self._fold, self._rare))
        self.shelf.setVisible(bool(kind.replaced_by_memories))
        for switch in (self.shelf, self._fold):
            switch.toggled.connect(self._refresh)
        self._refresh()

    def _fields(self) -> list[Declared]:
        idle = self.kind.replaced_by_memories if self.shelf.isChecked() else ()
        return [field for field in self.kind.fields_for(self._given) if field.setting.name not in idle]

    def _values(self) -> dict[str, Any]:
        values = {}
        for setting, default in self._fields():
            values[setting.name] = default
            with suppress(KeyError, ValueError):  # a value that was set for another model may not suit this one
                values[setting.name] = setting.check(self._given[setting.name])
        return values

    def submitted(self) -> dict[str, Any]:
        """The settings on show. A field that is still being typed counts, and one that is refused stops the run."""
        for line in self.findChildren(QLineEdit):
            line.editingFinished.emit()
        if any(notice.text() and notice.isVisibleTo(self) for notice in self.findChildren(Notice)):
            raise ValueError("Correct the marked setting first.")
        return self._values()

    def show_setup(self, experiment: Experiment, *, use_shelf: bool) -> None:
        """Show these settings, and nothing that was chosen or half typed before."""
        self._given = {
            name: value for name, value in experiment.values.items() if value != experiment.form[name].default
        }
        for form in (self._common, self._rare):
            form.drop_typing()
        self.shelf.setChecked(use_shelf)
        self._refresh()

    def _set(self, name: str, value: Any) -> None:
        self._given[name] = value
        self._refresh()

    def _refresh(self) -> None:
        settings = [field.setting for field in self._fields()]
        values: Mapping[str, Any] = self._values()
        rare, unfolded = [setting for setting in settings if setting.rare], self._fold.isChecked()
        self._common.show_settings([setting for setting in settings if not setting.rare], values)
        self._rare.show_settings(rare, values)
        self._rare.setVisible(unfolded)
        self._fold.setVisible(bool(rare))
        self._fold.setArrowType(Qt.ArrowType.DownArrow if unfolded else Qt.ArrowType.RightArrow)
