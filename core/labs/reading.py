"""Reads a lab file, and names the line of whatever is wrong with it."""

import os
import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from attractorlab.core.edits.spec import RUN_KEYS, SceneSpec, example_keys, examples, gathered, scene_of
from attractorlab.core.files.readers.errors import naming
from attractorlab.core.files.readers.text import decode
from attractorlab.core.labs.lab import VERSION, AnswerChoice, Condition, Draw, Exercise, Lab, LabFile, Recipe
from attractorlab.core.labs.lines import Fault, Place, at, did_you_mean, naming_lines
from attractorlab.core.labs.small_files import read_small
from attractorlab.core.labs.soundness import require_known, require_sound_tasks
from attractorlab.core.wording import listed

_MOST_BYTES = 2**19
_Struct = TypeVar("_Struct")
_RECIPE_KEYS = {"like", "draw", "ticked", "require"}
_TYPE_NAMES = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}


def read_lab(path: str | os.PathLike[str]) -> Lab:
    """Read a lab or a lesson. Raises a ValueError that names the file, and the line of any fault."""
    with naming(Path(path).name):
        return parse_lab(decode(read_small(Path(path), _MOST_BYTES)))


@cache
def built_in_labs() -> dict[str, Lab]:
    """By id, in the order of a course."""
    entries = sorted((files("attractorlab.resources") / "labs").iterdir(), key=lambda entry: entry.name)
    labs = [parse_lab(entry.read_text("utf-8")) for entry in entries if entry.name.endswith(".toml")]
    return {lab.id: lab for lab in labs}


@cache
def built_in_lesson() -> Lab:
    """The walk through the whole subject."""
    return parse_lab((files("attractorlab.resources") / "lesson.toml").read_text("utf-8"))


def parse_lab(text: str) -> Lab:
    """Read the text of a lab or a lesson. Raises a ValueError that names the line of any fault."""
    source = re.sub(r"\r*\n|\r", "\n", text.removeprefix("\ufeff"))
    data = _toml(source)
    with naming_lines(source):
        if "format" not in data:
            raise Fault(f"It is not a lab, for a lab begins with format = {VERSION}.", ())
        if isinstance(data["format"], int) and not 1 <= data["format"] <= VERSION:
            cause = f"This Attractor Lab reads labs of format 1 to {VERSION}, not {data['format']!r:.20}."
            raise Fault(f"{cause} Update Attractor Lab, or correct the number.", ("format",))
        lab, scenes = _converted(data, LabFile), dict[str, Recipe]()
        for name, keys in lab.scenes.items():
            with at("scenes", name):
                scenes[name] = _recipe(_with_example(keys) if lab.tasks[0].kind == "show" else keys, scenes)
        require_sound_tasks(lab)
    return Lab(
        lab.id,
        lab.title,
        lab.minutes,
        lab.about,
        scenes,
        tuple(lab.tasks),
        source,
        lab.rich,
    )


def _toml(source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(source)
    except RecursionError:
        raise ValueError("Its lists are nested too deeply to be a lab.") from None
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        lines, found = source.rstrip("\n").split("\n"), re.search(r"line (\d+)", where)
        line = min(int(found[1]), len(lines)) if found else len(lines)
        odd = re.search("[“”‘’−–\u00a0]", lines[line - 1])
        remedy = (
            f" Outside quotes, type the {unicodedata.name(odd[0]).lower()} again in a plain text editor." if odd else ""
        )
        raise ValueError(f"Line {line}: this is not valid TOML. {cause}.{remedy}") from error


def _converted(data: object, form: type[_Struct]) -> _Struct:
    """With msgspec's complaint put in a lecturer's words."""
    try:
        return msgspec.convert(data, form)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        place: Place = tuple(key or int(index) for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path))
        if unknown := re.search(r"unknown field `(.*)`", cause):
            forms = (LabFile, Exercise, Condition, AnswerChoice, Draw, Recipe, SceneSpec)
            keys = {key for each in forms for key in (*each.__struct_encode_fields__, *RUN_KEYS)} - {unknown[1]}
            message = f"The key {unknown[1]!r:.60} does not belong here.{did_you_mean(unknown[1], keys)}"
            raise Fault(message, (*place, unknown[1])) from error
        if missing := re.search(r"missing required field `(.*)`", cause):
            raise Fault(f"The key {missing[1]!r} is missing from what starts here.", place) from error
        key = next((key for key in reversed(place) if isinstance(key, str)), "")
        cause = re.sub(r"`([\w |]+)`", lambda found: _type_words(found[1]), cause.replace(" enum value", " value"))
        cause = re.sub(r"matching regex.*", "made of up to 60 letters, digits and hyphens", cause)
        raise Fault(f"{key}: {cause}.", place) from error


def _type_words(types: str) -> str:
    return listed((_TYPE_NAMES.get(name, name) for name in types.split(" | ") if name != "null"), "or")


def _with_example(keys: dict[str, Any]) -> dict[str, Any]:
    """A lesson's scene may start from an example. A lab's may not, for its marks must outlast any change to those."""
    if (name := keys.get("example")) is None:
        return keys
    if not isinstance(name, str) or name not in example_keys():
        raise Fault(f"There is no example called {name!r:.60}.{did_you_mean(str(name), example_keys())}", ("example",))
    example = example_keys()[name]
    if example.get("noise"):  # the very cue of the example, and not one drawn afresh
        example = example | {"cue": scene_of(examples()[name]).cues[0].tolist(), "noise": 0}
    return example | {key: value for key, value in keys.items() if key != "example"}


def _recipe(keys: dict[str, Any], earlier: dict[str, Recipe]) -> Recipe:
    sketch = {key: value for key, value in keys.items() if key not in _RECIPE_KEYS}
    _converted(gathered(sketch), SceneSpec)
    recipe = _converted({**{key: keys[key] for key in keys.keys() & _RECIPE_KEYS}, "sketch": sketch}, Recipe)
    if recipe.like is not None and recipe.like not in earlier:
        raise Fault(
            f"No scene above this one is called {recipe.like!r}.{did_you_mean(recipe.like, earlier)}", ("like",)
        )
    for index, condition in enumerate(recipe.require):
        with at("require", index):
            require_known(condition)
    return recipe
