"""The lab commands: list, check and grade. Each imports the engine only when it runs."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attractorlab.core.cli.output import add_format, print_table
from attractorlab.core.wording import counted, number

if TYPE_CHECKING:
    from attractorlab.core.labs.lab import Lab

_LAB_HELP = "a lab's .toml file, or the id of a built-in lab"


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    about = "List, check and grade lab exercises."
    actions = commands.add_parser("lab", help="list, check and grade lab exercises", description=about).add_subparsers(
        title="commands", required=True, metavar="COMMAND"
    )
    actions.add_parser("list", help="print a line for each built-in lab").set_defaults(run=_list)

    show = actions.add_parser("show", help="print a built-in lab's file, to start your own from")
    show.add_argument("lab", metavar="ID", help="as lab list prints it, or lesson for the guided lesson")
    show.set_defaults(run=_show)

    check = actions.add_parser("check", help="validate a lab file, and name the line at fault")
    check.add_argument("lab", metavar="FILE", help=_LAB_HELP)
    check.set_defaults(run=_check)

    grade = actions.add_parser("grade", help="mark every hand-in in a folder afresh, and print a row for each")
    grade.add_argument("folder", metavar="FOLDER", type=Path, help="of hand-ins, which may lie in folders within it")
    grade.add_argument("--lab", metavar="FILE", help=f"{_LAB_HELP} (default: the built-in lab that most of them name)")
    grade.add_argument("--figures", metavar="FOLDER", type=Path, help="write the students' figures into this folder")
    add_format(grade)
    grade.set_defaults(run=_grade)


def _lab(name: str) -> "Lab":
    from attractorlab.core.labs.reading import built_in_labs, built_in_lesson, read_lab

    built_in = built_in_labs() | {"lesson": built_in_lesson()}
    return built_in[name] if not Path(name).is_file() and name in built_in else read_lab(name)


def _summary(lab: "Lab") -> str:
    return f"{lab.title} ({lab.minutes} minutes, {counted(len(lab.tasks), 'task')}, {number(lab.worth)} points)"


def _say(text: str) -> None:
    """As UTF-8, whatever the console's code page."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())


def _list(arguments: argparse.Namespace) -> None:
    from attractorlab.core.labs.reading import built_in_labs

    labs = built_in_labs()
    _say("".join(f"{name:<{max(map(len, labs))}}  {_summary(lab)}\n" for name, lab in labs.items()))


def _show(arguments: argparse.Namespace) -> None:
    _say(_lab(arguments.lab).source)


def _check(arguments: argparse.Namespace) -> None:
    from attractorlab.core.files.readers.errors import naming
    from attractorlab.core.labs.trial import TRIAL_IDS, try_out

    lab = _lab(arguments.lab)
    with naming(Path(arguments.lab).name):
        try_out(lab)
    _say(f"{lab.id}: {_summary(lab)}. No fault was found in {TRIAL_IDS} variants.\n")


def _grade(arguments: argparse.Namespace) -> None:
    from attractorlab.core.labs.grading import grade_folder, grade_table

    lab, grades = grade_folder(arguments.folder, arguments.lab and _lab(arguments.lab), arguments.figures)
    print_table(arguments.format, *grade_table(lab, grades))
    if (figures := sum(sum(grade.figures.values()) for grade in grades)) and not arguments.figures:
        print(f"The hand-ins hold {counted(figures, 'figure')}. Give --figures FOLDER to see them.", file=sys.stderr)
