"""What can be checked, and conventions in words."""

from collections.abc import Mapping
from typing import Any

from attractorlab.core.wording import listed, number

MODELS_CHECKED = {
    "hopfield": "Hopfield",
    "autoassociator": "Autoassociator",
    "heteroassociator": "Heteroassociator",
    "bam": "BAM",
}
MODELS_OF_PAIRS = ("heteroassociator", "bam")
CODINGS = ("bipolar", "binary")
PARTS = {"train": "learning", "recall": "recall", "energy": "the energy"}
"""The parts of a program, each with what a sentence calls it."""
SECTIONS = ("patterns", "targets", "weights", "cue", "states", "energies")
"""The parts of a program's results."""
SECONDS_A_CALL = 2.0
"""A longer call counts as endless. The nets are so small that even thousands of passes take less."""

_WORDS: dict[str, dict[Any, str]] = {
    "rule": {
        "hebb": "Hebb",
        "covariance": "covariance rule",
        "pseudo-inverse": "pseudo-inverse",
        "storkey": "Storkey",
        "delta": "delta rule",
    },
    "scale": {"1": "scale 1", "1/n": "scale 1/n", "1/P": "scale 1/P"},
    "diagonal": {"zero": "zero diagonal", "keep": "diagonal kept"},
    "input_coding": {"bipolar": "±1 inputs", "binary": "0/1 inputs"},
    "coding": {"binary": "0/1 states"},
    "units": {"linear": "linear units"},
    "tie": {"keep": "ties keep", "on": "ties on", "off": "ties off", "zero": "ties give 0"},
    "threshold": {},
    "hold_cue": {True: "cue held"},
    "schedule": {"sync": "synchronous", "sequential": "row by row", "shuffled": "shuffled", "random": "random units"},
    "one_pass": {True: "one pass"},
    "max_steps": {},
    "energy_form": {"half": "half energy", "full": "full energy"},
}


def in_words(conventions: Mapping[str, Any]) -> str:
    """Such as "Hebb, scale 1/n, zero diagonal, ties on, synchronous"."""
    return ", ".join(filter(None, (_phrase(name, conventions[name]) for name in _WORDS if name in conventions)))


def _phrase(name: str, value: Any) -> str:
    if name == "threshold":
        return "a threshold for each unit" if isinstance(value, tuple) else f"θ = {number(value)}"
    if name == "max_steps":
        return f"at most {value} steps"
    if isinstance(value, tuple):
        return f"in the order {listed((unit + 1 for unit in value), most=12)}"
    return _WORDS[name].get(value, "")


def require_known(model: str | None, coding: str | None) -> None:
    """Either may be None, which leaves it to be found out."""
    if model is not None and model not in MODELS_CHECKED:
        raise ValueError(f"model must be {listed(map(repr, MODELS_CHECKED), 'or')}, not {model!r:.40}.")
    if coding is not None and coding not in CODINGS:
        raise ValueError(f"coding must be 'bipolar' or 'binary', not {coding!r:.40}.")
