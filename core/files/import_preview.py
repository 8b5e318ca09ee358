"""What an import would do to a scene, worked out before anything changes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array, Floats, Shape
from attractorlab.core.dynamics.weights import Matrix
from attractorlab.core.edits import exchange, model_edits, shelf_edits
from attractorlab.core.files.cell_page import CellPage
from attractorlab.core.files.cities import cities_in
from attractorlab.core.files.cues import zero_note
from attractorlab.core.files.import_effects import side_effects
from attractorlab.core.files.readers import Ambiguous, ReadOptions, Source
from attractorlab.core.files.readers.arranging import MAY_BE_WEIGHTS
from attractorlab.core.files.readers.arrays import WHOLE
from attractorlab.core.files.readers.art import Art
from attractorlab.core.files.readers.delimited import Delimited
from attractorlab.core.files.readers.images import brightness
from attractorlab.core.files.readers.layout import Layout
from attractorlab.core.files.readers.options import shape_text
from attractorlab.core.files.readers.source import LoadedFile
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.patterns.colour import depth_of, pixels_of, size_in_words
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.scene.scene import Scene
from attractorlab.core.views.learning_replay import WeightPicture
from attractorlab.core.wording import counted

USES = {
    "replace": "Memories, in place of the shelf",
    "add": "Memories, added to the shelf",
    "spare": "Added but switched off, to use as cues",
    "cue": "The cue",
    "weights": "A weight matrix",
    "cities": "The salesman's cities",
}
TABLE_OPTIONS = ("array", "rows", "columns", "separator", "decimal", "transpose")
"""Those that weights and cities take."""
MOST_ANSWERS = 5
_MOST_SKETCHED_BYTES = 2**24
_SHELF_EDITS: dict[str, Callable[[Scene, PatternSet], Scene]] = {
    "replace": exchange.replaced,
    "add": exchange.added,
    "spare": exchange.spared,
}


@dataclass(frozen=True)
class ImportRequest:
    """All that the user has chosen. ``index`` and ``zero`` are for a cue: which pattern, and what a 0 means."""

    options: ReadOptions = field(default_factory=lambda: ReadOptions(colour=True))
    use: str = "replace"
    index: int = 0
    zero: str = ""

    @property
    def purpose(self) -> str:
        return self.use if self.use in ("weights", "cities") else "patterns"


@dataclass
class ImportPreview:
    """It is filled in as far as the reading comes. Either ``scene`` or ``problem`` is set."""

    options: ReadOptions
    """Those that give the same reading in Python."""
    arrays: tuple[str, ...] = ()
    net_shape: Shape | None = None
    """That of the net's own patterns, which is the likeliest size to resize to."""
    symbols: tuple[str, ...] = ()
    file_name: str = ""
    page: CellPage | None = None
    photograph: Array | None = None
    """The brightness of the file's picture, from 0 to 255, where it has no cells."""
    guesses: dict[str, object] = field(default_factory=dict)
    """By the name of each option that applies to this file, what was found for it, if anything."""
    levels: tuple[float, float, float] | None = None
    summary: str = ""
    account: tuple[str, ...] = ()
    warnings: list[str] = field(default_factory=list)
    """What the user should know before taking the result."""
    sketches: dict[Shape, Array] = field(default_factory=dict)
    """The first pattern in each shape that a question offers, from −1 to 1."""
    patterns: PatternSet | None = None
    grids: tuple[Array, ...] = ()
    """The patterns, and any targets, with values from −1 to 1."""
    weights: WeightPicture | None = None
    cities: Cities | None = None
    scene: Scene | None = None
    problem: ValueError | None = None

    def release(self) -> None:
        """Let go of the patterns, which may be hundreds of megabytes."""
        self.patterns, self.grids, self.scene, self.page = None, (), None, None

    @property
    def may_be_weights(self) -> bool:
        return MAY_BE_WEIGHTS in str(self.problem)

    @property
    def is_thresholded(self) -> bool:
        return bool(self.patterns and self.patterns.coding and not self.options.grey)


