"""Files that have been read once, and can then be laid out again and again."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.files.readers.arrays import WHOLE, NumberArray
from attractorlab.core.files.readers.art import Art
from attractorlab.core.files.readers.cutting import cut_patterns, cut_weights
from attractorlab.core.files.readers.errors import Ambiguous, naming
from attractorlab.core.files.readers.images import Pictures
from attractorlab.core.files.readers.layout import Content, Layout
from attractorlab.core.files.readers.levels import pattern_set
from attractorlab.core.files.readers.limits import count_kept
from attractorlab.core.files.readers.options import ReadOptions, shape_text
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.wording import listed


@dataclass(frozen=True, eq=False)
class LoadedFile:
    """What one file holds, by the names of its arrays or sheets."""

    name: str
    contents: dict[str, Content]
    stem: str = ""
    """Names an image, or the patterns of one file among several, in place of bare numbers."""
    size: int = 0
    reload: "Callable[[], LoadedFile] | None" = None
    """Where only the file's start was read, this reads it whole."""

    @property
    def pictures(self) -> Pictures | None:
        """Its frames, if it is an image."""
        content = self.contents.get(WHOLE)
        return content if isinstance(content, Pictures) else None

    def content(self, array: str | None, purpose: str = "patterns") -> Content:
        """The array or the sheet of this name, or else the only one that there is."""
        names = [name for name in self.contents if name != WHOLE]
        if array is not None and names:
            if array not in names:
                raise Ambiguous(f"It holds no array or sheet of numbers called {array!r}", "array", names)
            return self.contents[array]
        whole = self.contents.get(WHOLE)
        if purpose == "cities" and (places := _as_places(whole, names)):
            return places
        names.sort(key=lambda name: _has_grey_levels(self.contents[name]) == (purpose == "patterns"))
        if len(names) > 1 and (whole is None or purpose != "patterns"):
            raise Ambiguous(f"It holds {len(names)} arrays or sheets", "array", names)
        return whole or self.contents[names[0]]

    def patterns(self, options: ReadOptions, layouts: list[Layout]) -> PatternSet:
        """The start of a file is enough only if it gives the first patterns in rows, or a question about such rows."""
        earlier = len(layouts)
        try:
            with naming(self.name):
                content = self.content(options.array)
                layouts.append(layout := content.layout(options, "patterns"))
                patterns = content.patterns(layout) if isinstance(content, Pictures) else cut_patterns(layout)
            is_enough = len(patterns) == options.first and layout.direction == "rows"
        except ValueError as error:
            is_about_rows = isinstance(error, Ambiguous) and error.argument != "layout"
            is_enough = is_about_rows and all(len(each.blocks()[0]) == 1 for each in layouts[earlier:])
            if is_enough or self.reload is None:
                raise
        if self.reload and not is_enough:
            del layouts[earlier:]
            return self.reload().patterns(options, layouts)
        if self.stem and all(name == str(at) for at, name in enumerate(patterns.names, 1)) and not patterns.labels:
            names = tuple(f"{self.stem} {name}" for name in patterns.names) if len(patterns) > 1 else (self.stem,)
            patterns = replace(patterns, names=names)
        if layout.levels and patterns.coding and not options.grey and patterns.values.shape[1] > 1:
            plain = [repr(patterns.names[at]) for at in np.flatnonzero(np.ptp(patterns.values, axis=1) == 0)]
            layout.warnings += [f"The threshold leaves {listed(plain)} all off or all on."] if plain else []
        return replace(patterns, account=layout.account())


