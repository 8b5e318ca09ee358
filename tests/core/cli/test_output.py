"""Where the commands' output goes: to pipes, to a redirected stream on Windows, and to the file of --output."""

import codecs
import errno
import io
import json
import os
import subprocess
import sys
import warnings
from importlib.metadata import version

import pytest

import attractorlab
from attractorlab.core import cli
from attractorlab.core.cli import main, nets
from attractorlab.core.files.workbook import table_xlsx
from support import reads_spreadsheets

COMMAND = [sys.executable, "-c", "import sys; from attractorlab.core.cli import main; sys.exit(main())"]
SHAPES = '# shape: 2x2\nname,a,b,c,d\nZoë,1,1,-1,-1\n=1+1,1,-1,1,-1\n"1-2",1,-1,-1,1\n'


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shapes.csv").write_text(SHAPES, "utf-8")
    (tmp_path / "cues.csv").write_text("1,1,-1,1\n")
    (tmp_path / "cities.csv").write_text("x,y\n0,0\n0,1\n1,1\n1,0\n")
    (tmp_path / "problem.txt").write_text("Store (1, 1, 1, -1) in a Hopfield net. Test with (1, 1, 0, 0).")
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "one.csv").write_text("1,1\n-1,1\n")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def cells(workbook):
    from python_calamine import CalamineWorkbook

    # Its newer releases announce another default for merged cells, of which these files have none.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return CalamineWorkbook.from_path(workbook).get_sheet_by_index(0).to_python()


def every_command(parser, words=()):
    yield words
    for group in parser._subparsers._group_actions if parser._subparsers else ():
        for name, command in group.choices.items():
            yield from every_command(command, (*words, name))


def test_every_help_can_be_redirected_under_a_windows_code_page(monkeypatch):
    parser = cli.build_parser()
    monkeypatch.setattr(cli, "build_parser", lambda *_: parser)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    commands = list(every_command(parser))
    for words in commands:
        with pytest.raises(SystemExit, match="0"):
            main([*words, "--help"])
    printed = sys.stdout.buffer.getvalue().decode()
    assert printed.count("usage:") == len(commands) > 20
    assert "θ" in printed


def test_a_command_loads_only_its_own_module_and_a_wrong_one_is_told_of_all(capsys):
    everything = list(every_command(cli.build_parser()))
    names = [words[0] for words in everything if len(words) == 1]
    for name in names:
        assert (name,) in (loaded := set(every_command(cli.build_parser(name))))
        assert loaded < set(everything)
    with pytest.raises(SystemExit, match="2"):
        main(["recal"])
    message = capsys.readouterr().err
    assert all(name in message for name in names)


def test_the_version_is_one_number(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out.split() == ["Attractor", "Lab", attractorlab.__version__]
    assert attractorlab.__version__ == attractorlab.core.__version__ == version("attractor-lab")


def test_a_pipe_that_is_closed_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([*COMMAND, "lab", "list"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (0, b"")


class Failing(io.FileIO):
    def write(self, data):
        raise OSError(self.code, os.strerror(self.code))


@pytest.fixture
def failing(monkeypatch, tmp_path):
    with Failing(tmp_path / "stream", "w") as file:

        def make(name, code):
            file.code = code
            monkeypatch.setattr(sys, name, io.TextIOWrapper(file))

        yield make


@pytest.mark.parametrize(("code", "status"), [(errno.EINVAL, 0), (errno.ENOSPC, 1)])
def test_a_closed_pipe_as_windows_reports_it_is_no_error_but_a_full_disk_is(capsys, failing, code, status):
    failing("stdout", code)
    assert main(["lab", "list"]) == status
    assert bool(capsys.readouterr().err) == bool(status)


def test_an_invalid_argument_elsewhere_is_still_an_error(monkeypatch, capsys):
    monkeypatch.setattr(nets, "build_net", lambda scene: io.FileIO("shapes.csv").seek(-1))
    assert main(["stability", "shapes.csv"]) == 1
    assert "Invalid argument" in capsys.readouterr().err


def test_the_file_is_written_although_nobody_reads_the_notes(failing, tmp_path):
    failing("stderr", errno.EINVAL)
    assert main(["stability", "shapes.csv", "--output", "out.csv"]) == 0
    assert "Zoë" in (tmp_path / "out.csv").read_text("utf-8")


@pytest.mark.parametrize(
    "command",
    [
        "recall shapes.csv",
        "stability shapes.csv",
        "census shapes.csv",
        "tour cities.csv",
        "solve problem.txt --table",
        "experiment one-step-error --units 20 --patterns 4 --trials 10",
    ],
)
@reads_spreadsheets
def test_output_holds_what_would_be_printed(command, tmp_path, capsysbinary):
    def printed(options):
        assert main(f"{command} {options}".split()) == 0
        return capsysbinary.readouterr().out

    assert [printed(f"--output out.{suffix}") for suffix in ("CSV", "json", "xlsx")] == [b""] * 3
    assert (tmp_path / "out.CSV").read_bytes() == codecs.BOM_UTF8 + printed("")
    records = json.loads((tmp_path / "out.json").read_bytes())
    assert records == json.loads(printed("--format json")) != []
    header, *rows = cells("out.xlsx")
    assert (header, len(rows)) == (list(records[0]), len(records))


@reads_spreadsheets
def test_a_workbook_keeps_numbers_as_numbers_and_names_as_text():
    assert main(["recall", "shapes.csv", "--output", "out.xlsx"]) == 0
    rows = cells("out.xlsx")[1:]
    assert [row[0] for row in rows] == ["Zoë", "=1+1", "1-2"]
    assert rows[0][-2:] == [-2, "[1 1 -1 -1]"]
    with pytest.raises(ValueError, match="column final needs 40,000"):
        table_xlsx(["final"], [["1" * 40_000]])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("recall shapes.csv --output shapes.csv --force", "is an input"),
        ("recall shapes.csv --cues cues.csv --output art/../cues.csv --force", "is an input"),
        ("recall art --output art/one.csv --force", "lies in the input art"),
        ("experiment noise --memories shapes.csv --output shapes.csv --force", "is an input"),
        ("solve problem.txt --output problem.txt --force", "is an input"),
        ("recall shapes.csv --output cues.csv", "Give --force"),
        ("recall shapes.csv --output nowhere/out.csv", "no folder nowhere"),
        ("recall shapes.csv --output out.xls", ".csv, .xlsx or .json"),
        ("recall shapes.csv --output out.csv --format json", "must end in .json"),
        ("recall missing.csv --output cues.csv --force", "missing.csv"),
    ],
)
def test_a_command_that_fails_changes_no_file(command, message, tmp_path, capsys):
    before = contents(tmp_path)
    assert main(command.split()) == 1
    assert message in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_force_replaces_another_file(tmp_path):
    assert main(["stability", "shapes.csv", "--output", "cues.csv", "--force"]) == 0
    assert (tmp_path / "cues.csv").read_text("utf-8-sig").startswith("pattern,name")


def test_accelerate_is_limited_before_numpy_loads():
    program = """
import os, sys
os.environ.pop("VECLIB_MAXIMUM_THREADS", None)
def hook(event, details):
    if event == "import" and details[0] == "numpy":
        os._exit(40 + int(os.environ.get("VECLIB_MAXIMUM_THREADS", 0)))
sys.addaudithook(hook)
from attractorlab.core.cli import main
main(["--help"])
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 41
