"""Pictures and folders of them."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from PIL import Image

from attractorlab.core.files.readers import Ambiguous, patterns_from_image_bytes, read_patterns

INK = np.array([[1, 0, 0], [1, 1, 0]], dtype=bool)
SIGNS = [[1, -1, -1, 1, 1, -1]]


def picture(ink: Any = 0, paper: Any = 255, dtype: Any = np.uint8) -> Image.Image:
    return Image.fromarray(np.array([paper, ink], dtype=dtype)[INK.astype(int)])


def encoded(image: Image.Image, kind: str = "PNG", **options: Any) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        *(encoded(picture(), kind) for kind in ("PNG", "JPEG", "BMP", "GIF", "PPM")),
        *(encoded(picture().convert(mode)) for mode in ("1", "P", "RGB", "LA")),
        encoded(picture((0, 0, 0, 255), (0, 0, 0, 0))),
        encoded(picture((255, 255, 255, 255), (0, 0, 0, 0))),
        encoded(picture((255, 255, 0), (255, 255, 255))),
        encoded(picture(20, 0), transparency=0),
        encoded(picture(1000, 60_000, np.uint16)),
        b"P1\n# a comment\n3 2\n100\n110",
        b"P2 3 2 15 0 15 14 1 2 15",
    ],
    ids=lambda data: str(len(data)),
)
def test_dark_is_on(data: bytes) -> None:
    patterns = patterns_from_image_bytes(data)
    assert (patterns.values.tolist(), patterns.shape) == (SIGNS, (2, 3))


def test_exif_rotation() -> None:
    exif = Image.Exif()
    exif[0x0112] = 6
    data = encoded(picture().transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=95)
    assert patterns_from_image_bytes(data, shape=(2, 3)).values.tolist() == SIGNS


def test_threshold_and_invert() -> None:
    data = encoded(Image.fromarray(np.array([[0, 100, 200, 255]], dtype=np.uint8)))
    assert patterns_from_image_bytes(data).values.tolist() == [[1, 1, -1, -1]]
    assert patterns_from_image_bytes(data, threshold=0.9, invert=True).values.tolist() == [[-1, -1, -1, 1]]
    with pytest.raises(ValueError, match="from 0 to 1"):
        patterns_from_image_bytes(data, threshold=128)


def test_a_photograph_must_be_resized() -> None:
    data = encoded(picture().resize((1500, 1000), Image.Resampling.NEAREST))
    with pytest.raises(Ambiguous, match=r"resize=\(21, 32\)"):
        patterns_from_image_bytes(data)
    assert patterns_from_image_bytes(data, resize=(2, 3)).values.tolist() == SIGNS


def test_frames_are_patterns() -> None:
    data = encoded(picture(), "GIF", save_all=True, append_images=[picture(255, 0)])
    assert patterns_from_image_bytes(data).values.tolist() == [SIGNS[0], [-sign for sign in SIGNS[0]]]


def test_a_folder(tmp_path: Path) -> None:
    picture().save(tmp_path / "10.png")
    picture().resize((6, 4), Image.Resampling.NEAREST).save(tmp_path / "2.BMP")
    for litter in ("._2.png", "Thumbs.db"):
        (tmp_path / litter).write_bytes(b"\0")
    with pytest.raises(Ambiguous, match=r"10\.png.*resize="):
        read_patterns(tmp_path)
    patterns = read_patterns(tmp_path, resize=(2, 3))
    assert (patterns.values.tolist(), patterns.names) == (SIGNS * 2, ("2", "10"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"P4 10000 10000 ", "limit"),
        (b"P4 100000 100000 ", "limit"),
        (b"P1 3 2 1 0", "cut short"),
        (encoded(picture())[:45], "damaged"),
        (b"<html>", "not a PNG"),
    ],
)
def test_faults_are_named(data: bytes, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        patterns_from_image_bytes(data)
