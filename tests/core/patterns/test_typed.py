"""What a person types into a box."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from attractorlab.core.patterns.typed import parse_matrix, parse_vector

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=60)


@pytest.mark.parametrize(
    "text",
    [
        *("1 -1 1 1", "1,-1,1,1", "1; -1; 1; 1", "(1, −1, +1, 1)", "[1;-1;1;1]", "[[1, -1], [1, 1]]", "1\n-1\n1\n1\n"),
        *("x = [1 -1 1 1]';", "np.array([1., -1., 1., 1.], dtype=float)", "+-++", "+ − + +", "1-111", "x = 1 -1 1 1"),
        *("1\u00a0–1\t1 1.000e+00", "1,0 -1,0 1,0 1,0", "(1, -1, 1, 1)ᵀ", "1 -1 1\n1 % the cue"),
    ],
)
def test_spellings_of_one_vector(text: str) -> None:
    assert parse_vector(text).tolist() == [1, -1, 1, 1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0010", [0, 0, 1, 0]),
        ("[0010]", [0, 0, 1, 0]),
        ("1110 1100", [1, 1, 1, 0, 1, 1, 0, 0]),
        ("10 11", [10, 11]),
        ("25", [25]),
        ("-1", [-1]),
        ("0,5; 1,25", [0.5, 1.25]),
        ("1/4 -3/2", [0.25, -1.5]),
    ],
)
def test_digits_are_units_only_where_they_look_it(text: str, expected: list[float]) -> None:
    assert parse_vector(text).tolist() == expected


@pytest.mark.parametrize(
    "text",
    [
        *("0 2\n-1 0", "0 2; -1 0", "0,2;-1,0", "0;2\r\n-1;0", "0\t2,0\n−1,0\t0", "0 2;\n-1 0;", "[0 2]\n[-1 0]"),
        *("W = [0, 2; -1, 0];", "[[0, 2],\n [-1, 0]]", "[[ 0.  2.]\n [-1.  0.]]", "[0 -1; 2 0]'", "[0 ...\n2\n-1 0]"),
        *("{{0, 2}, {-1, 0}}", "array([[0, 2], [-1, 0]])", "[0 2; ...\n -1 0]"),
    ],
)
def test_spellings_of_one_matrix(text: str) -> None:
    assert parse_matrix(text).tolist() == [[0, 2], [-1, 0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "no numbers"),
        ("x =\n%", "no numbers"),
        ("[]", "no numbers"),
        ("1 0\n1 x", "Line 2: 'x' is not a number"),
        ("1,,0", "missing"),
        ("1 0\n1 0\n1", "Line 3: a row has 1 value where"),
        ("[1 0; 0 1", "never closed"),
        ("[1 0)", "no opening bracket"),
        ("1 nan", "finite"),
        ("1/0", "finite"),
        ("1/3 * [0 1; 1 0]", "outside the brackets"),
        ("[0 1; 1 0] / 3", "outside the brackets"),
        ("-[0 1; 1 0]", "outside the brackets"),
        ("[1 0 ... 0 1]", "left out"),
        ("[[[1]], [[2]]]", "more than one matrix"),
        ("[" * 10_000, "nested more than"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_are_named(text: str, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        parse_matrix(text)


def test_commas_that_may_be_decimal_are_not_guessed() -> None:
    with pytest.raises(ValueError, match="decimal commas or separators"):
        parse_vector("0,1;1,0")


@SEEDED
@given(arrays(np.float64, array_shapes(min_dims=2, max_dims=2), elements=st.floats(-1e9, 1e9)))
def test_any_matrix_reads_back(matrix: np.ndarray) -> None:
    rows = [" ".join(map(repr, row)) for row in matrix.tolist()]
    for text in (str(matrix.tolist()), "\n".join(rows), f"[{'; '.join(rows)}]"):
        assert np.array_equal(parse_matrix(text), matrix)


@SEEDED
@given(st.text("01-+.,; \n[]()e/'x=", max_size=20))
def test_any_text_gives_finite_numbers_or_a_value_error(text: str) -> None:
    for parse, dimensions in ((parse_vector, 1), (parse_matrix, 2)):
        try:
            values = parse(text)
        except ValueError:
            continue
        assert values.ndim == dimensions
        assert values.size
        assert np.isfinite(values).all()
