"""The results that a user gives, checked for their shapes and put into one form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.checking.forms import as_numbers
from attractorlab.core.checking.runs import Turns
from attractorlab.core.checking.stored import StoredSet
from attractorlab.core.patterns.coding import as_rows, in_coding, infer_coding, numeric, unit_indices
from attractorlab.core.settings.catalogue import SCHEDULE
from attractorlab.core.wording import counted

MOST_UNITS = 4096
MOST_STATE_VALUES = 2**25


@dataclass(frozen=True, eq=False)
class GivenRuns:
    """Either one run, with a row for each step, or the last states of several. Each row holds every layer."""

    cues: Floats
    rows: Floats
    seen: slice
    """The part of each row that the user gave."""
    only_ends: bool


def stored_set(patterns: ArrayLike, targets: ArrayLike | None, coding: str | None) -> StoredSet:
    """The inputs of pairs may be in another coding than their targets."""
    sides = [as_rows(patterns)] if targets is None else [as_rows(patterns), as_rows(targets, "targets")]
    if len(sides[0]) != len(sides[-1]):
        counts = f"{counted(len(sides[0]), 'pattern')} but {counted(len(sides[1]), 'target')}"
        raise ValueError(f"There are {counts}. Give one target for each pattern.")
    if (size := sum(side.shape[1] for side in sides)) > MOST_UNITS:
        raise ValueError(
            f"A net of {size:,} units is past the limit of {MOST_UNITS:,}. Try the program on a smaller one."
        )
    codings = [coding or (infer_coding(side) if (side != 1).any() else infer_coding(*sides)) for side in sides]
    coded = [in_coding(*each, unknown=False) for each in zip(sides, codings, ("patterns", "targets"), strict=False)]
    return StoredSet(coded[0], None if targets is None else coded[1], codings[-1])


def given_numbers(values: Any, what: str) -> Floats:
    """Unlike patterns, results may hold NaN, which is then a fault and no error."""
    array = as_numbers(values)
    if array is None:
        numeric(values, what)  # it names what is wrong
    if array is None or not array.size:
        raise ValueError(f"There are no {what}: the list is empty. Give some, or leave them out.")
    return array


def given_thresholds(threshold: float | ArrayLike | None, stored: StoredSet) -> list[float | tuple[float, ...]]:
    """As an ``Allowance`` lists them. It is 0 if none is given."""
    values = numeric(0 if threshold is None else threshold, "threshold").astype(float).ravel().tolist()
    if len(values) not in (1, stored.shape[1], stored.states.shape[1]):
        raise ValueError(f"That is {counted(len(values), 'threshold')}. Give one, or one for each unit.")
    return [values[0] if len(values) == 1 else tuple(values)]


def given_schedule(schedule: str | Sequence[int] | None, stored: StoredSet) -> Turns | None:
    """A schedule's key, an order of units, or None if it is not known."""
    if schedule is None or isinstance(schedule, str):
        return None if schedule in (None, "manual") else str(SCHEDULE.check(schedule))
    if not (order := unit_indices(schedule, stored.states.shape[1], "schedule").tolist()):
        raise ValueError("The schedule has no units. Give the order of the updates, or leave it out.")
    return tuple(order)


def printing_error(values: Floats) -> float:
    """Half a unit in the last decimal place, if the numbers may have been rounded to two to six decimals."""
    finite = values[np.isfinite(values)]
    places = next((count for count in range(7) if np.allclose(finite, finite.round(count), rtol=0, atol=1e-12)), None)
    return 0.0 if not places else 0.5 * 10.0 ** -max(places, 2) * (1 + 1e-6)


