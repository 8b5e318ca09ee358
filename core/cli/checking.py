"""The command that checks a user's own program, or its results."""

import argparse
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from attractorlab.core.checking.conventions import CODINGS, MODELS_CHECKED, PARTS, SECONDS_A_CALL, SECTIONS
from attractorlab.core.cli.output import explained, showing_progress
from attractorlab.core.cli.text_input import read_text
from attractorlab.core.files.readers.errors import naming

if TYPE_CHECKING:
    from attractorlab.core.checking.report import CheckReport

FAULTS_FOUND = 3
"""The exit status. 1 is bad input, and 2 a wrong option."""
_EXAMPLES = """examples:
  attractor-lab-cli check hopfield.py
  attractor-lab-cli check nets.py --class Net --recall run --watch
  attractor-lab-cli check results.txt
  attractor-lab-cli check --patterns letters.csv --weights W.npy

A Python file is run, in a separate process. The exit status is 0 if no fault is found, and 3 if one is."""


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    text = "find the conventions or the faults of your own program, or of its results"
    parser = commands.add_parser(
        "check", help=text, description=text, epilog=_EXAMPLES, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.set_defaults(run=check, shows_its_own_progress=True)
    parser.add_argument("file", type=Path, nargs="?", help="a .py file, results as text, or - for standard input")
    parser.add_argument("--model", choices=MODELS_CHECKED, help="(default: found out)")
    parser.add_argument("--coding", choices=CODINGS, help="(default: found out)")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="of the output (default: text)")
    parser.add_argument("--watch", action="store_true", help="check again whenever the file is saved, until Ctrl+C")
    code = parser.add_argument_group("for a Python file, whose parts are otherwise found by their names")
    code.add_argument("--class", dest="cls", metavar="NAME", help="the class whose methods are checked")
    for part in PARTS:
        code.add_argument(f"--{part}", metavar="NAME", help='a function or a method, or "" to leave it out')
    text = f"after which a call counts as endless (default: {SECONDS_A_CALL:g})"
    code.add_argument("--seconds", type=float, default=SECONDS_A_CALL, help=text)
    results = parser.add_argument_group("for results in files of their own")
    for name in SECTIONS:
        results.add_argument(f"--{name}", type=Path, metavar="FILE", help=f"your program's {name}")


def check(arguments: argparse.Namespace) -> int:
    path: Path | None = arguments.file
    is_code = path is not None and path.suffix.lower() in (".py", ".pyw", ".ipynb")
    given = [name for name in (SECTIONS if is_code else ("cls", *PARTS)) if getattr(arguments, name) is not None]
    if given:
        option = given[0].replace("cls", "class")
        raise ValueError(f"--{option} is for {'results' if is_code else 'a Python file'}. Leave it out.")
    judge = _check_code if is_code else _check_results
    if not arguments.watch:
        with showing_progress():
            report = judge(arguments)
        return _print(report, arguments.format)
    if path is None or not path.is_file():
        raise ValueError("--watch needs a file to watch.")
    from attractorlab.core.checking.outline import saved_state

    while True:
        state = saved_state(path)
        try:
            _print(judge(arguments), arguments.format)
        except ValueError as error:
            _note(explained(error))
        _note(f"Waiting for {path.name} to be saved. Ctrl+C stops.")
        while saved_state(path) in (state, None):
            time.sleep(0.2)


def _note(text: str) -> None:
    print(f"attractor-lab-cli: {text}", file=sys.stderr, flush=True)


def _check_code(arguments: argparse.Namespace) -> "CheckReport":
    from attractorlab.core.checking.isolation import check_file
    from attractorlab.core.checking.outline import outline_of

    outline = outline_of(arguments.file)
    chosen = outline.choice(arguments.cls, {part: getattr(arguments, part) for part in PARTS})
    if not str(chosen):
        raise ValueError(f"No name in {arguments.file.name} tells what it does. Give --train, --recall or --energy.")
    _note(f"Checking {chosen}.")
    return check_file(arguments.file, chosen, arguments.model, arguments.coding, arguments.seconds)


def _check_results(arguments: argparse.Namespace) -> "CheckReport":
    from attractorlab.core.checking.pasted import MOST_CHARACTERS, read_results, read_section
    from attractorlab.core.checking.results import check_results

    results: dict[str, Any] = {}
    if path := arguments.file:
        with naming(path.name):
            results = read_results(read_text(path, MOST_CHARACTERS))
    for name in SECTIONS:
        if own := getattr(arguments, name):
            results |= read_section(name, own)
    if "patterns" not in results:
        raise ValueError("There are no patterns. Give a Python file, results with a line “patterns:”, or --patterns.")
    options = {name: value for name in ("model", "coding") if (value := getattr(arguments, name))}
    return check_results(**results | options)


def _print(report: "CheckReport", form: str) -> int:
    if form == "json":
        names = ("part", "message", "mistake", "patterns", "targets", "cue", "line", "step")
        faults = [{name: getattr(fault, name) for name in names} for fault in report.faults]
        conventions = dict(report.conventions)
        if isinstance(order := conventions.get("schedule"), tuple):
            conventions["schedule"] = [unit + 1 for unit in order]
        found = {"model": report.model, "conventions": conventions, "faults": faults, "remarks": report.remarks}
        data = msgspec.json.encode(found, enc_hook=lambda value: value.tolist()) + b"\n"
    else:
        data = report.text().encode()
    sys.stdout.buffer.write(data)
    return 0 if report.right else FAULTS_FOUND
