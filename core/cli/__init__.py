"""attractor-lab-cli: the models and their analysis, with no display."""

import argparse
import atexit
import gc
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from typing import NoReturn

from attractorlab.core import __version__
from attractorlab.core.cli.streams import portable_streams
from attractorlab.core.threads import ONE_ACCELERATE_THREAD, limit_threads

_COMMANDS_BY_MODULE = {
    "solving": ("solve",),
    "checking": ("check",),
    "nets": ("recall", "stability", "census", "convert"),
    "tours": ("tour",),
    "experiments": ("experiment",),
    "labs": ("lab",),
}
"""Each has ``add_commands(commands)``, whose parsers set ``run`` to a function of the parsed arguments."""

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_EXAMPLES = """examples:
  attractor-lab-cli solve week-3.txt --output week-3.pdf
  attractor-lab-cli check hopfield.py
  attractor-lab-cli recall digits.txt --cues noisy.txt --schedule sequential --tie on
  attractor-lab-cli stability animals.csv --shape 9x14 --rule pseudo-inverse
  attractor-lab-cli census small.alab --output attractors.xlsx
  attractor-lab-cli convert pictures/ patterns.csv --resize 32x32

Results go to standard output, and progress to standard error. Units and patterns are numbered from 1."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see --help)\n")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command that ``arguments`` give, or else the process's own, and return its exit status."""
    limit_threads(ONE_ACCELERATE_THREAD)  # before the commands' modules load NumPy
    words = sys.argv[1:] if arguments is None else arguments
    if arguments is None:  # the process is ours, and looking for garbage among its imports would take a tenth of it
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    try:
        with portable_streams():
            return _run(build_parser(*words[:1]).parse_args(words))
    except BrokenPipeError:  # the reader, such as head, has what it wants
        return 0
    except KeyboardInterrupt:
        return 130


def build_parser(command: str = "") -> argparse.ArgumentParser:
    """The parser of every command. Given a known ``command``, it loads only the module that has that one."""
    parser = _Parser(
        prog="attractor-lab-cli",
        description=__doc__,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"Attractor Lab {__version__}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    needed = [name for name, its_commands in _COMMANDS_BY_MODULE.items() if command in its_commands]
    for name in needed or _COMMANDS_BY_MODULE:
        import_module(f"{__name__}.{name}").add_commands(commands)
    return parser


def _run(parsed: argparse.Namespace) -> int:
    from attractorlab.core.cli.output import explained, showing_progress
    from attractorlab.core.cli.output_file import table_sent_to

    try:
        with (
            table_sent_to(vars(parsed).get("table_file"), parsed),
            nullcontext() if "shows_its_own_progress" in parsed else showing_progress(),
        ):
            status: int | None = parsed.run(parsed)
    except BrokenPipeError:
        raise
    except (ValueError, OSError, MemoryError) as error:
        print(f"attractor-lab-cli: error: {explained(error)}", file=sys.stderr)
        return 1
    return status or 0
