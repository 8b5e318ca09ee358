"""Pictures. Dark is on."""

import io
import re
import warnings
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from attractorlab.core.arrays import Array, Shape, frozen
from attractorlab.core.files.readers.arrays import NumberArray
from attractorlab.core.files.readers.errors import Ambiguous, Refused, decoding
from attractorlab.core.files.readers.layout import Layout
from attractorlab.core.files.readers.levels import natural_threshold, pattern_set, resampled
from attractorlab.core.files.readers.limits import MAX_PIXELS, count_kept, require_within
from attractorlab.core.files.readers.options import ReadOptions
from attractorlab.core.limits import MAX_PATTERNS, MAX_SIDE, MAX_UNITS
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.progress import checkpoint

if TYPE_CHECKING:
    from PIL.Image import Image

NETPBM_SUFFIXES = frozenset({".pbm", ".pgm", ".ppm", ".pnm"})
SUFFIXES = NETPBM_SUFFIXES | {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp"}
SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0\0\0\0|II\*\0|MM\0\*|RIFF(?s:.{4})WEBP"
    rb"|P[1-6]\s+(?:#.*\s+)*+[1-9]\d*\s+[1-9]\d+\s"
)
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "TIFF", "WEBP")
_KEPT_SIDE = 2 * MAX_SIDE
"""A photograph is shrunk to this as it is loaded, so that a folder of them fits in memory and previews quickly."""


@dataclass(frozen=True, eq=False)
class Pictures:
    """The frames of one image file, in grey or in colour. ``shape`` is their size in the file."""

    frames: "list[Image]"
    shape: Shape

    def layout(self, options: ReadOptions, purpose: str) -> Layout:
        """A picture has no cells that could have roles."""
        if purpose != "patterns":
            raise ValueError(f"It is an image. For {purpose} it needs numbers, as in a text file or a spreadsheet.")
        return Layout(NumberArray(np.empty((0, 0))), replace(options, rows={}), np.empty(0, np.int8))

    def patterns(self, layout: Layout) -> PatternSet:
        options = layout.options
        if options.stored_shape not in (None, self.shape):
            raise options.disagreement(self.shape)
        if options.threshold is not None and not 0 <= options.threshold <= 1:
            raise ValueError(f"An image's threshold is a brightness from 0 to 1, not {options.threshold}.")
        if options.resize is None and self.shape[0] * self.shape[1] > MAX_UNITS:
            shape = options.turned(self.shape)
            choices = [tuple(max(1, round(side * size / max(shape))) for side in shape) for size in (32, 64, 128)]
            cause = f"Its {shape[0]:,} × {shape[1]:,} pixels are more than the limit of {MAX_UNITS:,} units"
            raise Ambiguous(cause, "resize", choices)
        shape = options.turned(options.resize) if options.resize else self.shape
        frames = self.frames[: count_kept(len(self.frames), shape[0] * shape[1], options.first)]
        axes = (0, 2, 1) if options.transpose else (0, 1, 2)
        grids = np.array([_grid(brightness(frame), shape, layout) for frame in frames]).transpose(axes)
        patterns = pattern_set(-grids if options.invert else grids, "bipolar")
        if not options.colour:
            return patterns
        planes = np.array([resampled(np.moveaxis(np.asarray(frame.convert("RGB")), 2, 0), shape) for frame in frames])
        return replace(patterns, colours=frozen(np.moveaxis(planes, 1, 3).round().astype(np.uint8).transpose(*axes, 3)))


def brightness(frame: "Image") -> Array:
    """From 0 for black to 1 for white."""
    return np.asarray(frame if frame.mode == "F" else frame.convert("L"), np.float32) / 255


