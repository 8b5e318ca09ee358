"""The command line, and through it the published results on real users' files."""

import csv
import io
import json
import subprocess
import sys

import pytest
from PIL import Image

from attractorlab.core.cli import main
from support import shared_file


@pytest.fixture
def table(capsysbinary):
    def run(*arguments):
        assert main(list(map(str, arguments))) == 0
        return list(csv.DictReader(io.StringIO(capsysbinary.readouterr().out.decode())))

    return run


def column(rows, name):
    return [row[name] for row in rows]


@pytest.fixture
def art(tmp_path):
    (tmp_path / "art.txt").write_text("##.\n##.\n\n#.#\n.#.\n")
    return tmp_path / "art.txt"


def test_kth(table):
    options = shared_file("kth_pict.dat"), "--shape", "32x32", "--scale", "1/n", "--energy-form", "full", "--tie", "on"
    cues = table("recall", *options, "--store", "1-3", "--max-steps", 0)
    assert [round(float(cues[row]["energy"]), 2) for row in (0, 1, 2, 9, 10)] == [
        -1436.39,
        -1362.64,
        -1459.25,
        -412.98,
        -170.5,
    ]
    ends = table("recall", *options, "--store", "1-3", "--schedule", "sync")
    assert (ends[9]["pattern"], ends[10]["pattern"], ends[10]["period"], round(float(ends[10]["energy"]), 2)) == (
        "1",
        "",
        "1",
        -1593.01,
    )
    assert column(table("stability", *options, "--store", "1-4"), "stable") == ["0"] * 4


def test_the_other_courses(table):
    chalmers = shared_file("chalmers_digits.txt"), "--cues", shared_file("chalmers_distorted_digits.txt")
    assert column(table("recall", *chalmers, "--tie", "on", "--schedule", "sequential"), "pattern") == ["5", "5", "4"]
    basic = shared_file("Basic_Training.txt"), "--cues", shared_file("Basic_Testing.txt")
    assert column(table("recall", *basic, "--schedule", "sync"), "pattern") == ["1", "2", "3"]
    for name, options, stable in (
        ("animals-14x9.csv", ["--shape", "9x14"], "000110"),
        ("large-25x25.csv", ["--shape", "25x25"], "111011"),
        ("digits_12x10_png", [], "1" * 8),
    ):
        assert "".join(column(table("stability", shared_file(name), *options), "stable")) == stable
    for options in (["--weights", "arr_0"], ["--array", "arr_1", "--shape", "3x3"]):
        rows = table("census", shared_file("oscillating_9neu_5pat.npz"), *options, "--tie", "on")
        assert sum(int(row["basin_size"]) for row in rows if row["period"] != "1") == 430


def test_tours(table, tmp_path):
    (tmp_path / "cities.csv").write_text("0,0\n400,300\n0,300\n400,0\n")
    rows = table("tour", tmp_path / "cities.csv", "--runs", 5, "--seed", 1)
    assert (column(rows, "valid"), column(rows, "length")) == (["1"] * 5, ["1400"] * 5)


def test_convert_to_a_workspace_and_back(table, art, tmp_path, capsysbinary):
    table("convert", art, tmp_path / "art.alab", "--rule", "storkey")
    table("convert", tmp_path / "art.alab", tmp_path / "art.csv")
    assert table("stability", tmp_path / "art.alab") == table("stability", tmp_path / "art.csv", "--rule", "storkey")
    assert main(["recall", str(art), "--cue=-1 1 -1 1 1 -1", "--schedule", "1,2", "--format", "json"]) == 0
    assert json.loads(capsysbinary.readouterr().out)[0]["final"] == [1, 1, -1, 1, 1, -1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("recall missing.txt", "missing.txt"),
        ("recall flat.csv", "Give --shape, such as"),
        ("recall art.txt --cue 1,1", "2 values"),
        ("recall art.txt --store 3", "no pattern '3'"),
        ("recall art.txt --schedule 7", "Unit 7"),
        ("recall art.txt --model bam", "no targets"),
        ("recall art.txt --gain 2", "no setting 'gain'"),
        ("census art.txt --schedule random", "same every time"),
        ("convert art.txt flat.csv", "--force"),
    ],
)
def test_errors_take_one_line(art, arguments, cause, capsys, monkeypatch):
    monkeypatch.chdir(art.parent)
    (art.parent / "flat.csv").write_text("1,1,-1,1,1,-1,1,1,1,1,1,1\n" * 3)
    assert main(arguments.split()) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), cause in printed.err) == ("", 1, True)


def test_it_never_imports_qt_and_help_needs_no_numba(art):
    program = f"""
import contextlib, sys
from attractorlab.core.cli import main
with contextlib.suppress(SystemExit):
    main(["--help"])
assert "numba" not in sys.modules
main(["census", {str(art)!r}])
assert not [name for name in sys.modules if name.startswith(("PySide6", "pyqtgraph"))]
"""
    assert (
        "examples:"
        in subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout
    )