def preview_import(source: Source, request: ImportRequest, scene: Scene) -> ImportPreview:
    """Read ``source`` as the request says, and try the result on ``scene``."""
    preview, layouts = ImportPreview(request.options, source.arrays), list[Layout]()
    if request.purpose != "patterns":
        preview.options = ReadOptions(**{name: getattr(request.options, name) for name in TABLE_OPTIONS})
    try:
        if request.use == "weights":
            matrix = source.weights(preview.options, layouts)
            _try_weights(preview, matrix, model_edits.on_patterns(scene))
        elif request.use == "cities":
            preview.cities = cities_in(source, preview.options, layouts)
            preview.summary = counted(len(preview.cities), "city", "cities")
            preview.scene = model_edits.set_cities(scene, preview.cities)
        else:
            _try_patterns(preview, source, request, scene, layouts)
    except ValueError as error:
        preview.problem = error
    if preview.scene and request.purpose != "cities":
        preview.warnings[:0] = side_effects(scene, preview.scene, replaces=request.use == "replace")
    if layouts:
        _describe(preview, source, layouts, request.purpose)
    if isinstance(question := preview.problem, Ambiguous) and question.argument == "shape":
        shapes: Any = question.choices[:MOST_ANSWERS] if source.files[0].size < _MOST_SKETCHED_BYTES else ()
        for shape in shapes:
            with suppress(ValueError):
                preview.sketches[shape] = _sketch(source, replace(request.options, shape=shape, first=1, resize=None))
    return preview


def _sketch(source: Source, options: ReadOptions, questions: int = 2) -> Array:
    """The first pattern, with the likeliest answer to any further question."""
    try:
        return _from_off_to_on(source.patterns(options)).ravel()
    except Ambiguous as question:
        if not (questions and question.choices) or question.argument == "shape":
            raise
        answer: dict[str, Any] = {question.argument: question.choices[0]}
        return _sketch(source, replace(options, **answer), questions - 1)


def _try_weights(preview: ImportPreview, matrix: Floats, scene: Scene) -> None:
    preview.weights, preview.summary = WeightPicture.of(Matrix(matrix)), f"A {shape_text(matrix.shape)} matrix"
    count = len(scene.shelf) if matrix.shape != (scene.sizes[0], scene.sizes[-1]) else 0
    preview.scene = model_edits.set_weights(shelf_edits.emptied(scene) if count else scene, matrix)
    if count:
        lost = counted(count, "memory", "memories")
        preview.warnings.append(f"The net has another size, so its {lost} will be removed. Undo brings the net back.")


def _read_patterns(
    preview: ImportPreview, source: Source, request: ImportRequest, scene: Scene, layouts: list[Layout]
) -> PatternSet:
    """In the form that the scene's model takes: on and off, grey levels or colours."""
    home = model_edits.on_patterns(scene)
    colour = _keeps_colour(preview, source, request, home)
    grey = home.grey and request.options.grey is not False
    options = preview.options = replace(request.options, grey=grey, colour=colour)
    if home.grey:
        preview.guesses["grey"] = grey
    preview.net_shape = pixels_of((scene if request.use == "cue" else home).shapes[0])
    try:
        patterns = source.patterns(options, layouts)
    except Ambiguous as question:
        if question.argument != "shape" or options.shape or request.use == "replace":
            raise
        layouts.clear()
        options = replace(options, shape=preview.net_shape)  # cues and added memories have the net's shape
        try:
            patterns = source.patterns(options, layouts)
        except ValueError as error:
            raise (error if isinstance(error, Ambiguous) else question) from None
        preview.options = options
    return exchange.as_levels(home, patterns, invert=options.invert)


def _try_patterns(
    preview: ImportPreview, source: Source, request: ImportRequest, scene: Scene, layouts: list[Layout]
) -> None:
    home, patterns = model_edits.on_patterns(scene), _read_patterns(preview, source, request, scene, layouts)
    label, layers = home.model_class.label, 2 if patterns.targets else 1
    if request.use == "replace" and home.layer_count != layers:
        scene = model_edits.set_model(home, "heteroassociator" if patterns.targets else "hopfield")
        layouts.clear()  # only one of the models may take grey levels, so the file is read again
        preview.guesses.clear()
        _try_patterns(preview, source, request, scene, layouts)
        return
    sides = [patterns, *([patterns.targets] if patterns.targets else [])]
    preview.patterns, preview.account, preview.grids = patterns, patterns.account, tuple(map(_from_off_to_on, sides))
    shapes = " → ".join(size_in_words(side.shape) for side in sides)
    preview.summary = f"{counted(len(patterns), 'pair' if patterns.targets else 'pattern')} of {shapes}"
    if request.use == "cue":
        _try_cues(preview, patterns, request, scene)
        return
    if home.layer_count < layers:
        preview.warnings.append(f"The model “{label}” does not use the targets. They are kept for a model of pairs.")
    preview.scene = _SHELF_EDITS[request.use](home, patterns)


