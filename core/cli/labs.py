"""The lab commands: list, show, check, key and grade. Each imports the engine only when it runs."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attractorlab.core.wording import counted, in_points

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

    key = actions.add_parser("key", help="print the right answers for one student id")
    key.add_argument("lab", metavar="FILE", help=_LAB_HELP)
    key.add_argument("student", metavar="ID", help="as the student types it")
    key.set_defaults(run=_key)

    _add_grade(actions.add_parser("grade", help="mark hand-ins afresh, and print a row for each or fill a gradebook"))


def _add_grade(grade: argparse.ArgumentParser) -> None:
    add = grade.add_argument
    add("sources", metavar="HAND-INS", nargs="+", type=Path, help="a folder, or a zip from Moodle or Canvas")
    add("--lab", metavar="FILE", help=f"{_LAB_HELP} (default: the built-in lab that most of them name)")
    add("--marks", metavar="FILE", type=Path, help="the marking window's points (default: LAB.marks beside HAND-INS)")
    add("--output", metavar="FILE", type=Path, help="write the table or the gradebook here, and not to the console")
    add("--format", choices=("csv", "json"), default="csv", help="of the table (default: csv)")
    add("--feedback", metavar="FOLDER", type=Path, help="write a page for each student into this folder, or .zip")
    add("--figures", metavar="FOLDER", type=Path, help="write the students' figures into this folder")
    add = grade.add_argument_group("back to the course system").add_argument
    add("--gradebook", metavar="FILE", type=Path, help="its CSV export, to be written back with one column filled")
    add("--column", metavar="NAME", help="the column to fill (default: Grade, as in Moodle's grading worksheet)")
    add("--scale", action="store_true", help="scale the totals, so that full marks are the column's maximum")
    add("--unmarked-as-zero", action="store_true", help="give a mark even to those whose essays are not marked yet")
    grade.set_defaults(run=_grade)


def _lab(name: str) -> "Lab":
    from attractorlab.core.labs.reading import built_in_labs, built_in_lesson, read_lab

    built_in = built_in_labs() | {"lesson": built_in_lesson()}
    return built_in[name] if not Path(name).is_file() and name in built_in else read_lab(name)


def _summary(lab: "Lab") -> str:
    return f"{lab.title} ({counted(lab.minutes, 'minute')}, {counted(len(lab.tasks), 'task')}, {in_points(lab.worth)})"


def _list(arguments: argparse.Namespace) -> None:
    from attractorlab.core.labs.reading import built_in_labs

    labs = built_in_labs()
    for name, lab in labs.items():
        print(f"{name:<{max(map(len, labs))}}  {_summary(lab)}")


def _show(arguments: argparse.Namespace) -> None:
    print(_lab(arguments.lab).source, end="")


def _check(arguments: argparse.Namespace) -> None:
    from attractorlab.core.files.readers.errors import naming
    from attractorlab.core.labs.trial import TRIAL_IDS, try_out

    lab = _lab(arguments.lab)
    with naming(Path(arguments.lab).name):
        try_out(lab)
    print(f"{lab.id}: {_summary(lab)}. No fault was found in {TRIAL_IDS} variants.")


def _key(arguments: argparse.Namespace) -> None:
    from attractorlab.core.labs.key import answer_key
    from attractorlab.core.labs.variants import Variant

    lab = _lab(arguments.lab)
    if lab.is_lesson:
        raise ValueError(f"“{lab.title}” is a lesson, which has no answers.")
    print(answer_key(Variant(lab, arguments.student)))


def _grade(arguments: argparse.Namespace) -> None:
    from attractorlab.core.cli.grading import grade

    grade(arguments, _lab(arguments.lab) if arguments.lab else None)