def _grid(levels: Array, shape: Shape, layout: Layout) -> Array:
    checkpoint()
    given, small = layout.options.threshold, levels if levels.shape == shape else resampled(levels, shape)
    natural = natural_threshold(levels)
    threshold = natural if given is None else given
    layout.levels = layout.levels or (0, threshold, 1)
    if layout.options.grey and given is None:
        return np.round(1 - 2 * small.astype(np.float64), 6)
    if (given is not None or natural != 0.5) and not layout.notes:
        chosen = f"Pixels darker than {natural:.2f} are on, a threshold that is chosen from the picture."
        layout.notes.append(chosen if given is None else f"Pixels darker than {given:g} are on.")
    is_on, is_dark = small < threshold, levels < threshold
    if small.size < levels.size:
        is_light_ink = bool(is_dark.mean() > 0.5)
        ink, kept = is_dark ^ is_light_ink, is_on ^ is_light_ink
        is_drawing = np.mean(np.abs(levels - np.median(levels[::3, ::3])) < 0.08) > 0.6  # most of it is plain paper
        if is_drawing or kept.mean() < ink.mean() / 2:
            is_on = _with_thin_strokes(ink, kept) ^ is_light_ink
    return np.where(is_on, np.int8(1), np.int8(-1))


def _with_thin_strokes(ink: Array, kept: Array) -> Array:
    """Ask for less and less ink in a cell, until no stroke is broken or gone. Specks smaller than a cell may go."""
    from scipy import ndimage

    around, cell = np.ones((3, 3)), (ink.size / kept.size) ** 0.5
    parts = ndimage.label(ink, around)[0]
    is_stroke = np.bincount(parts.ravel()) >= cell
    is_stroke[0] = False
    cover, least = resampled(is_stroke[parts], (kept.shape[0], kept.shape[1])), 0.3 / cell
    for share in np.geomspace(0.4, least, 8):
        is_gone = (cover >= least) & ~ndimage.binary_dilation(kept, around)
        if not is_gone.any() and ndimage.label(kept, around)[1] <= is_stroke.sum():
            break
        kept = kept | (cover >= share)
    return kept


@decoding("image")
def read_image(data: bytes) -> Pictures:
    """Every frame of an image, upright and on white paper."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    # Pillow warns of odd metadata, and of sizes that are refused below.
    with warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
        except Image.DecompressionBombError as error:
            raise Refused(f"It has more than the limit of {MAX_PIXELS:,} pixels. Scale it down.") from error
        except UnidentifiedImageError as error:
            raise Refused("It is not a PNG, JPEG, BMP, GIF, TIFF, WebP, PBM or PGM image, or is damaged.") from error
        # A phone's JPEG may carry previews and depth maps as further frames.
        count = getattr(image, "n_frames", 1) if image.format in ("GIF", "PNG", "TIFF", "WEBP") else 1
        require_within(count, MAX_PATTERNS, "frames")
        frames = []
        for index in range(count):
            image.seek(index)
            require_within(image.width * image.height * count, MAX_PIXELS, "pixels")
            upright = ImageOps.exif_transpose(image)
            frames.append(_on_paper(upright))
    if len({frame.size for frame in frames}) > 1:
        raise Refused("Its pages differ in size. Save each as a file of its own.")
    return Pictures(frames, (upright.height, upright.width))


def _on_paper(image: "Image") -> "Image":
    """What the picture looks like on white paper, with levels from 0 to 255."""
    from PIL import Image

    if image.mode.startswith(("I", "F")):
        grey = np.nan_to_num(np.asarray(image, np.float32)).clip(0, 2**16 - 1)
        # Cameras and scanners put 12 bits in a file of 16.
        white = next(top for top in (1, 255, 2**12 - 1, 2**16 - 1) if grey.max() <= top)
        grey[grey == image.info.get("transparency", -1)] = white
        image = Image.fromarray(grey * np.float32(255 / white))
    elif image.has_transparency_data:
        inked = image.convert("RGBA")
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), inked).convert("RGB")
        if image.convert("L").getextrema() == (255, 255):  # white strokes on nothing would vanish on white paper
            image = inked.getchannel("A").point(lambda opacity: 255 - opacity)
    else:
        image = image.convert("L" if image.mode in ("1", "L") else "RGB")
    if image.width * image.height > _KEPT_SIDE**2:
        image = image.resize((min(image.width, _KEPT_SIDE), min(image.height, _KEPT_SIDE)), Image.Resampling.BOX)
    return image
