"""A user's functions or class, behind one way to learn, to recall and to ask for an energy."""

import copy
import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array, Floats, squarest
from attractorlab.core.checking.clues import Clues
from attractorlab.core.checking.conventions import PARTS
from attractorlab.core.checking.forms import CallForm, as_matrix, members, weights_among
from attractorlab.core.checking.hidden_state import global_weights, own_globals, set_state, states_held
from attractorlab.core.checking.signatures import WEIGHTS_NAME, Parameters, guessed_parts
from attractorlab.core.checking.stored import StoredSet
from attractorlab.core.wording import listed

Part = Callable[..., Any] | str | None
"""A function, or the name of a method."""

_PASSES = 100
"""For a program that asks how many to make."""


@dataclass
class TrainedNet:
    """What learning left behind."""

    stored: StoredSet
    instance: Any = None
    weights: Any = None
    """In the program's own form."""
    holder: str = ""
    """The attribute of the instance that holds them."""


class Program:
    """Its methods run the user's code, so call them under a guard."""

    def __init__(self, cls: type | None, parts: Mapping[str, Part]) -> None:
        """With a class, a part that is None is looked for among its methods, and an empty name leaves it out."""
        self._cls, self._prototype = cls or _class_of(parts), _object_of(parts)
        owner = self._cls or (type(self._prototype) if self._prototype is not None else None)
        guessed = guessed_parts(_methods(cls)) if cls else {}
        self._parts: dict[str, Callable[..., Any] | str] = {}
        self.parameters: dict[str, Parameters] = {}
        for part in PARTS:
            chosen = guessed.get(part) if parts.get(part) is None else parts[part]
            if chosen is not None and not (isinstance(chosen, str) and not chosen):
                self._adopt(part, chosen, owner)
        if self._cls:
            init, learns = Parameters.of(self._cls, "init", method=True), self.learner is not None
            self.parameters["init"] = init.beside_a_learner() if learns else init
        self.parts = [part for part in PARTS if part in self._parts or (part == "train" and self._init_learns)]
        if not self.parts:
            raise ValueError("There is nothing to check. Choose a function or a method for train, recall or energy.")
        self.clues = Clues.of([owner, *(each for each in parts.values() if callable(each))])
        self._rng = np.random.default_rng(0)

    def _adopt(self, part: str, chosen: Callable[..., Any] | str, owner: type | None) -> None:
        name = chosen if isinstance(chosen, str) else getattr(chosen, "__name__", "")
        member = getattr(owner, name, None) if owner else None
        if callable(member) and (isinstance(chosen, str) or getattr(chosen, "__func__", chosen) is member):
            bound = not inspect.isfunction(inspect.getattr_static(owner, name))
            self._parts[part], self.parameters[part] = name, Parameters.of(member, part, method=True, bound=bound)
        elif callable(chosen):
            self._parts[part], self.parameters[part] = chosen, Parameters.of(chosen, part, method=False)
        elif owner and isinstance(chosen, str):
            raise ValueError(f"{owner.__name__} has no method {chosen!r:.40}, only {listed(_methods(owner), most=20)}.")
        else:
            raise ValueError(f"{part} must be a function, not {chosen!r:.40}. Give the function without calling it.")

    @property
    def _init_learns(self) -> bool:
        return "init" in self.parameters and self.parameters["init"].takes("patterns")

    @property
    def learner(self) -> Parameters | None:
        """Those of the function that is given the patterns."""
        return next(
            (each for part in ("train", "init") if (each := self.parameters.get(part)) and each.takes("patterns")), None
        )

    @property
    def is_a_class(self) -> bool:
        return self._cls is not None or self._prototype is not None

    @property
    def plain_form(self) -> CallForm:
        """The one to use until a better is known."""
        return CallForm(kind="float" if self.clues.uses_numpy else "list")

    def _function(self, part: str, net: TrainedNet) -> Callable[..., Any]:
        chosen = self._parts[part]
        function: Callable[..., Any] = getattr(net.instance, chosen) if isinstance(chosen, str) else chosen
        return function

    def _argument(self, role: str, stored: StoredSet, form: CallForm, threshold: float = 0) -> object:
        size, outputs = stored.shape
        if role in ("threshold", "bias"):
            return form.values(np.full(outputs, threshold)) if form.per_unit else threshold
        if role == "patterns":
            pairs = stored.pairs and not any(each.takes("targets") for each in self.parameters.values())
            if pairs:
                return [(form.state(s), form.state(t)) for s, t in zip(stored.patterns, stored.outputs, strict=True)]
            return form.patterns(stored.patterns)
        if role == "targets":
            return form.patterns(stored.outputs)
        if role == "state":
            return form.state(stored.patterns[0])
        if role == "seed":
            return int(self._rng.integers(2**31))
        rows, columns = squarest(size, 1)
        sizes = {"size": size, "second size": outputs, "rows": rows, "columns": columns, "shape": (rows, columns)}
        rest = {"count": len(stored.patterns), "order": list(range(size)), "steps": _PASSES, "rate": 1, "flag": False}
        return {**sizes, **rest, "rng": self._rng}[role]

    def _instance(self, stored: StoredSet, form: CallForm, weights: object = None) -> Any:
        if self._cls is None:
            return copy.deepcopy(self._prototype)
        instance = self.parameters["init"].call(
            self._cls, lambda role: weights if role == "weights" else self._argument(role, stored, form)
        )
        self.clues.add_attributes(instance)
        return instance

    def learn(self, stored: StoredSet, form: CallForm) -> TrainedNet:
        """Its weights are None if none could be found."""
        waits = self._cls is not None and self.parameters["init"].takes("weights")
        net = TrainedNet(stored, None if waits else self._instance(stored, form))
        found = self._learnt_weights(net, form) if "train" in self._parts else None
        held = weights_among(net.instance, stored.shape)
        net.holder, net.weights = held or ("", None)
        if found is not None:
            net.weights = found
        if waits:
            net.instance = self._instance(stored, form, net.weights)
        elif held and found is not None and not isinstance(self._parts["train"], str):
            self._give_weights(net, net.weights)
        return net

    def _learnt_weights(self, net: TrainedNet, form: CallForm) -> Any:
        """Those that learning returns, or else leaves in a global. If it returns an object, that becomes the net."""
        with own_globals(self._function("train", net)) as filled_in:
            returned = self._train(net, form)
            holder = filled_in() if returned is None and net.instance is None else returned
        name, weights = weights_among(holder, net.stored.shape) or ("", None)
        if name and net.instance is None and not isinstance(holder, Mapping | tuple):
            net.instance = holder
        return weights

    def _train(self, net: TrainedNet, form: CallForm) -> object:
        stored, parameters, function = net.stored, self.parameters["train"], self._function("train", net)
        given: dict[str, object] = {"weights": form.matrix(np.zeros(stored.shape))}
        total: Any = None

        def value_of(role: str) -> object:
            return given[role] if role in given else self._argument(role, stored, form)

        for row in range(len(stored.patterns) if form.one_by_one else 1):
            if form.one_by_one:
                given |= {"patterns": form.state(stored.patterns[row]), "targets": form.state(stored.outputs[row])}
            result = parameters.call(function, value_of)
            if parameters.takes("weights"):
                total = given["weights"] = given["weights"] if result is None else result
            elif form.one_by_one and net.instance is None and total is not None:
                total = np.add(total, result)
            else:
                total = result
        return total

    def given(self, stored: StoredSet, form: CallForm, weights: Floats) -> TrainedNet:
        """A net on these weights, for a program whose own learning is missing or wrong."""
        if self.is_a_class and "train" in self.parts:
            net = self.learn(stored, form)
        else:
            net = TrainedNet(stored, self._instance(stored, form, weights.copy()))
        own = as_matrix(net.weights, stored.shape)
        weights = weights.T if stored.pairs and own is not None and own.shape == weights.T.shape else weights
        listed_form = isinstance(net.weights, list) if own is not None else not self.clues.uses_numpy
        self._give_weights(net, weights.tolist() if listed_form and form.kind == "list" else weights.copy())
        return net

    def _give_weights(self, net: TrainedNet, weights: object) -> None:
        """Put them where the net keeps its own."""
        names = [name for name, _ in members(net.instance) if WEIGHTS_NAME.fullmatch(name.lower())]
        net.weights = weights
        net.holder = net.holder or min(names, key=lambda name: "w" not in name.lower(), default="")
        if net.holder:
            setattr(net.instance, net.holder, weights)

    def ask(self, part: str, net: TrainedNet, state: Array, form: CallForm, threshold: float = 0) -> list[Any]:
        """Call recall or the energy. The list has the result, the states as they were passed, and the object."""
        parameters, function, size = self.parameters[part], self._function(part, net), net.stored.shape[0]
        cue, second = form.state(state[:size]), form.state(state[size:] if net.stored.pairs else state)
        whole_net = net.instance is not None and not self.is_a_class
        given = {"weights": net.instance if whole_net else net.weights, "cue": cue, "second cue": second}
        if form.swapped:
            given["weights"], given["cue"] = given["cue"], given["weights"]
        if not parameters.takes("cue"):
            set_state(net.instance, cue, size)
        reads_a_global = not parameters.takes("weights") and net.instance is None
        with global_weights(function, net.weights) if reads_a_global else nullcontext():
            result = parameters.call(
                function,
                lambda role: given[role] if role in given else self._argument(role, net.stored, form, threshold),
            )
            result = list(result) if isinstance(result, Iterator) else result
        return [result, (cue, second) if parameters.takes("second cue") else cue, states_held(net.instance)]


def _methods(cls: type) -> list[str]:
    own = (name for base in cls.__mro__[:-1] for name in vars(base) if name == "__call__" or name[:2] != "__")
    return [name for name in dict.fromkeys(own) if callable(getattr(cls, name))]


def _class_of(parts: Mapping[str, Part]) -> type | None:
    """That of a method that was given as ``Net.train``."""
    for function in filter(inspect.isfunction, parts.values()):
        owner = function.__globals__.get(function.__qualname__.partition(".")[0])
        if inspect.isclass(owner) and inspect.getattr_static(owner, function.__name__, None) is function:
            return owner
    return None


def _object_of(parts: Mapping[str, Part]) -> object:
    """That of a method that was given as ``net.train``. Each probe gets a copy of it."""
    owners = (each.__self__ for each in parts.values() if inspect.ismethod(each))
    return next((each for each in owners if not inspect.isclass(each)), None)
