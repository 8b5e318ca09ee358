"""The settings of a model: which it declares, their checked values, and those that have no effect."""

import inspect
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

from attractorlab.core.public import Tidy, warn_caller
from attractorlab.core.settings.declaring import Declared, declarations
from attractorlab.core.settings.kinds import Setting

_NOT_SETTINGS = ("names", "stop_after", "learnt", "given_weights", "rule_settings")


@dataclass(eq=False, repr=False, kw_only=True)
class Configured(Tidy):
    """Each keyword that is ``declared`` is a setting: it is checked, shown in forms and saved."""

    values: dict[str, Any] = field(init=False)
    """Every setting, checked."""

    @classmethod
    @abstractmethod
    def idle_settings(cls, values: Mapping[str, Any], *, typed_weights: bool) -> set[str]:
        """The settings that have no effect, given the others."""

    @classmethod
    def declared_settings(cls) -> list[Declared]:
        """With their defaults, in the order of a form: the rule, the model's own, and then those that it shares."""
        return _in_form_order(cls)

    @classmethod
    def settings(cls) -> list[Setting]:
        return [each.setting for each in cls.declared_settings()]

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return {each.setting.name: each.default for each in cls.declared_settings()}

    @classmethod
    def keywords(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        """Settings by name, as the constructor takes them."""
        return dict(values)

    def _checked_values(self) -> dict[str, Any]:
        given = self.defaults() | vars(self)
        return {setting.name: setting.check(given[setting.name]) for setting in self.settings()}

    def _warn_of_idle_settings(self) -> None:
        defaults = self.defaults()
        for name in sorted(self._idle() & defaults.keys() - {"coding"}):
            if self.values[name] != defaults[name]:
                warn_caller(f"{name} has no effect with this net's other settings.")

    def _idle(self) -> set[str]:
        return self.idle_settings(self.values, typed_weights=False)

    def __setattr__(self, name: str, value: object) -> None:
        if "dynamics" in vars(self) and name in self.values:
            raise AttributeError(f"A net's settings are fixed. Make another: dataclasses.replace(net, {name}=...).")
        super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.values]


@cache
def _in_form_order(model: type[Configured]) -> list[Declared]:
    found = {each.setting.name: each for each in declarations(model)}
    for item in fields(model):
        if item.init and item.kw_only and item.name not in (*found, *_NOT_SETTINGS):
            raise TypeError(f"{model.__name__}.{item.name} must be declared(setting, default), to be shown and saved.")
    nearest_first = [name for base in model.__mro__ for name in inspect.get_annotations(base)]
    return [found[name] for name in dict.fromkeys(["rule", *nearest_first]) if name in found]
