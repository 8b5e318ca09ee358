"""The options of a run, as one value."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypedDict, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.engine.schedules import Detour
from attractorlab.core.patterns.coding import unit_indices
from attractorlab.core.public import plain_signature
from attractorlab.core.settings.catalogue import RUN_SETTINGS, SEED, TEMPERATURE, TRIAL
from attractorlab.core.wording import listed

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SETTINGS = {setting.name: setting for setting in (SEED, TRIAL, *RUN_SETTINGS)}


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """Everything that decides a run, apart from the net and the cue.

    Other Parameters
    ----------------
    schedule : str or list of int, optional
        Which unit updates next: "sync", "sequential", "shuffled", "random", or an order of units to repeat.
        Each model has its own default.
    seed, trial : int
        Together they fix the random draws.
    max_steps : int, optional
        Where a run that has not settled stops. The default allows 1,000 sweeps.
    hold_cue : bool
        Add the cue to every net input, as an external input x.
    one_pass : bool
        Stop after one sweep.
    temperature : float or list of float, optional
        Above 0, threshold units are stochastic. A list has one temperature for each sweep.
    cooled_to : float, optional
        Anneal: the temperature falls to this over the run.
    clamped : list of int
        Units that keep their values in the cue.
    detours : list of Detour
        Flips, updates and changes of setting in mid-run, in the order of their steps.
    """

    schedule: str | tuple[int, ...] | None = None
    seed: int = 0
    trial: int = 0
    max_steps: int | None = None
    hold_cue: bool = False
    one_pass: bool = False
    temperature: float | tuple[float, ...] | None = None
    cooled_to: float | None = None
    clamped: tuple[int, ...] = ()
    detours: tuple[Detour, ...] = ()

    @classmethod
    def checked(cls, keywords: Mapping[str, Any], size: int) -> "RunOptions":
        """From keywords as a script gives them, for a net of ``size`` units. Bad ones raise a ValueError."""
        return cls(**{name: _checked(name, value, size) for name, value in keywords.items()})

    def keywords(self) -> dict[str, Any]:
        """The options that differ from their defaults, by name."""
        return {item.name: value for item in fields(self) if (value := getattr(self, item.name)) != item.default}

    def temperature_at(self, step: int) -> float:
        """The temperature as it has been set by this step, before any cooling."""
        changes = [each.temperature for each in self.detours if each.action == "temperature" and each.step <= step]
        return changes[-1] if changes else float(np.ravel(self.temperature or 0.0)[0])


def _checked(name: str, value: Any, size: int) -> Any:
    if name == "schedule":
        named = value is None or isinstance(value, str)
        return value if named else tuple(unit_indices(value, size, "update order").tolist())
    if name == "clamped":
        return () if value is None else tuple(np.unique(unit_indices(value, size, "clamped units")).tolist())
    if name == "detours":
        return tuple(value)
    if name == "temperature" and value is None:
        return None
    if name == "temperature" and isinstance(value, list | tuple | np.ndarray) and np.ndim(value):
        return tuple(map(TEMPERATURE.check, value))
    if name not in _SETTINGS:
        known = listed((item.name for item in fields(RunOptions)), most=99)
        raise TypeError(f"A run has no option {name!r}, only {known}.")
    return _SETTINGS[name].check(value)


class RunKeywords(TypedDict, total=False):
    """The fields of ``RunOptions`` in the looser forms that a script may give, for type checkers and editors."""

    schedule: str | ArrayLike | None
    seed: int
    trial: int
    max_steps: int | None
    hold_cue: bool
    one_pass: bool
    temperature: float | ArrayLike | None
    cooled_to: float | None
    clamped: ArrayLike | None
    detours: Sequence[Detour]


def takes_run_options(function: _Function) -> _Function:
    """Spell a function's ``**options`` out, in its signature and in its docstring."""
    own = [each for each in inspect.signature(function).parameters.values() if each.kind is not each.VAR_KEYWORD]
    parameters = [*own, *inspect.signature(RunOptions).parameters.values()]
    vars(function)["__signature__"] = plain_signature(parameters)
    described = (inspect.getdoc(RunOptions) or "").partition("\n\n")[2]
    before, heading, examples = (inspect.getdoc(function) or "").partition("\n\nExamples\n")
    function.__doc__ = f"{before}\n\n{described}{heading}{examples}"
    return function