def _try_cues(preview: ImportPreview, cues: PatternSet, request: ImportRequest, scene: Scene) -> None:
    if exchange.zero_is_unclear(scene, cues):
        preview.guesses["zero"] = "off"
        if not request.zero:
            preview.warnings.append(zero_note(f"choose “Unknown” under “{exchange.ZERO.label}”"))
        elif request.zero == "unknown":
            preview.grids = (cues.values.astype(np.float32),)
    preview.scene = exchange.cued(scene, cues, min(request.index, len(cues) - 1), request.zero)
    if len(cues) > 1:
        most = exchange.MOST_LISTED_CUES
        which = "all of them" if len(cues) <= most else f"the first {most:,}"
        preview.account += (f"One goes on the grid. Run > Run all cues then runs {which}.",)


def _keeps_colour(preview: ImportPreview, source: Source, request: ImportRequest, scene: Scene) -> bool:
    """Pictures that join others are read as those were. Otherwise the user may choose, if there is any colour."""
    options = request.options
    if request.use != "replace" and scene.shelf:
        return depth_of(scene.shapes[0]) > 1
    is_grey = options.grey is not False and options.threshold is None
    if is_grey and exchange.takes_pictures(scene) and any(map(_has_colour, source.files)):
        preview.guesses["colour"] = options.colour
        return options.colour
    return False


def _has_colour(file: LoadedFile) -> bool:
    frames = file.pictures.frames if file.pictures else []
    return any(np.ptp(np.asarray(frame), axis=2).any() for frame in frames if frame.mode == "RGB")


def _from_off_to_on(patterns: PatternSet) -> Array:
    if patterns.coding:
        return patterns.values.astype(np.float32, copy=False)
    low, high = float(patterns.values.min()), float(patterns.values.max())
    scaled = patterns.values / max(-low, high, 1)
    return (scaled if low < 0 else 2 * scaled - 1).astype(np.float32)


def _describe(preview: ImportPreview, source: Source, layouts: list[Layout], purpose: str) -> None:
    """Of several files, the first is shown, or the one that failed."""
    shown = min(len(layouts), len(source.files)) - 1 if preview.problem and not preview.patterns else 0
    layout, file = layouts[shown], source.files[shown]
    preview.file_name, preview.levels = file.name, layout.levels
    if not preview.patterns:
        preview.account = layout.account()
    warnings = [warning for each in layouts for warning in each.warnings]
    if "Give a threshold" in str(preview.problem) and warnings and warnings[0].startswith("Line"):
        layout, file = next(pair for pair in zip(layouts, source.files, strict=False) if pair[0].warnings)
        preview.file_name = file.name
        preview.problem = ValueError(f"{file.name}: {warnings[0]} Correct it, or give a threshold.")
    preview.warnings += warnings[:3]
    if layout.levels is None:
        preview.guesses.pop("grey", None)
        preview.options = replace(preview.options, grey=None)
    if file.pictures:
        preview.photograph = (brightness(file.pictures.frames[0]) * 255).astype(np.uint8)
        preview.options = replace(preview.options, grey=preview.options.grey or None)
    else:
        preview.page = CellPage.of(layout, str(preview.problem or ""))
        _note_guesses(preview, file, layout, purpose)


def _note_guesses(preview: ImportPreview, file: LoadedFile, layout: Layout, purpose: str) -> None:
    """What was found for each option that applies to a file of cells."""
    if isinstance(layout.cells, Delimited):
        preview.guesses["decimal"] = next(reversed(layout.cells.marks), None)
        if WHOLE in file.contents:  # a sheet's cells have no separator
            preview.guesses["separator"] = layout.cells.separator
    if purpose == "patterns":
        preview.guesses |= {
            "shape": preview.patterns and not layout.options.resize and preview.patterns.shape,
            "layout": layout.direction,
        }
        if isinstance(layout.cells, Art):
            preview.guesses["on"], preview.symbols = layout.cells.on, tuple(sorted(layout.cells.alphabet.symbols))
