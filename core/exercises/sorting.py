"""Which of a statement's vectors are stored, which are targets, and which are cues."""

import re

from attractorlab.core.exercises.statement import StatedVector, Statement
from attractorlab.core.exercises.tokens import LineError
from attractorlab.core.wording import counted, number


def sorted_out(statement: Statement, *, wants_pairs: bool) -> tuple[list[StatedVector], list[StatedVector]]:
    """The stored vectors, with their partners if they are pairs, and the cues. Each side has one length."""

    def having(*roles: str) -> list[StatedVector]:
        return [each for each in statement.entries if each.role in roles]

    # A vector that is asked about is a cue, unless there is nothing else to store.
    alone = not (statement.weights or having("pattern", "unmarked", "input"))
    for entry in having("question"):
        entry.role = "pattern" if alone else "cue"
    stored, cues = having("pattern", "unmarked", "input"), having("cue")
    if having("target"):
        _pair([each for each in stored if each.partner is None], having("target"))
    elif statement.weights and not having("cue", "input"):  # given weights need no patterns, but something to run from
        stored, cues = having("pattern"), having("unmarked")
    elif statement.weights or having("pattern", "unmarked"):  # then "input" is the word for a cue
        stored, cues = having("pattern", "unmarked"), having("input", "cue")
    if not any(each.partner for each in stored):
        stored = _paired_by_name(stored, wants_pairs=wants_pairs)
    partners = [each.partner for each in stored if each.partner]
    if partners and (single := next((each for each in stored if each.partner is None), None)):
        raise LineError(
            single.line, "this vector has no target, as the others do. Give it one, or write cue: before it."
        )
    for side in (stored, partners):
        _require_one_length(side)
    return stored, cues


def _pair(inputs: list[StatedVector], targets: list[StatedVector]) -> None:
    if len(inputs) != len(targets):
        counts = f"{counted(len(inputs), 'input')} and {counted(len(targets), 'target')}"
        raise LineError(targets[-1].line, f"there are {counts}. Give one target for each input.")
    for entry, target in zip(inputs, targets, strict=True):
        entry.partner = target


def _paired_by_name(entries: list[StatedVector], *, wants_pairs: bool) -> list[StatedVector]:
    """Such as s(1), t(1), s(2), t(2). Other letters than t make pairs only if nothing else could be meant."""
    families: dict[str, list[tuple[str, StatedVector]]] = {}
    for entry in entries:
        stem = re.split(r"[\d(_^ ₀-₉¹²³⁴-⁹]", entry.name, maxsplit=1)[0]
        families.setdefault(stem, []).append((entry.name.removeprefix(stem), entry))
    if len(families) != 2 or "" in families:
        return entries
    (_, firsts), (letter, seconds) = families.items()
    differ = len(firsts[0][1].values) != len(seconds[0][1].values)
    same_indices = [index for index, _ in firsts] == [index for index, _ in seconds]
    if not (same_indices and (letter == "t" or wants_pairs or differ)):
        return entries
    inputs = [entry for _, entry in firsts]
    _pair(inputs, [entry for _, entry in seconds])
    if len(inputs) > 1 and len({entry.name for entry in inputs}) == 1:  # a table's heading, repeated in each row
        for entry in inputs:
            entry.name = ""
    return inputs


def _require_one_length(entries: list[StatedVector]) -> None:
    lengths = [len(each.values) for each in entries]
    if len(set(lengths)) > 1:
        usual = max(dict.fromkeys(lengths), key=lengths.count)
        odd = next(each for each in entries if len(each.values) != usual)
        model = entries[lengths.index(usual)]
        raise LineError(
            odd.line,
            f"the vector {_shown(odd)} has {counted(len(odd.values), 'value')}, but {_shown(model)} on line "
            f"{model.line} has {usual:,}. Give them all one length, or write a pair as input → target.",
        )


def _shown(entry: StatedVector) -> str:
    first = ", ".join(map(number, entry.values[:8].tolist()))
    return f"({first}, …)" if len(entry.values) > 8 else f"({first})"
