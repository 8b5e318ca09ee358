"""The options of an import as they are written in Python and on the command line."""

import re
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from attractorlab.core.files.import_preview import ImportRequest
from attractorlab.core.files.readers.options import SEPARATORS, ReadOptions, Roles
from attractorlab.core.scene.scene import Scene

DECIMALS = {".": "point", ",": "comma"}
_COMMANDS = {"patterns": "stability {}", "weights": "convert {} weights.npy --weights", "cities": "tour {}"}
_ROLE = re.compile(r" *(last|[0-9]{1,9})(?:[-–]([0-9]{1,9}))? *= *(\w+) *")
_FOR_CUES = ("cue", "spare")
_SAVED_NET = "net.alab"


def place_text(place: int | range) -> str:
    """Such as 3 or 5-7."""
    return f"{place[0]}-{place[-1]}" if isinstance(place, range) else str(place)


def parse_roles(text: str) -> Roles:
    """Read ``1=label,10-11=target``. ``last`` is the last row or column."""
    roles: dict[int | range, str] = {}
    for part in text.split(","):
        found = _ROLE.fullmatch(part)
        if not found or (found[2] and (found[1] == "last" or int(found[2]) < int(found[1]))):
            raise ValueError(f"Roles are written as 1=label,5-7=skip,last=target, not as {part!r:.30}.")
        first = -1 if found[1] == "last" else int(found[1])
        roles[range(first, int(found[2]) + 1) if found[2] else first] = found[3].lower()
    return roles


def option_name(argument: str) -> str:
    """The command line's name for an argument of ``read_patterns``."""
    return "--cut" if argument == "threshold" else f"--{argument.replace('_', '-')}"


def option_value(argument: str, value: Any) -> str:
    """A value as the command line takes it."""
    if argument in ("rows", "columns"):
        return ",".join(f"{'last' if place == -1 else place_text(place)}={role}" for place, role in value.items())
    if argument in ("separator", "decimal"):
        return (SEPARATORS if argument == "separator" else DECIMALS)[value]
    return "x".join(map(str, value)) if isinstance(value, tuple) else _shell_word(str(value))


def _shell_word(text: str) -> str:
    """Double quotes serve in every shell, but only single ones keep $ and its kin from a POSIX shell."""
    if re.fullmatch(r"[\w./:+-]+", text):
        return text
    return "'" + text.replace("'", "'\\''") + "'" if re.search(r'["$`!]|\\$', text) else f'"{text}"'


def _given(options: ReadOptions) -> dict[str, Any]:
    values = {each.name: getattr(options, each.name) for each in fields(options)}
    return {name: value for name, value in values.items() if value != getattr(ReadOptions(), name)}


def python_call(paths: Sequence[Path], options: ReadOptions, request: ImportRequest) -> str:
    """A program that reads these files with these options, for the use that is requested."""
    source = repr(str(paths[0]) if len(paths) == 1 else [str(path) for path in paths])
    keywords = [f"{name}={value!r}" for name, value in _given(options).items()]
    if request.use == "cue":
        keywords += [f"zero={request.zero!r}"] if request.zero else []
        return (
            "from attractorlab.core import read_cues, read_workspace\n\n"
            f"net = read_workspace({_SAVED_NET!r}).net()\ncues = read_cues({', '.join([source, 'net', *keywords])})\n"
        )
    function = f"read_{request.purpose}"
    call = f"{request.purpose} = {function}({', '.join([source, *keywords])})"
    return f"from attractorlab.core import {function}\n\n{call}\n"


def _setting_option(setting: tuple[str, object]) -> str:
    name, value = setting[0].replace("_", "-"), setting[1]
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"--{name}={_shell_word(' '.join(map(str, value)) if isinstance(value, tuple) else str(value))}"


def python_remark(use: str) -> str:
    """What the user must know before running the program, if anything."""
    return f"Save your work as {_SAVED_NET} first." if use == "cue" else ""


def command_remark(use: str) -> str:
    """What the user must know before running the command, if anything."""
    if use in _FOR_CUES:
        return f"Save your work as {_SAVED_NET} first. It runs every cue in the file."
    return "It stores this file's patterns alone." if use == "add" else ""


def command_line(path: Path, options: ReadOptions, request: ImportRequest, scene: Scene) -> str:
    """A command that reads the file in the same way, for the net of the ``scene`` that the import gives."""
    command, given, net = _COMMANDS[request.purpose], _given(options), list[str]()
    if request.use in _FOR_CUES:
        command, given = f"recall {_SAVED_NET} --cues {{}}", given | ({"zero": request.zero} if request.zero else {})
    elif request.use != "cities":
        # Without --model, a file of pairs would get a heteroassociator.
        is_default = scene.model == "hopfield" and all(len(memory.sides) == 1 for memory in scene.shelf)
        settings = {name: scene.values[name] for name in scene.settings if scene.values.get(name) is not None}
        if request.use == "replace":  # the coding follows from the file
            settings.pop("coding", None)
        net = [*([] if is_default else [f"--model {scene.model}"]), *map(_setting_option, settings.items())]
    words = ["attractor-lab-cli", command.format(_shell_word(str(path))), *net]
    for name, value in given.items():
        if isinstance(value, bool):
            words.append(option_name(name if value else f"no_{name}"))
        else:
            text = option_value(name, value)
            words.append(f"{option_name(name)}{'=' if text.startswith('-') else ' '}{text}")
    return " ".join(words)
