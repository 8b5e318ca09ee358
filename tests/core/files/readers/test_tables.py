"""Numbers in text: tables, literals and SNNS files."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from attractorlab.core.files.readers import Ambiguous, load_text, patterns_from_text, read_patterns

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=80)
TWO = [[1, -1, 1, 1, -1, -1], [-1, 1, 1, -1, 1, 1]]
CSV = "1,-1,1,1,-1,-1\n-1,1,1,-1,1,1\n"
SNNS = """SNNS pattern definition file V3.2
generated at Mon Jan  1 00:00:00 2001

No. of patterns : 2
No. of input units : 4
No. of output units : 2

# first
1 0
0 1
1 0
# second
0 1 1 0 0 1
"""


@pytest.mark.parametrize(
    "text",
    [
        *(CSV.replace(",", separator) for separator in (",", ", ", ";", "\t", " ", "   ", " | ", "\u00a0")),
        *(CSV.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", ",\n", " \n", "\n,,,,,\n", " # a\n")),
        CSV.replace("-", "−"),
        CSV.replace("1", "1.000e+00"),
        CSV.replace(",", ";").replace("1", "1,0"),
        CSV.replace("1", "1.0").replace("-1.0", '"-1,0"'),
        CSV.replace("\n", ",", 1),
        CSV.replace(",", "\n"),
        *(head + CSV for head in ("Lab 2\n\n", "a,b,c,d,e,f\n", "# 1,2\n", "0,1,2,3,4,5\n", "2 6\n", "Saved,2024\n")),
        ",0,1,2,3,4,5\n0,1,-1,1,1,-1,-1\n1,-1,1,1,-1,1,1\n",
        ",,1,-1,1,1,-1,-1\n,,-1,1,1,-1,1,1\n",
        "1,-1\n-1,1\n1,1\n1,-1\n-1,1\n-1,1\n",
        "1 -1 1\n1 -1 -1\n-1 1 1\n-1 1 1\n".replace("\n", "\n\n"),
        "[1 -1 1 1 -1 -1; -1 1 1 -1 1 1]",
        "1 -1 1 1 -1 -1; -1 1 1 -1 1 1",
        f"{'#' * 60}\n# digits\n{'#' * 60}\n{CSV}",
        "Lab 2 2024\n1 -1 1 1 -1 -1\n-1 1 1 -1 1 1",
        "|---|---|\n| 1 | -1 | 1 | 1 | -1 | -1 |\n| -1 | 1 | 1 | -1 | 1 | 1 |",
        "import numpy as np\nX = np.array([[1, -1, 1, 1, -1, -1],  # a [b\n[-1, 1, 1, -1, 1, 1]])",
    ],
)
def test_spellings_of_one_table(text: str) -> None:
    assert patterns_from_text(text, shape=(2, 3)).values.tolist() == TWO


@pytest.mark.parametrize(
    "text",
    [
        "1 -1 1\n1 -1 -1\n\n-1 1 1\n-1 1 1",
        "2 3 2\n1 -1 1\n1 -1 -1\n-1 1 1\n-1 1 1",
        "Pattern 1\n1 -1 1\n1 -1 -1\nPattern 2\n-1 1 1\n-1 1 1",
        "# shape: 2x3\n" + CSV,
        "shape: (2, 3)\n" + CSV,
        "7\n1 -1 1\n1 -1 -1\n\n8\n-1 1 1\n-1 1 1",
        "Pattern,1,\n1,-1,1\n1,-1,-1\nPattern,2,\n-1,1,1\n-1,1,1",
        '```json\n{"a": [[1,-1,1],[1,-1,-1]], "b": [[-1,1,1],[-1,1,1]]}\n```',
        "[[1,-1,1],[1,-1,-1]]\n[[-1,1,1],[-1,1,1]]",
        "[[[1,-1,1],[1,-1,-1]], [[-1,1,1],[-1,1,1]]]",
        "p = {[1 -1 1\n1 -1 -1], [-1 1 1\n-1 1 1]};",
    ],
)
def test_files_that_show_their_shape(text: str) -> None:
    patterns = patterns_from_text(text)
    assert (patterns.values.tolist(), patterns.shape) == (TWO, (2, 3))
    with pytest.raises(ValueError, match=r"shape is 2 × 3, but 3 × 2 was given"):
        patterns_from_text(text, shape=(3, 2))


@pytest.mark.parametrize(
    "text",
    [
        "cat 1,1,-1,1,1,-1,-1\ndog,-1,1,1,-1,1,1",
        "cat 1\t1\t-1\t1\t1\t-1\t-1\ndog\t-1\t1\t1\t-1\t1\t1",
        "cat 1, 1, -1, 1, 1, -1, -1\ndog, -1, 1, 1, -1, 1, 1\nTotal, 0, 0, 2, 0, 0, 0",
        '"cat\n1",1,-1,1,1,-1,-1\ndog,-1,1,1,-1,1,1',
        "1,-1,1,1,-1,-1,cat 1\n-1,1,1,-1,1,1,dog",
        "cat 1: 1 -1 1 1 -1 -1\ndog: -1 1 1 -1 1 1",
        "# cat 1\n1 -1 1\n1 -1 -1\n\ndog:\n-1 1 1\n-1 1 1",
        "cat 1,dog\n1,-1\n-1,1\n1,1\n1,-1\n-1,1\n-1,1\n",
        '{"cat 1": [1, -1, 1, 1, -1, -1], "dog": [-1, 1, 1, -1, 1, 1]}',
    ],
)
def test_names(text: str) -> None:
    patterns = patterns_from_text(text, shape=(2, 3))
    assert (patterns.values.tolist(), patterns.names) == (TWO, ("cat 1", "dog"))


def test_names_may_be_digits_and_a_title_is_no_name() -> None:
    assert patterns_from_text("A,1,0\n7,0,1\nB,1,1", shape=(1, 2)).names == ("A", "7", "B")
    assert patterns_from_text("My digits\n1 0\n0 1\n\n1 1\n0 0").names == ("1", "2")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path: Path, encoding: str) -> None:
    (tmp_path / "a.csv").write_bytes("Bär,1,–1,1\nÉté,–1,1,1\n".encode(encoding))
    patterns = read_patterns(tmp_path / "a.csv", shape=(1, 3))
    assert (patterns.values.tolist(), patterns.names) == ([[1, -1, 1], [-1, 1, 1]], ("Bär", "Été"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("Dear reader,\nthis is a letter.", "no rows of numbers"),
        (CSV + "1,1,x,1,1,1", "Line 3: 'x' is not a number"),
        (CSV + "l,1,1,1,1,1", "Line 3: 'l' is not a number"),
        (CSV + "#DIV/0!,1,1,1,1,1", "Line 3: '#DIV/0!' is not a number"),
        (CSV + "1,1,,1,1,1", "Line 3: a value is missing"),
        (CSV + "1,1,nan,1,1,1", "Line 3: 'nan' is not a finite"),
        (CSV + "NA,NA,NA,NA,NA,NA\n" + CSV, "Line 3: 'NA'"),
        (CSV + "1,1,1", "Line 3: a row has 3 values"),
        ("3 6\n" + CSV, "Line 1: the header gives"),
        ("1 0 1\n0 1 0\n1 1 1\n\n1 0 1\n\n1 0 0\n0 0 1", "Line 1: this pattern has 3 rows"),
        ("1,0,1,0,1\n0,1,1,0,1", "do not make patterns of shape"),
        ("[[1,0,1],[1,0", "Line 1: '\\[' is never closed"),
    ],
)
def test_faults_are_named(text: str, cause: str) -> None:
    with pytest.raises(ValueError, match=f"^Pasted text: .*{cause}"):
        patterns_from_text(text, shape=(2, 3))


def test_a_table_that_fits_two_ways_is_asked_about() -> None:
    text = "1,0,0,0\n1,1,0,0\n1,1,1,0\n1,1,1,1"
    with pytest.raises(Ambiguous, match="layout=") as caught:
        patterns_from_text(text, shape=(2, 2))
    assert caught.value.choices == ("rows", "columns")
    assert patterns_from_text(text, shape=(2, 2), layout="rows").values[0].tolist() == [1, 0, 0, 0]
    assert patterns_from_text(text, shape=(2, 2), layout="columns").values[0].tolist() == [1, 1, 1, 1]


def test_unlike_literals_are_chosen_by_name() -> None:
    source = load_text("W = [0 0.5; 0.5 0];\nx = [1 -1];")
    with pytest.raises(Ambiguous, match="array='W' or array='x'"):
        source.weights()
    assert source.weights("W").tolist() == [[0, 0.5], [0.5, 0]]


@pytest.mark.parametrize("weights", [[[0, 1, 2], [1, 0, 1], [2, 1, 0]], [[1, 2], [0, 1]], [[2, 2], [1, 0], [0, 1]]])
def test_a_row_of_weights_is_not_taken_for_a_header(weights: list[list[int]]) -> None:
    assert load_text("\n".join(" ".join(map(str, row)) for row in weights)).weights().tolist() == weights


def test_a_fann_file_is_refused_until_each_pair_is_on_one_line() -> None:
    with pytest.raises(ValueError, match="Line 3: a row has 2 values where another has 4"):
        patterns_from_text("2 4 2\n1 -1 -1 1\n1 -1\n-1 1 1 1\n-1 1")
    pairs = patterns_from_text("1 -1 -1 1 1 -1\n-1 1 1 1 -1 1", shape=(2, 2), columns={range(5, 7): "target"})
    assert pairs.values.tolist() == [[1, -1, -1, 1], [-1, 1, 1, 1]]
    assert pairs.targets.values.tolist() == [[1, -1], [-1, 1]]


def test_targets_must_fit_their_shape() -> None:
    with pytest.raises(ValueError, match="Its targets have 1 unit, which cannot make 2 × 2"):
        patterns_from_text("1 -1 1\n-1 1 -1", shape=(1, 2), columns={3: "target"}, target_shape=(2, 2))


def test_snns_pairs() -> None:
    pairs = patterns_from_text(SNNS, shape=(2, 2), target_shape=(2, 1))
    assert pairs.values.tolist() == [[1, 0, 0, 1], [0, 1, 1, 0]]
    assert pairs.targets is not None
    assert (pairs.targets.values.tolist(), pairs.targets.shape) == ([[1, 0], [0, 1]], (2, 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SNNS[:-4], "Line 13: the file ends in pattern 2 of 2"),
        (SNNS + "1", "Line 14: there are more values"),
        (SNNS.replace("patterns : 2", "patterns : 999999999"), "the limit is 100,000"),
        (SNNS.replace("No. of input", "Input"), "No. of input units"),
    ],
)
def test_snns_faults(text: str, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        patterns_from_text(text, shape=(2, 2))


@SEEDED
@given(
    arrays(np.float64, array_shapes(min_dims=2, max_dims=2, min_side=2), elements=st.sampled_from([-1, 0, 1, 0.25])),
    st.sampled_from([",", ";", "\t", " ", ", "]),
    st.sampled_from(["", "My patterns\n", "% made by hand\n\n"]),
    st.booleans(),
)
def test_any_table_reads_back(table: np.ndarray, separator: str, head: str, decimal_comma: bool) -> None:
    text = "\n".join(separator.join(f"{value:g}" for value in row) for row in table)
    if decimal_comma and "," not in separator:
        text = text.replace(".", ",")
    assert np.array_equal(load_text(head + text).weights(), table)


@SEEDED
@given(st.sampled_from([CSV, SNNS, "[[1,0],[0,1]]", "A\n#.\n.#\n\nB\n##\n..\n"]), st.data())
def test_damage_gives_patterns_or_a_message(text: str, data: st.DataObject) -> None:
    start = data.draw(st.integers(0, len(text)))
    damaged = (
        text[:start] + data.draw(st.text('01-.,; \n#[]"x', max_size=4)) + text[start + data.draw(st.integers(0, 3)) :]
    )
    try:
        outcome = str(np.isfinite(patterns_from_text(damaged, shape=(2, 2)).values).all())
    except ValueError as error:
        outcome = str(error)
    assert outcome == "True" or (outcome.startswith("Pasted text: ") and outcome.endswith("."))
