"""The state and the weights that a program keeps outside its parameters: in its object, or in its globals."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from attractorlab.core.checking.clues import Clues
from attractorlab.core.checking.forms import as_numbers
from attractorlab.core.checking.signatures import STATE_NAME, WEIGHTS_NAME


def states_held(instance: object) -> dict[str, object]:
    """The attributes that may hold the state, the likeliest first."""
    held = {
        name: value for name, value in getattr(instance, "__dict__", {}).items() if STATE_NAME.fullmatch(name.lower())
    }
    return dict(sorted(held.items(), key=lambda item: "state" not in item[0].lower()))


def set_state(instance: object, state: object, size: int) -> None:
    """For a method that takes no state, and works on its object's."""
    setters = [name for name in dir(instance) if name.startswith(("set", "load", "init")) and "state" in name.lower()]
    if setters and callable(setter := getattr(instance, setters[0])):
        setter(state)
        return
    held = {name: as_numbers(value) for name, value in states_held(instance).items()}
    fitting = (name for name, array in held.items() if array is None or array.size in (0, size))
    if (name := next(fitting, None)) is None:
        raise TypeError("it takes no state, and has no attribute such as state to hold one")
    setattr(instance, name, state)


@contextmanager
def own_globals(function: Callable[..., Any]) -> Iterator[Callable[[], dict[str, Any]]]:
    """For one call, a function works on copies of any global weights, which can then be fetched."""
    space, names = _globals_of(function)
    before = {name: space[name] for name in names if isinstance(space.get(name, ()), np.ndarray | list | None)}
    space.update(copy.deepcopy(before))
    try:
        yield lambda: {name: space[name] for name in names if name in space}
    finally:
        space.update(before)


@contextmanager
def global_weights(function: Callable[..., Any], weights: object) -> Iterator[None]:
    """For one call, put the weights where a function that takes none reads them."""
    space, names = _globals_of(function)
    before = {name: space[name] for name in names if name in space and not callable(space[name])}
    added = [name for name in names if name not in space]
    space.update(dict.fromkeys([*before, *added], weights))
    try:
        yield
    finally:
        space.update(before)
        for name in added:
            space.pop(name, None)


def _globals_of(function: Callable[..., Any]) -> tuple[dict[str, Any], list[str]]:
    """Its module's variables, and the names that it uses which may stand for weights there."""
    names = [name for name in Clues.of([function]).names if name != "T" and WEIGHTS_NAME.fullmatch(name.lower())]
    return getattr(function, "__globals__", {}), names
