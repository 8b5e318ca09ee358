"""The command that writes a worked solution."""

import argparse
import sys
from pathlib import Path
from typing import Any

from attractorlab.core.cli.output import add_format, print_table
from attractorlab.core.cli.output_file import TABLE_SUFFIXES, check_output, table_sent_to
from attractorlab.core.cli.text_input import read_text
from attractorlab.core.exercises.exercise import read_exercise
from attractorlab.core.exercises.tokens import MOST_CHARACTERS
from attractorlab.core.files.readers.errors import naming
from attractorlab.core.files.workspace import is_workspace, read_workspace
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene
from attractorlab.core.typesetting.worked_solution import WorkedSolution
from attractorlab.core.views.cue_table import HEADER, derivation_of, run_all_cues
from attractorlab.core.wording import listed


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    text = "write the worked solution of a textbook problem, or of a workspace"
    parser = commands.add_parser(
        "solve", help=text, description=text, epilog="example: attractor-lab-cli solve week-3.txt --output week-3.pdf"
    )
    parser.set_defaults(run=solve)
    parser.add_argument("file", type=Path, help="the problem as text, a workspace, or - for standard input")
    text = f"ends in .pdf, .html, .tex or .txt, or with --table in {listed(TABLE_SUFFIXES, 'or')} (default: print)"
    parser.add_argument("--output", type=Path, metavar="FILE", help=text)
    parser.add_argument("--force", action="store_true", help="replace the output if it exists")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--question", action="store_true", help="write the question without its answer")
    instead.add_argument("--table", action="store_true", help="give only a table, with a row for each cue")
    add_format(parser, output=False)


def solve(arguments: argparse.Namespace) -> None:
    output: Path | None = arguments.output
    if arguments.table:
        with table_sent_to(output, arguments):
            scene = _scene(arguments.file)
            print_table(arguments.format, HEADER, (result.row for result in run_all_cues(scene, build_net(scene))))
        return
    if output:
        check_output(output, arguments)
    scene = _scene(arguments.file)
    document = WorkedSolution(derivation_of(scene, build_net(scene)), answered=not arguments.question)
    if output:
        document.save(output)
    else:
        sys.stdout.buffer.write(document.text().encode())


def _scene(path: Path) -> Scene:
    if is_workspace(path):
        return read_workspace(path).scene
    with naming(path.name):
        exercise = read_exercise(read_text(path, MOST_CHARACTERS))
    for remark in exercise.remarks:
        print(f"attractor-lab-cli: note: {remark}", file=sys.stderr)
    return exercise.scene
