"""Pictures. Dark is on."""

import io
import re
import warnings
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from attractorlab.core.arrays import Array, Floats, Shape
from attractorlab.core.files.readers.adjust import adjusted, pattern_set, resampled
from attractorlab.core.files.readers.errors import ask, decoding
from attractorlab.core.files.readers.limits import MAX_PIXELS, require_set_fits, require_within
from attractorlab.core.files.readers.options import ReadOptions
from attractorlab.core.limits import MAX_PATTERNS, MAX_SIDE, MAX_UNITS
from attractorlab.core.patterns.pattern_set import PatternSet

if TYPE_CHECKING:
    from PIL.Image import Image

NETPBM_SUFFIXES = frozenset({".pbm", ".pgm", ".ppm", ".pnm"})
SUFFIXES = NETPBM_SUFFIXES | {".png", ".jpg", ".jpeg", ".bmp", ".gif"}
SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0\0\0\0|P[1-6]\s+(?:#.*\s+)*+[1-9]\d*\s+[1-9]\d+\s")
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PPM")
_WHITE = 2**16 - 1
_KEPT_SIDE = 2 * MAX_SIDE
"""A photograph is shrunk to this as it is loaded, so that a folder of them fits in memory and previews quickly."""


@dataclass(frozen=True, eq=False)
class Pictures:
    """The frames of one image file, as 16-bit brightness. ``shape`` is their size in the file."""

    frames: Array
    shape: Shape

    def patterns(self, options: ReadOptions) -> PatternSet:
        shape = options.turned(self.shape)
        if options.shape not in (None, shape):
            raise options.disagreement(self.shape)
        if options.threshold is not None and not 0 <= options.threshold <= 1:
            raise ValueError(f"An image's threshold is a brightness from 0 to 1, not {options.threshold}.")
        if options.resize is None and shape[0] * shape[1] > MAX_UNITS:
            choices = [tuple(max(1, round(side * size / max(shape))) for side in shape) for size in (32, 64, 128)]
            cause = f"Its {shape[0]:,} × {shape[1]:,} pixels are more than the limit of {MAX_UNITS:,} units"
            raise ask(cause, "resize", choices)
        rows, columns = options.resize or shape
        require_set_fits(len(self.frames), rows * columns)
        grids = []
        for frame in self.frames:
            threshold = _default_threshold(frame) if options.threshold is None else options.threshold * _WHITE
            brightness = resampled(frame, options.turned(options.resize)) if options.resize else frame
            grids.append(np.where(brightness < threshold, np.int8(1), np.int8(-1)))
        signs = -np.array(grids) if options.invert else np.array(grids)
        return pattern_set(adjusted(signs, replace(options, resize=None, threshold=None, invert=False)))

    def matrix(self) -> Floats:
        raise ValueError("It is an image. Weights must be numbers, in a text, NumPy or MATLAB file.")


def read_image(data: bytes) -> Pictures:
    from PIL import Image, ImageOps, UnidentifiedImageError

    # Pillow warns of odd metadata, and of sizes that are refused below.
    with warnings.catch_warnings(action="ignore"):
        try:
            with decoding("image"):
                image = Image.open(io.BytesIO(data), formats=_FORMATS)
                # A phone's JPEG may carry previews and depth maps as further frames.
                count = getattr(image, "n_frames", 1) if image.format in ("GIF", "PNG") else 1
        except ValueError as error:
            if isinstance(error.__cause__, Image.DecompressionBombError):
                raise ValueError(f"It has more than the limit of {MAX_PIXELS:,} pixels. Scale it down.") from error
            if isinstance(error.__cause__, UnidentifiedImageError):
                raise ValueError("It is not a PNG, JPEG, BMP, GIF, PBM or PGM image, or is damaged.") from error
            raise
        require_within(count, MAX_PATTERNS, "frames")
        frames = []
        for index in range(count):
            with decoding("image"):
                image.seek(index)
            require_within(image.width * image.height * count, MAX_PIXELS, "pixels")
            with decoding("image"):
                upright = ImageOps.exif_transpose(image)
                frames.append(_brightness(upright))
        with decoding("image"):
            return Pictures(np.array(frames), (upright.height, upright.width))


def _brightness(image: "Image") -> Array:
    """What the picture looks like on white paper."""
    from PIL import Image

    if image.mode.startswith("I"):
        grey = np.asarray(image).clip(0, _WHITE).astype(np.uint16)
        if "transparency" in image.info:
            grey[grey == image.info["transparency"]] = _WHITE
    else:
        if image.has_transparency_data:
            shade, alpha = image.convert("RGBA").convert("LA").split()
            image = Image.composite(shade, Image.new("L", image.size, 255), alpha)
            # White strokes on nothing would vanish on white paper.
            if image.getextrema() == (255, 255) and alpha.getextrema() != (255, 255):
                image = alpha.point(lambda opacity: 255 - opacity)
        grey = np.asarray(image.convert("L")) * np.uint16(257)
    if grey.size > _KEPT_SIDE**2:
        size = min(image.width, _KEPT_SIDE), min(image.height, _KEPT_SIDE)
        grey = np.asarray(Image.fromarray(grey).resize(size, Image.Resampling.BOX))
    return grey


def _default_threshold(frame: Array) -> float:
    """Mid-grey; but of two tones, such as yellow on white, the darker is on."""
    low, high = int(frame.min()), int(frame.max())
    return (low + high) / 2 if low < high and ((frame == low) | (frame == high)).all() else _WHITE / 2
