"""Tables on standard output, and progress and errors on standard error."""

import argparse
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from attractorlab.core.cli.output_file import TABLE_SUFFIXES
from attractorlab.core.files.import_commands import option_name, option_value
from attractorlab.core.files.readers import Ambiguous
from attractorlab.core.files.writers import table_csv
from attractorlab.core.progress import Task
from attractorlab.core.wording import listed

_SECONDS_BETWEEN_REPORTS = 1.0


def add_format(parser: argparse.ArgumentParser, *, output: bool = True) -> None:
    """Add the options of a command that calls ``print_table``. One that has its own --output leaves ``output`` off."""
    parser.add_argument("--format", choices=("csv", "json"), default="csv", help="of what is printed (default: csv)")
    if output:
        text = f"write the table to a file, whose name ends in {listed(TABLE_SUFFIXES, 'or')}"
        parser.add_argument("--output", dest="table_file", type=Path, metavar="FILE", help=text)
        parser.add_argument("--force", action="store_true", help="replace the output if it exists")


def print_table(form: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table, which --output may send on to a file. Except in JSON, a state is its values in brackets."""
    if form == "json":
        data = (
            msgspec.json.encode(
                [dict(zip(header, row, strict=True)) for row in rows], enc_hook=lambda value: value.tolist()
            )
            + b"\n"
        )
    elif form == "xlsx":
        from attractorlab.core.files.workbook import table_xlsx  # its library is slow to import

        data = table_xlsx(header, map(_cells, rows))
    else:
        data = table_csv(header, map(_cells, rows)).encode()
    sys.stdout.buffer.write(data)


def _cells(row: Sequence[object]) -> list[object]:
    return [_cell(value) for value in row]


def _cell(value: object) -> object:
    if isinstance(value, list):  # in brackets, or a spreadsheet would read a leading minus sign as a formula
        whole = set(map(type, value)) == {int}
        return "[" + " ".join(map(str, value if whole else _cells(value))) + "]"
    return (
        int(value)
        if isinstance(value, bool) or (isinstance(value, float) and value.is_integer() and abs(value) < 1e15)
        else value
    )


def print_account(path: Path, account: Sequence[str]) -> None:
    """Say on standard error which parts of a file were not read as data."""
    for sentence in account:
        print(f"attractor-lab-cli: note: {path.name}: {sentence}", file=sys.stderr)


def explained(error: Exception) -> str:
    """One line, in which a reader's question names the option that answers it."""
    if isinstance(error, Ambiguous):
        values = [option_value(error.argument, choice) for choice in error.choices[:4]]
        examples = f", such as {' or '.join(values)}" if values else ""
        return f"{error.cause}. Give {option_name(error.argument)}{examples}."
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return " ".join(str(error).split()) or "There is not enough memory for this."


@contextmanager
def showing_progress() -> Iterator[None]:
    task, finished = Task(), threading.Event()

    def tell() -> None:
        while not finished.wait(_SECONDS_BETWEEN_REPORTS):
            print(f"{task.doing or 'Working'}" + ("" if task.share is None else f": {task.share:.0%}"), file=sys.stderr)

    teller = threading.Thread(target=tell)
    teller.start()
    try:
        with task.active():
            yield
    finally:
        finished.set()
        task.cancel()
        teller.join()
