"""A file of cues is read in the coding of its net."""

import pytest

from attractorlab.core import Hopfield, SoftmaxMemory, read_patterns
from attractorlab.core.files.cues import read_cues

BIPOLAR, BINARY, GREY = Hopfield([[1, 1, -1, -1]]), Hopfield([[1, 1, 0, 0]]), SoftmaxMemory([[255, 90, 0, 0]])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "net", "zero", "expected"),
    [
        ("1 0 0 1", BIPOLAR, "off", [1, -1, -1, 1]),
        ("1 0 0 1", BIPOLAR, "unknown", [1, 0, 0, 1]),
        ("1 0 -1 1", BIPOLAR, None, [1, 0, -1, 1]),
        ("1 0 -1 1", BIPOLAR, "off", [1, 0, -1, 1]),
        ("1 1 1 1", BIPOLAR, None, [1, 1, 1, 1]),
        ("#.\n.#", BIPOLAR, None, [1, -1, -1, 1]),
        ("1 0 0 1", BINARY, None, [1, 0, 0, 1]),
        ("1 -1 -1 1", BINARY, None, [1, 0, 0, 1]),
        ("#.\n.#", BINARY, None, [1, 0, 0, 1]),
        ("200 0 0 7", GREY, None, [200, 0, 0, 7]),
        ("#.\n.#", GREY, None, [255, 0, 0, 255]),
    ],
)
def test_the_coding_follows_the_net(tmp_path, text, net, zero, expected):
    (path := tmp_path / "cue.txt").write_text(text)
    assert read_cues(path, net, zero=zero).values.tolist() == [expected]


def test_zeros_are_off_by_default_and_a_warning_says_so(tmp_path):
    (path := tmp_path / "cue.txt").write_text("1 0 0 0\n")
    with pytest.warns(UserWarning, match=r"cue.txt: .* each 0 is read as off .* give zero='unknown'"):
        assert read_cues(path, BIPOLAR).values.tolist() == [[1, -1, -1, -1]]
    assert read_patterns(path, shape=(1, 4)).values.tolist() == [[1, 0, 0, 0]]
    with pytest.raises(ValueError, match="zero must be"):
        read_cues(path, BIPOLAR, zero="no")
