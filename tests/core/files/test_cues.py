"""A file of cues is read in the coding of its net."""

import numpy as np
import pytest
from PIL import Image

from attractorlab.core import Hopfield, SoftmaxMemory, read_cues, read_patterns, read_workspace, write_workspace

BIPOLAR, BINARY, GREY = Hopfield([[1, 1, -1, -1]]), Hopfield([[1, 1, 0, 0]]), SoftmaxMemory([[255, 90, 0, 0]])
SIGNED_GREY = SoftmaxMemory([[0.5, 1, -1, 0]])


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
        ("255 0 200 10", BIPOLAR, None, [1, -1, 1, -1]),
        ("255 0 200 10", BINARY, None, [1, 0, 1, 0]),
        ("255 0 255 0", SIGNED_GREY, None, [1, -1, 1, -1]),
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


@pytest.mark.parametrize(
    ("net", "expected"),
    [(GREY, [255, 204, 51, 0]), (SIGNED_GREY, [1, 0.6, -0.6, -1]), (BIPOLAR, [1, 1, -1, -1]), (BINARY, [1, 1, 0, 0])],
)
def test_a_picture_stays_grey_for_a_net_that_takes_grey_levels(tmp_path, net, expected):
    Image.fromarray(np.array([[0, 51], [204, 255]], np.uint8)).save(path := tmp_path / "cue.png")
    assert read_cues(path, net).values[0] == pytest.approx(expected)


@pytest.mark.parametrize("invert", [False, True])
def test_a_picture_keeps_its_colours_for_a_net_of_colour_pictures(tmp_path, invert):
    pictures = np.random.default_rng(0).integers(0, 256, (3, 4, 5, 3), dtype=np.uint8)
    Image.fromarray(255 - pictures[1] if invert else pictures[1]).save(path := tmp_path / "cue.png")
    net = SoftmaxMemory(pictures)
    assert read_cues(path, net, invert=invert).values[0] == pytest.approx(pictures[1].ravel())
    write_workspace(tmp_path / "net.alab", net)
    saved = read_workspace(tmp_path / "net.alab").net()  # in the window, dark is on
    assert read_cues(path, saved, invert=invert).values[0] == pytest.approx(1 - pictures[1].ravel() / 127.5)