def given_runs(stored: StoredSet, cue: ArrayLike | None, states: Any, model: str | None) -> GivenRuns | None:
    """Without a cue, the first state is the cue, and the outputs of pairs are those for the stored inputs."""
    if cue is None and states is None:
        return None
    (inputs, outputs), size = stored.shape, stored.states.shape[1]
    cues = None if cue is None else _cues(numeric(cue, "cue"), stored)
    rows = [] if states is None else _rows(states, stored)
    if sum(map(len, rows)) > MOST_STATE_VALUES:
        raise ValueError(f"The states have more than {MOST_STATE_VALUES:,} values. Give the start of the run alone.")
    if stored.pairs and rows and {len(row) for row in rows} == {outputs}:
        ends = _cues(stored.patterns, stored) if cues is None else cues
        if len(rows) == len(ends) and not (ends[:, inputs:].any() and not ends[:, :inputs].any()):
            return GivenRuns(ends, np.hstack([ends[:, :inputs], rows]), slice(inputs, size), only_ends=True)
    if model == "heteroassociator" and rows:
        raise ValueError(
            f"A heteroassociator gives one output of {counted(outputs, 'value')} for each cue. Give those."
        )
    if cues is None:
        cues, rows = _cues(rows[0], stored), rows[1:]
    if len(cues) > 1 and len(rows) not in (0, len(cues)):
        counts = f"{counted(len(cues), 'cue')} and {counted(len(rows), 'state')}"
        raise ValueError(f"There are {counts}. Give one cue with the states of its run, or a last state for each cue.")
    whole = _by_layers(cues[0], rows, stored) if stored.pairs and len(cues) == 1 else rows
    if any(len(row) != size for row in whole):
        raise ValueError(f"With several cues, each last state needs {outputs} values for Y, or {size} for X and Y.")
    only_ends = len(cues) > 1 or (len(rows) == 1 and len(rows[0]) == size)
    return GivenRuns(cues, np.array(whole).reshape(len(whole), size), slice(0, size), only_ends)


def _lengths(stored: StoredSet) -> list[int]:
    inputs, outputs = stored.shape
    return [inputs, outputs, inputs + outputs] if stored.pairs else [inputs]


def _wrong_length(what: str, length: int, stored: StoredSet) -> ValueError:
    needed = "{} for X, {} for Y, or {} for both".format(*_lengths(stored)) if stored.pairs else stored.shape[0]
    return ValueError(f"{what} has {counted(length, 'value')}, but this net needs {needed}. Give one for each unit.")


def _cues(values: Array, stored: StoredSet) -> Floats:
    lengths, (inputs, _) = _lengths(stored), stored.shape
    several = values.ndim > 1 and values[0].size in lengths
    rows = values.reshape(len(values) if several else 1, -1)
    if rows.shape[1] not in lengths:
        raise _wrong_length("The cue", rows.shape[1], stored)
    cues = np.zeros((len(rows), lengths[-1]))
    start = inputs if rows.shape[1] not in (inputs, lengths[-1]) else 0
    cues[:, start : start + rows.shape[1]] = in_coding(rows, "bipolar", "cue")
    return cues


def _rows(states: Any, stored: StoredSet) -> list[Floats]:
    """One state or a list of them, each flat, a column, a grid, or a pair of layers."""
    lengths, array = _lengths(stored), as_numbers(states)
    if array is not None and array.size in lengths and (array.ndim < 2 or array[0].size not in lengths):
        return [array.ravel()]
    if array is None and isinstance(states, list | tuple):
        parts = [each if as_numbers(each) is None and isinstance(each, list | tuple) else [each] for each in states]
        rows = [np.concatenate([given_numbers(side, "states").ravel() for side in each]) for each in parts]
    else:
        array = np.atleast_2d(given_numbers(states, "states"))
        rows = list(array.reshape(len(array), -1))
    for number, row in enumerate(rows, 1):
        if len(row) not in lengths:
            raise _wrong_length(f"State {number}", len(row), stored)
    return rows


def _by_layers(cue: Floats, rows: list[Floats], stored: StoredSet) -> list[Floats]:
    """A row with one layer leaves the other as it was. Layers of one size take turns."""
    (inputs, outputs), whole, state = stored.shape, [], cue
    is_y = bool(rows) and np.array_equal(rows[0], cue[:inputs])
    for row in rows:
        is_y = not is_y if inputs == outputs else len(row) == outputs
        state = state.copy()
        state[slice(None) if len(row) == len(cue) else slice(inputs, None) if is_y else slice(inputs)] = row
        whole.append(state)
    return whole
