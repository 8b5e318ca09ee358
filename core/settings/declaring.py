"""How a model, a rule or an experiment declares its settings."""

from collections.abc import Iterable
from dataclasses import field, fields, replace
from typing import Any, NamedTuple

from attractorlab.core.settings.kinds import Choice, Setting


class Declared(NamedTuple):
    setting: Setting
    default: Any = None


def declared(setting: Setting, default: Any) -> Any:
    """A keyword of a dataclass that is also checked, shown in forms, offered on the command line, and saved."""
    return field(default=default, kw_only=True, metadata={"setting": setting})


def declarations(owner: type) -> list[Declared]:
    """Those of a dataclass, in the order of its fields."""
    return [Declared(item.metadata["setting"], item.default) for item in fields(owner) if item.metadata]


def merged(settings: Iterable[Setting]) -> list[Setting]:
    """One of each name, with all the options that any choice of that name has."""
    found: dict[str, Setting] = {}
    for setting in settings:
        earlier = found.setdefault(setting.name, setting)
        if isinstance(earlier, Choice) and isinstance(setting, Choice):
            found[setting.name] = replace(earlier, options={**earlier.options, **setting.options})
    return list(found.values())