def test_options_take_effect(table, art, tmp_path):
    table("convert", art, tmp_path / "one.csv", "--store", "2", "--coding", "binary")
    assert (tmp_path / "one.csv").read_text("utf-8-sig").splitlines()[1:] == ['"2",1,0,1,0,1,0']
    (tmp_path / "w.csv").write_text("-5,1\n1,-5\n")
    assert table("recall", tmp_path / "w.csv", "--weights", "--cue", "1 1", "--diagonal", "zero")[0]["steps"] == "0"


def test_a_cue_file_of_zeros_and_ones_is_off_and_on_in_a_bipolar_net_and_a_note_says_so(tmp_path, capsysbinary):
    (tmp_path / "s.csv").write_text("# shape: 1x4\n1,1,1,-1\n")
    (tmp_path / "cues.txt").write_text("0 0 1 0\n")
    command = ["recall", str(tmp_path / "s.csv"), "--schedule", "sync", "--cues", str(tmp_path / "cues.txt")]
    assert main(command) == 0
    printed = capsysbinary.readouterr()
    assert b"cycle of period 2" in printed.out
    assert b"give --zero unknown" in printed.err
    for zero, verdict in (("unknown", b"stored pattern 1"), ("off", b"cycle of period 2")):
        assert main([*command, "--zero", zero]) == 0
        printed = capsysbinary.readouterr()
        assert verdict in printed.out
        assert b"--zero" not in printed.err


def test_grey_numbers_and_labels_need_no_option_but_the_shape(tmp_path, capsys):
    (path := tmp_path / "train.csv").write_text("label,a,b,c,d\n7,0,204,51,255\n7,255,255,0,0\n2,0,0,0,255\n")
    (cues := tmp_path / "test.csv").write_text("0,204,51,255\n")
    for model, final in (("hopfield", [-1, 1, -1, 1]), ("softmax", [-1, 0.6, -0.6, 1])):
        options = ["--shape", "2x2", "--first", "2", "--model", model, "--max-steps", "0", "--format", "json"]
        assert main(["recall", str(path), "--cues", str(cues), *options]) == 0
        printed = capsys.readouterr()
        assert json.loads(printed.out)[0]["final"] == pytest.approx(final)
        assert "note: train.csv: Column 1 is taken as labels." in printed.err
    assert main(["convert", str(path), str(tmp_path / "a.npy"), "--shape", "2x2"]) == 0
    assert "warning: A .npy file cannot hold the names or labels." in capsys.readouterr().err


def test_a_question_names_the_option_that_answers_it(table, tmp_path, capsysbinary):
    (path := tmp_path / "cities.csv").write_text("0,1\n0.0,0.0\n3.0,0.0\n3.0,4.0\n")
    assert main(["tour", str(path)]) == 1
    assert b"Give --rows, such as 1=header or 1=data." in capsysbinary.readouterr().err
    assert column(table("tour", path, "--rows", "1=header"), "length") == ["12"]
    path.write_text("0;1,000\n1,000;0\n")
    assert main(["convert", str(path), str(tmp_path / "w.csv"), "--weights"]) == 1
    assert b"Give --decimal, such as comma or point." in capsysbinary.readouterr().err
    table("convert", path, tmp_path / "w.csv", "--weights", "--decimal", "point")
    assert (tmp_path / "w.csv").read_text() == "0,1000\n1000,0\n"


def test_the_attractors_of_colour_pictures_are_sampled(table, tmp_path, capsysbinary):
    for name, colour in (("red", (255, 0, 0)), ("blue", (0, 0, 255))):
        Image.new("RGB", (2, 1), colour).save(tmp_path / f"{name}.png")
    command = "census", str(tmp_path), "--model", "softmax", "--colour", "--beta", "9"
    rows = table(*command, "--samples", "50")
    assert sorted(column(rows, "name")) == [f"the signs of stored pattern {name}" for name in ("blue", "red")]
    assert sum(map(int, column(rows, "basin_size"))) == 50
    assert main(list(command)) == 1
    assert b"Give --samples" in capsysbinary.readouterr().err


def test_cues_for_a_saved_net_of_colour_pictures_keep_their_colours(table, tmp_path):
    for name, colour in (("red", (255, 0, 0)), ("blue", (0, 0, 255))):
        Image.new("RGB", (2, 1), colour).save(tmp_path / f"{name}.png")
    assert main(["convert", str(tmp_path), net := str(tmp_path / "net.alab"), "--model", "softmax", "--colour"]) == 0
    assert "stored pattern red" in column(table("recall", net, "--cues", str(tmp_path / "red.png")), "verdict")[0]


def test_recall_says_whether_the_class_was_right(table, tmp_path):
    (tmp_path / "stored.csv").write_text("label,a,b,c,d,e,f\ncat,1,1,1,-1,-1,-1\ndog,1,-1,1,-1,1,1\n")
    (tmp_path / "cues.csv").write_text("label,a,b,c,d,e,f\ncat,1,1,1,-1,-1,-1\ncat,1,-1,1,-1,1,1\n")
    rows = table("recall", str(tmp_path / "stored.csv"), "--cues", str(tmp_path / "cues.csv"), "--shape", "1x6")
    assert [verdict.rpartition("; ")[2] for verdict in column(rows, "verdict")] == [
        "the class is right (“cat”)",
        "the class is wrong (“dog”, and the cue's is “cat”)",
    ]
