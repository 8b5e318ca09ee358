import csv
import json
import subprocess
import sys

import numpy as np
import pytest

from attractorlab.core import experiments
from attractorlab.core.cli import main
from support import random_signs


def printed(capsys, words, *more):
    assert main(["experiment", *words.split(), *map(str, more)]) == 0
    return list(csv.DictReader(capsys.readouterr().out.splitlines()))


def test_one_step_error_reproduces_the_published_rates(capsys):
    rows = printed(capsys, "one-step-error --units 120 --patterns 12,24,48 --trials 100000 --seed 1")
    assert [row["patterns"] for row in rows] == ["12", "24", "48"]
    for row, exact in zip(rows, (0.00050, 0.01147, 0.05579), strict=True):
        assert float(row["error_rate"]) == pytest.approx(exact, abs=4 * (exact / 100_000) ** 0.5)


@pytest.mark.parametrize(
    ("options", "keywords"),
    [
        ("", {}),
        ("--model bam --y-units 40 --noise 0.1", {"model": "bam", "y_units": 40, "noise": 0.1}),
        ("--rule perceptron --epochs 1", {"rule": "perceptron", "model_settings": {"epochs": 1}}),
    ],
)
def test_capacity_prints_what_the_function_returns(capsys, options, keywords):
    rows = printed(capsys, f"capacity --units 120 --patterns 12,24,48 --trials 5 --seed 1 {options}")
    table = experiments.capacity(units=120, patterns=[12, 24, 48], trials=5, seed=1, **keywords)
    assert [(int(row["patterns"]), float(row["overlap"])) for row in rows] == [row[:2] for row in table.rows]


def test_noise_reads_the_users_own_patterns(capsys, tmp_path):
    patterns = random_signs(0, 4, 30)
    np.save(tmp_path / "own.npy", patterns)
    (row,) = printed(capsys, "noise --noise 0.3 --trials 20 --shape 5x6 --memories", tmp_path / "own.npy")
    assert float(row["overlap"]) == experiments.noise(memories=patterns, noise=0.3, trials=20)["overlap"][0]


def test_a_missing_value_is_null_in_json(capsys):
    assert (
        main(
            ["experiment", "convergence", "--schedule", "sync", "--asymmetry", "1", "--trials", "2", "--format", "json"]
        )
        == 0
    )
    (row,) = json.loads(capsys.readouterr().out)
    assert (row["cycle"], row["steps"]) == (1, None)


def test_bad_input_gets_one_line(capsys):
    assert main(["experiment", "capacity", "--model", "dense", "--rule", "storkey"]) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert "no setting 'rule'" in error


def test_help_lists_the_options_without_loading_the_compiler():
    code = (
        "import atexit, sys; from attractorlab.core.cli import main; "
        "atexit.register(lambda: print('numba' in sys.modules)); main(['experiment', 'capacity', '--help'])"
    )
    text = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], encoding="utf-8")
    assert "--patterns" in text
    assert "--power" in text
    assert text.endswith("False\n")
