import numpy as np
import pytest

from attractorlab.core.models.hidden_layer import HIDDEN
from attractorlab.core.patterns import edits, generators, words
from attractorlab.core.patterns.draws import Draws, draw
from attractorlab.core.patterns.typed_setting import parse_setting, parse_shape
from attractorlab.core.settings import catalogue


def test_draws_are_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert draw(np.uint64(1234567), np.arange(3, dtype=np.uint64)).tolist() == published


@pytest.mark.parametrize("first", [0, 1, 7, 499, 500])
def test_the_start_of_a_permutation_is_that_of_the_whole(first):
    assert Draws(4).permutation(500, first).tolist() == Draws(4).permutation(500)[:first].tolist()


@pytest.mark.parametrize(
    ("count", "size"), [*((n, n) for n in (1, 2, 4, 12, 20, 28, 36, 52, 100, 144)), (2, 10), (40, 92), (5, 512 * 512)]
)
def test_orthogonal_patterns_are_orthogonal(count, size):
    patterns = generators.orthogonal_patterns(count, size, Draws(0)).astype(int)
    np.testing.assert_array_equal(patterns @ patterns.T, size * np.eye(count))


@pytest.mark.parametrize(
    ("count", "size", "cause"),
    [(2, 9, "odd length"), (3, 10, "multiple of 4"), (13, 12, "at most 12"), (92, 92, "may well exist")],
)
def test_too_many_orthogonal_patterns_are_explained(count, size, cause):
    with pytest.raises(ValueError, match=cause):
        generators.orthogonal_patterns(count, size, Draws(0))


def test_sparse_correlated_and_noisy_patterns():
    assert ((generators.sparse_patterns(9, 200, Draws(0), 0.15) > 0).sum(axis=1) == 30).all()
    alike = generators.correlated_patterns(30, 2000, Draws(0), 0.4).astype(int)
    assert (alike @ alike.T / 2000)[np.triu_indices(30, 1)].mean() == pytest.approx(0.4, abs=0.01)
    assert (edits.erased(alike, 0.25, Draws(1)) == 0).sum(axis=1).tolist() == [500] * 30


def test_words_read_back():
    pattern = words.word_pattern("Été", 4)
    assert (words.pattern_word(pattern), words.pattern_word(edits.painted(pattern, np.array([9]), 0))) == ("Été", "É?é")


def test_settings_as_people_type_them():
    assert [parse_setting(catalogue.THRESHOLD, text) for text in ("10", "−0,5", "1, -2", "", "1/4")] == [
        10,
        -0.5,
        (1, -2),
        None,
        0.25,
    ]
    assert (parse_setting(HIDDEN, "10,11"), parse_setting(catalogue.MAX_STEPS, "10,000")) == (
        (10, 11),
        10_000,
    )
    assert {parse_shape(text) for text in ("7x5", "7 × 5", "(7, 5)", "7 5")} == {(7, 5)}
