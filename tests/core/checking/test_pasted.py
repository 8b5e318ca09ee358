import tomllib

import numpy as np
import pytest

from attractorlab.core import check_results
from attractorlab.core.checking.pasted import MOST_CHARACTERS, read_results, with_sections
from support import ROOT

CLEAN = {
    "patterns": [[1, 1, -1]],
    "weights": [[0, 1, -1], [1, 0, -1], [-1, -1, 0]],
    "cue": [[1, -1, -1]],
    "states": [[1, 1, 1], [1, 1, -1]],
    "energies": [1, -3],
}
PRINTOUTS = {
    "plain": "patterns:\n1 1 -1\nweights:\n0 1 -1\n1 0 -1\n-1 -1 0\n"
    "cue: 1 -1 -1\nstates:\n1 1 1\n1 1 -1\nenergies: 1 -3",
    "NumPy": "Stored patterns:\n[[ 1  1 -1]]\nWeight matrix:\n[[ 0.  1. -1.]\n [ 1.  0. -1.]\n [-1. -1.  0.]]\n"
    "Noisy input: [ 1 -1 -1]\nStep 1: [1 1 1], E = 1.0\nStep 2: [ 1  1 -1], E = -3.0\n",
    "lists": "patterns = [[1, 1, -1]]\nW = array([[0, 1, -1], [1, 0, -1], [-1, -1, 0]])\ncue = [1, -1, -1]\n"
    "history = [array([1, 1, 1]), array([1, 1, -1])]\nenergies = [np.float64(1.0), np.float64(-3.0)]",
    "MATLAB": "patterns =\n\n  1  1  -1\n\nW =\n\n  0  1  -1\n  1  0  -1\n  -1  -1  0\n\ncue = [1; -1; -1]\n"
    "state =\n 1 1 1\nE =\n 1\nstate =\n 1 1 -1\nE =\n -3",
    "R": "patterns\n[1] 1 1 -1\nW\n     [,1] [,2] [,3]\n[1,] 0 1 -1\n[2,] 1 0 -1\n[3,] -1 -1 0\ncue\n[1] 1 -1 -1\n"
    "states\n0: 1 1 1\n1: 1 1 -1\nenergies\n[1] 1 -3",
    "a word processor": "\ufeffPattern 1: (1, 1, −1)\r\nWeights\r\n0\t1\t−1\r\n1\t0\t−1\r\n−1\t−1\t0\r\n# a remark\r\n"
    "Cue: +--\r\nStates\r\n1,1,1\r\n1,1,−1\r\nEnergy\r\n1\r\n−3\r\n",
}


@pytest.mark.parametrize("source", PRINTOUTS)
def test_a_printout_reads_like_clean_text(source):
    assert {name: np.array(rows).tolist() for name, rows in read_results(PRINTOUTS[source]).items()} == CLEAN


def test_settings_pairs_and_numbers_that_are_none():
    found = read_results("model: BAM\norder: 2 1 3\ntheta = 0.5\npairs:\n1 0 -> 1\n0 1 -> 0\nstates:\nnan 1")
    assert (found["model"], found["schedule"], found["threshold"].tolist()) == ("bam", [1, 0, 2], [0.5])
    assert (np.array(found["targets"]).tolist(), np.isnan(found["states"][0]).tolist()) == ([[1], [0]], [True, False])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("patterns:\n1 1\nwieghts:\n0 1", "Line 3: 'wieghts:' is no heading"),
        ("patterns:\n1 1\n\nstates:\n1 1\n1 x", "Line 6: 'x' is not a number"),
        ("cue: 1 1\nW =\n0 1\n1 0\n1", "Line 5: a row has 1 value where"),
        ("W =\n Columns 1 through 8\n0 1", "Line 2: the matrix is printed in pieces"),
        ("W = [[0 1 ... 1 0]\n [1 0 ... 0 1]]", "left out"),
        ("schedule: fast", "must be sync"),
        ("1 " * MOST_CHARACTERS, "at most"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_named_with_its_line(text, words):
    with pytest.raises(ValueError, match=words):
        read_results(text)


def test_an_imported_section_takes_the_place_of_its_namesake():
    text = with_sections(PRINTOUTS["plain"], {"weights": np.eye(3) / 4})
    assert {name: np.array(rows).tolist() for name, rows in read_results(text).items()} == CLEAN | {
        "weights": (np.eye(3) / 4).tolist()
    }


def test_the_samples_are_what_their_titles_say():
    samples = tomllib.loads((ROOT / "resources" / "results.toml").read_text("utf-8"))
    found = [[fault.mistake for fault in check_results(**read_results(text)).faults] for text in samples.values()]
    assert found == [[], ["overwritten"], ["running-sum"], []]
