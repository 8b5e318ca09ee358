"""Names each curve of a figure by the settings that set it apart, and the figure by those that all share."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from attractorlab.core.experiments.experiment import Experiment
from attractorlab.core.experiments.measurements import Cell, Measurements
from attractorlab.core.experiments.on_patterns import EACH_MEMORY, MEMORY
from attractorlab.core.experiments.sources import SOURCE
from attractorlab.core.patterns.typed_setting import sweep_text
from attractorlab.core.settings.kinds import Choice, Flag, Setting
from attractorlab.core.wording import counted

_SYMBOLS = {
    "units": "n", "y_units": "m", "patterns": "P", "load": "P/n", "activity": "a", "temperature": "T", "theta": "θ",
    "beta": "β",
}  # fmt: skip
_OWN_SOURCES = {"shelf": "your patterns", "net": "your net"}
_SILENT_BY_DEFAULT = (SOURCE.name, "temperature", "diagonal")
_ALWAYS_SAID = ("activity", "units")
"""Where only some curves have them."""


def _phrase(setting: Setting, value: Any) -> str:
    name = setting.name
    if isinstance(setting, Choice):
        option = setting.options[value]
        if name == SOURCE.name:
            return _OWN_SOURCES.get(value, f"{value} patterns")
        return option if name in ("model", "rule", "schedule") else f"{name} {value}"
    if isinstance(setting, Flag):
        return name if value else f"not {name}"
    lead = f"{_SYMBOLS[name]} =" if name in _SYMBOLS else name.replace("_", " ")
    return f"{lead} {sweep_text(value) or setting.automatic}"


def phrases_of(
    table: Measurements, point: Mapping[str, Cell], axes: Collection[str], edition: str = ""
) -> dict[str, str]:
    """One curve's settings in words, by name. ``edition`` tells one set of the user's patterns from another."""
    experiment = table.experiment
    values, unsaid = {**experiment.values, **point}, {*axes, EACH_MEMORY.name}
    for pair in experiment.stand_ins.items():  # of two that say the same, at most one is given
        unsaid |= {*pair} if unsaid & {*pair} else {name for name in pair if values.get(name) is None}
    phrases = {
        name: _phrase(setting, values[name]) for name, (setting, _) in experiment.form.items() if name not in unsaid
    }
    if SOURCE.name in phrases:
        phrases[SOURCE.name] += edition
    if MEMORY in values:
        phrases[MEMORY] = f"memory {values[MEMORY]}"
    done, wanted = min(map(int, table["trials"]), default=0), experiment.trials
    if table.fingerprint and {*table.columns["trials"]} != {wanted}:  # they may go by the number of memories
        del phrases["trials"]
    else:
        phrases["trials"] = (f"{done:,} of " if done < wanted else "") + counted(wanted, "trial")
    return phrases


def _is_default(experiment: Experiment, name: str) -> bool:
    return name in experiment.form and experiment.values[name] == experiment.form[name].default


def _untouched(experiment: Experiment, name: str) -> bool:
    """Whether it is a setting that the user may never have seen."""
    if not _is_default(experiment, name):
        return False
    return experiment.form[name].setting.rare or experiment.values[name] is None or name in _SILENT_BY_DEFAULT


def _goes_without_saying(experiment: Experiment, name: str, phrases: Sequence[Mapping[str, str]]) -> bool:
    """Whether this setting is a default that follows from the model, the rule or the source, which are named."""
    if not all(name in own for own in phrases):
        return _is_default(experiment, name) and name not in _ALWAYS_SAID
    return _differs("model", phrases) and _untouched(experiment, name)


def _differs(name: str, phrases: Sequence[Mapping[str, str]]) -> bool:
    return len({own.get(name) for own in phrases}) > 1


def _editions(tables: Sequence[Measurements]) -> dict[str, str]:
    """The words that tell apart the sets of the user's patterns, by fingerprint. A single set needs none."""
    sets = dict.fromkeys(table.fingerprint for table in tables if table.fingerprint)
    return {each: f", set {place}" for place, each in enumerate(sets, 1)} if len(sets) > 1 else {}


def named(curves: Sequence[tuple[Measurements, Mapping[str, Cell]]], axes: Collection[str]) -> tuple[list[str], str]:
    """A name for each curve, and the words for what they all share.

    A curve is a table, with the values of the swept settings that pick its rows. The settings in ``axes`` are plotted,
    and so are not named.
    """
    if not curves:
        return [], ""
    tables = list(dict.fromkeys(table for table, _ in curves))
    editions = _editions(tables)
    phrases = [phrases_of(table, point, axes, editions.get(table.fingerprint, "")) for table, point in curves]
    differing = {name for name in set().union(*phrases) if _differs(name, phrases)}
    shared = [
        words for name, words in phrases[0].items() if not (name in differing or _untouched(tables[0].experiment, name))
    ]
    if len({own["trials"] for own in phrases if "trials" in own}) == 1:  # the others only leave them unsaid
        differing.discard("trials")
    names: list[str] = []
    for own, (table, point) in zip(phrases, curves, strict=True):
        label = ", ".join(
            words
            for name, words in own.items()
            if name in differing and (name in point or not _goes_without_saying(table.experiment, name, phrases))
        )
        if len(tables) > 1 and (not label or label in names):
            label = f"{label} (run {tables.index(table) + 1})".strip()
        names.append(label)
    return names, ", ".join(shared)
