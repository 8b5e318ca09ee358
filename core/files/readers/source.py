"""Files that have been read once, and can then be arranged into patterns again and again."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.files.readers.adjust import pattern_set
from attractorlab.core.files.readers.errors import ask, naming
from attractorlab.core.files.readers.limits import require_set_fits
from attractorlab.core.files.readers.options import Content, ReadOptions
from attractorlab.core.files.readers.text import WHOLE
from attractorlab.core.patterns.pattern_set import PatternSet


@dataclass(frozen=True, eq=False)
class LoadedFile:
    name: str
    contents: dict[str, Content]
    stem: str = ""
    """Names an image, or the patterns of one file among several, in place of bare numbers."""

    def content(self, array: str | None) -> Content:
        names = [name for name in self.contents if name != WHOLE]
        if array is not None and names:
            if array not in names:
                raise ask(f"It holds no array of numbers called {array!r}", "array", names)
            return self.contents[array]
        if WHOLE not in self.contents and len(names) > 1:
            raise ask(f"It holds {len(names)} arrays", "array", names)
        return self.contents[WHOLE if WHOLE in self.contents else names[0]]

    def patterns(self, options: ReadOptions) -> PatternSet:
        with naming(self.name):
            patterns = self.content(options.array).patterns(options)
        if not self.stem or any(name != str(number) for number, name in enumerate(patterns.names, 1)):
            return patterns
        names = tuple(f"{self.stem} {name}" for name in patterns.names) if len(patterns) > 1 else (self.stem,)
        return replace(patterns, names=names)


@dataclass(frozen=True, eq=False)
class Source:
    """What ``load`` and its kin return. A preview calls ``patterns`` with each change of the options."""

    files: tuple[LoadedFile, ...]

    @property
    def arrays(self) -> tuple[str, ...]:
        """The values that the ``array`` option can take."""
        return tuple(dict.fromkeys(name for file in self.files for name in file.contents if name != WHOLE))

    def patterns(self, options: ReadOptions | None = None) -> PatternSet:
        options = options or ReadOptions()
        if options.array is not None and not self.arrays:
            raise ValueError(f"{self.files[0].name}: It has no named arrays. Leave array out.")
        sets: list[PatternSet] = []
        count = 0
        for file in self.files:
            sets.append(file.patterns(options))
            count += len(sets[-1])
            with naming(file.name):
                require_set_fits(count, sets[-1].values.shape[1])
        for file, patterns in zip(self.files, sets, strict=True):
            with naming(file.name):
                if patterns.shape != sets[0].shape:
                    shapes = [shape for shape, _ in Counter(each.shape for each in sets).most_common(8)]
                    cause = f"Its shape is {patterns.shape}, and that of {self.files[0].name} is {sets[0].shape}"
                    raise ask(cause, "resize", shapes)
                if (patterns.targets and patterns.targets.shape) != (sets[0].targets and sets[0].targets.shape):
                    raise ValueError(f"Its targets do not match those of {self.files[0].name}. Import them apart.")
        return _joined(sets)

    def weights(self, array: str | None = None) -> Floats:
        file = self.files[0]
        with naming(file.name):
            if len(self.files) > 1:
                raise ValueError("Weights come from one file, and several were given.")
            if array is None and len(self.arrays) > 1:
                raise ask(f"It holds {len(self.arrays)} arrays", "array", self.arrays)
            if array is not None and not self.arrays:
                raise ValueError("It has no named arrays. Leave array out.")
            return file.content(array).matrix()


def _joined(sets: list[PatternSet]) -> PatternSet:
    """Where some files are 0/1 and others ±1, all become ±1: otherwise off would have two spellings."""
    if len(sets) == 1:
        return sets[0]
    if any(each.values.min() < 0 for each in sets):
        sets = [each.as_bipolar() if np.isin(each.values, (0, 1)).all() else each for each in sets]
    targets = [each.targets for each in sets if each.targets is not None]
    grids = np.concatenate([each.values for each in sets]).reshape(-1, *sets[0].shape)
    return pattern_set(grids, [name for each in sets for name in each.names], _joined(targets) if targets else None)
