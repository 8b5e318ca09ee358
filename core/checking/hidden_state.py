"""The state and the weights that a program keeps outside its parameters: in its object, or in its globals."""

import copy
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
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
    held = {name: space[name] for name in names if isinstance(space.get(name, ()), np.ndarray | list | None)}
    with _replaced(space, copy.deepcopy(held)):
        yield lambda: {name: space[name] for name in names if name in space}


def global_weights(function: Callable[..., Any], weights: object) -> AbstractContextManager[None]:
    """For one call, put the weights where a function that takes none reads them."""
    space, names = _globals_of(function)
    return _replaced(space, {name: weights for name in names if not callable(space.get(name))})


@contextmanager
def _replaced(space: dict[str, Any], values: dict[str, Any]) -> Iterator[None]:
    before = {name: space[name] for name in values if name in space}
    space.update(values)
    try:
        yield
    finally:
        for name in values:
            space.pop(name, None)
        space.update(before)


def _globals_of(function: Callable[..., Any]) -> tuple[dict[str, Any], list[str]]:
    """Its module's variables, and the names that it uses which may stand for weights there."""
    names = [name for name in Clues.of([function]).names if name != "T" and WEIGHTS_NAME.fullmatch(name.lower())]
    return getattr(function, "__globals__", {}), names
