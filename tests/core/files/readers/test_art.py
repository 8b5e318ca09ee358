"""Patterns drawn in text."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from attractorlab.core.files.readers import Ambiguous, patterns_from_text

ART = "#.#\n.#.\n\n###\n#..\n"
TWO = [[1, -1, 1, -1, 1, -1], [1, 1, 1, 1, -1, -1]]


def drawn(on: str, off: str) -> str:
    return ART.translate(str.maketrans("#.", on + off))


@pytest.mark.parametrize(
    "text",
    [
        *(drawn(on, off) for on in "#*@1Xx" for off in ".-_0 "),
        *(drawn(*pair) for pair in ("XO", "xo", "#−", "+-", "O.", "o ", "o_", "█ ")),
        "X.x\n.X.\n\nxxX\nX..",
        "2 3 2\n\n" + ART,
        "2 3 2\n#.#\n.#.\n###\n#..",
        "# my letters\n" + ART,
        "#.#\n.#.\n-----\n###\n#..",
        "  #.#  \n  .#.\n\n\n  ###\n  #..",
        "# . #\n. # .\n\n# # #\n# . .",
        "X,,X\n,X,\n\nX,X,X\nX,,",
        "# #\n #\n\n###\n#",
        "# A\n# #\n # \n\n# B\n###\n#  ",
        "X\nXOX\nOXO\n\nO\nXXX\nXOO",
    ],
)
def test_spellings_of_one_drawing(text: str) -> None:
    patterns = patterns_from_text(text)
    assert (patterns.values.tolist(), patterns.shape) == (TWO, (2, 3))


def test_labels_become_names() -> None:
    assert patterns_from_text("Title\n\n# A\n#.#\n.#.\nletter B:\n###\n#..").names == ("A", "letter B")


@pytest.mark.parametrize("pair", ["ab", "#*", "-.", "█░"])
def test_other_symbols_are_asked_about(pair: str) -> None:
    with pytest.raises(Ambiguous, match="on=") as caught:
        patterns_from_text(drawn(*pair))
    assert set(caught.value.choices) == set(pair.replace("o", "O"))
    assert patterns_from_text(drawn(*pair), on=pair[0]).values.tolist() == TWO


def test_an_empty_row_is_told_from_a_gap_after_trimming() -> None:
    patterns = patterns_from_text("# #\n\n # \n\n###\n#\n###".replace(" \n", "\n"))
    assert patterns.shape == (3, 3)
    assert (patterns.values == 1).sum(axis=1).tolist() == [3, 7]


@pytest.mark.parametrize(
    ("text", "shape", "expected"),
    [
        (" # \n# #\n   \n", None, [".#.#.#..."]),
        ("A\n\n# #\n #\n\nB\n#\n##\n\n", (3, 3), ["...#.#.#.", "#..##...."]),
        ("\n# #\n #\n\n\n##\n#\n", (3, 3), ["...#.#.#.", "...##.#.."]),
        ("#\n###\n#", None, ["#..####.."]),
    ],
)
def test_empty_rows_at_the_edges(text: str, shape: tuple[int, int] | None, expected: list[str]) -> None:
    values = patterns_from_text(text, shape=shape).values
    assert ["".join(row) for row in np.where(values > 0, "#", ".")] == expected


def test_a_pattern_a_line() -> None:
    assert patterns_from_text("101010\n111100", shape=(2, 3)).values.tolist() == TWO


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ART + "\n#o#\n...", "Line 7: 'o' is neither"),
        (ART + "\n#.#.\n...", "Line 7: a row has 4"),
        (ART + "\n#.#", "Line 7: this pattern has 1 row and"),
        ("2 3 5\n" + ART, "Line 1: the header gives"),
    ],
)
def test_faults_are_named(text: str, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        patterns_from_text(text)


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(arrays(bool, array_shapes(min_dims=3, max_dims=3, min_side=2)), st.sampled_from(["#.", "XO", "10", "*-", "@ "]))
def test_any_drawing_reads_back(grids: np.ndarray, pair: str) -> None:
    assume(grids.any())
    text = "\n\n".join("\n".join("".join(row) for row in grid) for grid in np.where(grids, *pair))
    assert np.array_equal(patterns_from_text(text).values.reshape(grids.shape), np.where(grids, 1, -1))