@dataclass(frozen=True, eq=False)
class Source:
    """What ``load`` and its kin return. A preview calls ``patterns`` with each change of the options."""

    files: tuple[LoadedFile, ...]
    notes: tuple[str, ...] = ()

    @property
    def arrays(self) -> tuple[str, ...]:
        """The values that the ``array`` option can take."""
        return tuple(dict.fromkeys(name for file in self.files for name in file.contents if name != WHOLE))

    def _require_array(self, array: str | None) -> None:
        if array is not None and not self.arrays:
            raise ValueError(f"{self.files[0].name}: It has no named arrays. Leave array out.")

    def patterns(self, options: ReadOptions | None = None, layouts: list[Layout] | None = None) -> PatternSet:
        """The patterns of all the files. Each file's layout is added to ``layouts``, even if the reading fails."""
        options, layouts = options or ReadOptions(), [] if layouts is None else layouts
        self._require_array(options.array)
        sets: list[PatternSet] = []
        count = 0
        for file in self.files:
            if count != options.first:
                sets.append(file.patterns(replace(options, first=options.first and options.first - count), layouts))
                count += len(sets[-1])
                with naming(file.name):
                    count_kept(count, sets[-1].values.shape[1], None)
        shapes = Counter(each.shape for each in sets)
        are_trimmed = all(isinstance(each.cells, Art) and each.cells.alphabet.uses_space for each in layouts)
        if len(shapes) > 1 and are_trimmed and options.shape is None:  # each drawing has lost its own empty margins
            layouts.clear()
            return self.patterns(replace(options, shape=tuple(np.max(list(shapes), axis=0))), layouts)
        for file, patterns in zip(self.files, sets, strict=False):
            with naming(file.name):
                if patterns.shape != sets[0].shape:
                    its, first = shape_text(patterns.shape), shape_text(sets[0].shape)
                    cause = f"Its shape is {its}, and that of {self.files[0].name} is {first}"
                    raise Ambiguous(cause, "resize", [shape for shape, _ in shapes.most_common(8)])
                if (patterns.targets and patterns.targets.shape) != (sets[0].targets and sets[0].targets.shape):
                    raise ValueError(f"Its targets do not match those of {self.files[0].name}. Import them apart.")
        account = [
            f"{file.name}: {sentence}" if len(self.files) > 1 else sentence
            for file, patterns in zip(self.files, sets, strict=False)
            for sentence in patterns.account
        ]
        account += [f"Any patterns after the first {count:,} are left out."] if count == options.first else []
        return replace(_joined(sets), account=(*account, *self.notes))

    def patterns_answering(
        self, options: ReadOptions, answers: Mapping[str, Any], layouts: list[Layout] | None = None
    ) -> PatternSet:
        """As ``patterns``, but an option in ``answers`` is used if it is asked for, such as the net's own shape."""
        try:
            return self.patterns(options, layouts)
        except Ambiguous as question:
            answer = answers.get(question.argument)
            if not answer or getattr(options, question.argument) == answer:
                raise
            return self.patterns_answering(replace(options, **{question.argument: answer}), answers, layouts)

    def layout(self, options: ReadOptions, purpose: str) -> Layout:
        """That of the one file, for "weights" or "cities"."""
        self._require_array(options.array)
        file = self.files[0].reload() if self.files[0].reload else self.files[0]
        with naming(file.name):
            if len(self.files) > 1:
                raise ValueError(f"The {purpose} come from one file, and several were given.")
            return file.content(options.array, purpose).layout(options, purpose)

    def weights(self, options: ReadOptions | str | None = None, layouts: list[Layout] | None = None) -> Floats:
        """The one file's matrix. ``options`` may be just an array's name, and ``layouts`` is as for ``patterns``."""
        layout = self.layout(options if isinstance(options, ReadOptions) else ReadOptions(array=options), "weights")
        if layouts is not None:
            layouts.append(layout)
        with naming(self.files[0].name):
            return cut_weights(layout)


def _as_places(whole: Content | None, names: list[str]) -> NumberArray | None:
    """Lists that together give cities: one for each city, or one for each axis."""
    if not (isinstance(whole, NumberArray) and names):
        return None
    values = whole.values[np.argsort(names)].T if sorted(names) == ["x", "y"] else whole.values
    return replace(whole, values=values, texts={}) if values.shape[1:] == (2,) else None


def _has_grey_levels(content: Content) -> bool:
    """Such an array is likelier to be weights than patterns."""
    return isinstance(content, NumberArray) and len(np.unique(content.values.flat[:1000])) > 2


def _joined(sets: list[PatternSet]) -> PatternSet:
    """Where some files are 0/1 and others ±1, all become ±1: otherwise off would have two spellings."""
    if len(sets) == 1:
        return sets[0]
    if is_bipolar := any(each.coding or each.values.min() < 0 for each in sets):
        sets = [each.as_bipolar() if np.isin(each.values, (0, 1)).all() else each for each in sets]
    grids = np.concatenate([each.values for each in sets]).reshape(-1, *sets[0].shape)
    targets = [each.targets for each in sets if each.targets]
    colours = [each.colours for each in sets if each.colours is not None]
    labels = tuple(label for each in sets for label in each.labels or [""] * len(each))
    return replace(
        pattern_set(grids, "bipolar" if is_bipolar else None, [name for each in sets for name in each.names]),
        targets=_joined(targets) if targets else None,
        labels=labels if any(labels) else (),
        colours=np.concatenate(colours) if len(colours) == len(sets) else None,
    )
