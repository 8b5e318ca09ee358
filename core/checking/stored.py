"""The patterns that a program was given, and the product's own weights for them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.checking.report import ProgramFault
from attractorlab.core.models.autoassociator import Autoassociator
from attractorlab.core.models.heteroassociator import Heteroassociator
from attractorlab.core.patterns.coding import off_value


@dataclass(frozen=True, eq=False)
class StoredSet:
    """A pattern in each row, in the program's coding. Pairs have ``targets``."""

    patterns: Array
    targets: Array | None = None
    coding: str = "bipolar"

    @property
    def pairs(self) -> bool:
        return self.targets is not None

    @property
    def outputs(self) -> Array:
        """What each pattern should give: its target, or else itself."""
        return self.patterns if self.targets is None else self.targets

    @property
    def states(self) -> Array:
        """Each memory as a state of the whole net."""
        return self.patterns if self.targets is None else np.hstack([self.patterns, self.targets])

    @property
    def shape(self) -> tuple[int, int]:
        """That of W."""
        return self.patterns.shape[1], self.outputs.shape[1]

    def coded(self, coding: str) -> "StoredSet":
        """The same memories in this coding."""
        targets = None if self.targets is None else recoded(self.targets, coding)
        return StoredSet(recoded(self.patterns, coding), targets, coding)

    def given_cue(self, cue: Array) -> Array:
        """A state of the whole net, without a layer Y that had no cue."""
        size = self.shape[0]
        return cue if cue[size:].any() else cue[:size]

    def bipolar_cues(self, cues: Array) -> Array:
        """One cue or several, from 0/1 into ±1. A layer Y that had no cue stays at 0."""
        signs, size = recoded(cues, "bipolar"), self.shape[0]
        if not cues[..., size:].any():
            signs[..., size:] = 0
        return signs

    def weights(self, rule: str = "hebb", diagonal: str = "zero") -> Floats:
        """Learnt from the values as they stand here, with scale 1."""
        if self.targets is not None:
            return Heteroassociator(self.patterns, self.targets, rule=rule).weights
        settings: dict[str, Any] = {} if rule == "storkey" else {"diagonal": diagonal}
        return Autoassociator(self.patterns, rule=rule, coding=self.coding, **settings).weights

    def fault(self, part: str, message: str, **details: Any) -> ProgramFault:
        """One that these memories show."""
        details["settings"] = {"coding": self.coding, **details.get("settings", {})}
        if details.get("cue") is not None:
            details["cue"] = np.array(details["cue"], np.int64)
        targets = None if self.targets is None else self.targets.astype(np.int64)
        return ProgramFault(part, message, self.patterns.astype(np.int64), targets=targets, **details)


def recoded(values: Array, coding: str) -> Array:
    """Positive values are on, and all others are off."""
    return np.where(values > 0, np.int8(1), np.int8(off_value(coding)))


def flipped(state: Array, units: ArrayLike, coding: str) -> Array:
    """The state in this coding, with these units turned over."""
    return recoded((state > 0) ^ np.isin(np.arange(len(state)), units), coding)
