"""Tells from their names which function does what, and what each of its parameters stands for."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from attractorlab.core.wording import listed

WEIGHTS_NAME = re.compile(r"_*(w|ws|j|t|m|mat|w_?(mat|ij)\w*|\w*weight\w*|\w*matrix|\w+_w|synap\w*|conn\w*|coupl\w*)_*")
THRESHOLD_NAME = re.compile(r"_*(\w*thresh\w*|thetas?|θ|th|thr)_*")
STATE_NAME = re.compile(r"_*(\w*states?|s|x|v|y|neurons|units|nodes|activations?|values)_*")

_PART_NAMES = {
    "energy": ("energy", "lyapunov", "hamilton", "e$"),
    "train": ("train", "fit", "learn", "store", "memori", "hebb", "imprint", "weight", "matrix", "add_?p", "w$"),
    "recall": (
        "recall", "retriev", "predict", "recover", "restore", "reconstruct", "recogni", "remember", "denoise", "run",
        "settle", "converge", "relax", "evolve", "iterate", "simulat", "associate", "infer", "test", "update", "sync",
        "forward", "step", "call",
    ),
}  # fmt: skip
_NOT_A_PART = re.compile(r"plot|show|print|draw|display|visuali|load|save|main|demo|^test_|nois[ey]_|add_noise|^set_")
_BACKWARDS = re.compile(r"back|reverse|(?<!from)_[xa]$|from_[yb]$|y_to_x")
_MODE = re.compile(r"\w*(mode|method|type|kind|direction|func|temp|temperature|beta)|i|idx|index")
"""No value can be guessed for these."""
_EXTRAS = {
    "threshold": THRESHOLD_NAME.pattern,
    "bias": r"bias\w*|b",
    "rng": r"rng|rand\w*|gen(erator)?",
    "seed": r"\w*seed",
    "order": r"\w*order|schedule",
    "rate": r"\w*rate|lr|eta|alpha",
    "flag": r"verbose|debug|a?syn(c\w*)?|plot|show\w*|print\w*",
    "count": r"(n|num|nb|no|number)_?(of_)?(patterns?|pats?|memories|pairs|samples)",
    "steps": r"\w*(iter|step|epoch|sweep|pass|times|cycles|rounds|loops|limit|updates)\w*|k",
    "rows": r"\w*rows|height",
    "columns": r"\w*col(umn)?s|width",
    "shape": r"\w*shape",
    "size": r"n[\dxy]?|(n|nb|nr|no)_\w+|num\w*|\w*(size|dim|length|count)\w*|n?(neurons|units|nodes)",
}
_ALWAYS_GIVEN = {"init": ("size", "second size", "rows", "columns"), "energy": ("threshold",)}
"""Even where they have a default."""
_SINGULAR = re.compile(r"\w*(pattern|vector|vec|memory|image|img|sample|state)|[a-z]")
_PATTERNS = re.compile(r"\w*(patterns|memories|data|pairs)|stored")


def guessed_parts(names: Iterable[str]) -> dict[str, str]:
    """For each part, the likeliest of these functions or methods, if any is likely."""
    left = [name for name in names if not _NOT_A_PART.search(name.lower())]
    left.sort(key=lambda name: (name.startswith("_"), bool(_BACKWARDS.search(name.lower())), len(name)))
    found = {}
    for part, stems in _PART_NAMES.items():
        fitting = (name for stem in stems for name in left if re.search(rf"(^|_){stem}", _snake_case(name)))
        if name := next(fitting, None):
            found[part] = name
            left.remove(name)
    return found


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().replace("async", "sync")


@dataclass(frozen=True)
class Parameters:
    """The parameters of one function that are to be given, with the role of each."""

    roles: Mapping[str, str]
    signature: inspect.Signature

    @classmethod
    def of(cls, function: Callable[..., Any], part: str, *, method: bool, bound: bool = True) -> "Parameters":
        """``part`` may also be "init". A ``method`` has its weights in its object, and is ``bound`` to that or not."""
        try:
            every = list(inspect.signature(function).parameters.values())[0 if bound else 1 :]
        except ValueError:  # a class without a constructor of its own
            every = []
        named = [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
        roles = _roles(named, part, method)
        if not named and every and part != "init":  # such as *args
            named = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in _usual(part, method)]
            roles = {each.name: each.name for each in named}
        if unknown := [each.name for each in named if each.default is each.empty and each.name not in roles]:
            raise ValueError(
                f"It is not clear what to pass as {listed(unknown)} to {getattr(function, '__name__', part)}. Give "
                "that parameter a default, or choose a small function of your own that calls this one."
            )
        return cls(roles, inspect.Signature(named))

    def beside_a_learner(self) -> "Parameters":
        """For a constructor, when a method learns the patterns: other names then stand for sizes, or a first state."""
        sizes = iter(role for role in ("size", "second size") if not self.takes(role))
        roles = dict(self.roles)
        for name, role in self.roles.items():
            if role in ("patterns", "targets") and self.signature.parameters[name].default is None:
                del roles[name]
            elif role in ("patterns", "targets") and not _PATTERNS.fullmatch(name.lower()):
                roles[name] = "state" if STATE_NAME.fullmatch(name.lower()) else next(sizes, "steps")
        return Parameters(roles, self.signature)

    def takes(self, *roles: str) -> bool:
        """Whether it has any of these."""
        return not set(roles).isdisjoint(self.roles.values())

    def name_of(self, role: str) -> str:
        """It is empty if there is no such parameter."""
        return next((name for name, each in self.roles.items() if each == role), "")

    @property
    def may_take_one_pattern(self) -> bool:
        """Whether its name for the patterns is a singular."""
        return bool(_SINGULAR.fullmatch(self.name_of("patterns")))

    @property
    def takes_a_plural(self) -> bool:
        """Whether that name is plainly a plural."""
        return bool(re.fullmatch(r"\w+s", self.name_of("patterns")))

    def call(self, function: Callable[..., Any], value_of: Callable[[str], object]) -> Any:
        """With the value for each role."""
        values = {name: value_of(role) for name, role in self.roles.items()}
        leading = [each for each in self.signature.parameters.values() if each.kind is each.POSITIONAL_ONLY]
        return function(*(values.pop(each.name, each.default) for each in leading), **values)


def _usual(part: str, method: bool) -> list[str]:
    return ["patterns"] if part == "train" else ["cue"] if method else ["weights", "cue"]


def _roles(parameters: Sequence[inspect.Parameter], part: str, method: bool) -> dict[str, str]:
    roles: dict[str, str] = {}
    data, optional = list[str](), list[str]()
    for parameter in parameters:
        name, required = parameter.name, parameter.default is parameter.empty
        role = next((role for role, pattern in _EXTRAS.items() if re.fullmatch(pattern, name.lower())), None)
        if (name == "m" or role == "size") and "size" in roles.values():
            role = "second size"
        if name == "b" and "a" in (each.name for each in parameters):  # the second of a pair, and no bias
            role = None
        if part in ("recall", "energy") and name.lower() in ("neurons", "units", "nodes"):
            role = None
        if part == "recall" and name.lower() == "t" and any(WEIGHTS_NAME.fullmatch(each.lower()) for each in data):
            role = "steps"
        if role is None:
            if (required or parameter.default is None) and not _MODE.fullmatch(name.lower()):
                (data if required else optional).append(name)
        elif required or role in _ALWAYS_GIVEN.get(part, ()):
            roles[name] = role
    if part == "init":
        return roles | _init_roles(data, optional, sized=bool(roles))
    return roles | _data_roles(data, optional, part, method)


def _init_roles(data: list[str], optional: list[str], *, sized: bool) -> dict[str, str]:
    if len(data) == 1 and WEIGHTS_NAME.fullmatch(data[0].lower()):
        return {data[0]: "weights"}
    data = data or [name for name in optional if _PATTERNS.fullmatch(name.lower()) and not sized]
    return dict(zip(data, ("patterns", "targets"), strict=False))


def _data_roles(data: list[str], optional: list[str], part: str, method: bool) -> dict[str, str]:
    if part == "train":
        data = data or optional[:1]
        first_is_weights = len(data) > 1 and data[0].lower() != "t" and WEIGHTS_NAME.fullmatch(data[0].lower())
        weights = data[0] if first_is_weights else next((each for each in data[1:] if each.lower() == "w"), None)
        rest = [name for name in data if name != weights]
        second = "count" if rest[1:] and rest[1].lower() == "p" else "targets"
        return ({weights: "weights"} if weights else {}) | dict(zip(rest, ("patterns", second), strict=False))
    roles = {name: "patterns" for name in data if _PATTERNS.fullmatch(name.lower()) and len(data) > 2}
    rest = [name for name in data if name not in roles]
    weights = next((name for name in rest if WEIGHTS_NAME.fullmatch(name.lower())), None)
    if weights is None and len(rest) > 1 and not method:
        weights = rest[0]
    if weights:
        roles[weights] = "weights"
        rest.remove(weights)
    return roles | dict(zip(rest or optional[:1], ("cue", "second cue"), strict=False))
