"""What a problem's text states, before any net is made of it."""

from dataclasses import dataclass, field
from typing import Any

from attractorlab.core.arrays import Floats
from attractorlab.core.exercises.tokens import LineError, Token
from attractorlab.core.exercises.vocabulary import Firmness


@dataclass
class StatedVector:
    """One vector, and what the text says of it."""

    role: str
    """Either pattern, input, target, cue or question, or else unmarked."""
    name: str
    values: Floats
    line: int
    partner: "StatedVector | None" = None
    for_y: bool = False
    """Whether it stood after an arrow, with a question mark before that."""


@dataclass(frozen=True)
class Said:
    """A setting's value, and where the text gives it."""

    value: Any
    line: int
    firmness: Firmness = Firmness.EXPLICIT


@dataclass
class Statement:
    entries: list[StatedVector] = field(default_factory=list)
    weights: list[tuple[int, Floats]] = field(default_factory=list)
    """Each row with its line."""
    settings: dict[str, Said] = field(default_factory=dict)
    """With the threshold, the order and the noise among them."""
    passed_over: list[Token] = field(default_factory=list)
    """Words that meant nothing here."""

    def set(self, name: str, said: Said) -> None:
        """Note a setting. The firmer statement holds, and two equally firm ones that differ raise a LineError."""
        earlier = self.settings.setdefault(name, said)
        if earlier.firmness == said.firmness and earlier.value != said.value:
            what = name.replace("_", " ")
            raise LineError(said.line, f"this gives another {what} than line {earlier.line} does. Keep one of them.")
        if said.firmness > earlier.firmness:
            self.settings[name] = said
