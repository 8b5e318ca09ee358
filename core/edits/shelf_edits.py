"""Edits of the shelf of memories."""

import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np

from attractorlab.core import limits
from attractorlab.core.analysis.breakpoints import Breakpoint
from attractorlab.core.arrays import Array, compact
from attractorlab.core.edits.run_edits import restarted
from attractorlab.core.patterns import generators
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.scene.scene import Memory, Scene, Setup
from attractorlab.core.wording import counted

LONGEST_NAME = 60


def with_shelf(scene: Scene, shelf: Sequence[Memory]) -> Scene:
    """Learning starts afresh on the whole shelf, so that no memory is left out of it."""
    _require_room(scene, len(shelf))
    return restarted(scene, shelf=partnered(scene, tuple(shelf)), stop_after=None)


def _require_room(scene: Scene, memories: int) -> None:
    if memories and not scene.model_class.stores_patterns:
        raise ValueError(f"The model “{scene.model_class.label}” stores no patterns. Choose another model first.")
    most = min(limits.MAX_PATTERNS, limits.MAX_PATTERN_VALUES // sum(scene.sizes))
    if memories > most:
        raise ValueError(f"The shelf of a net this size holds at most {most:,} memories, not {memories:,}.")


def partnered(scene: Scene, shelf: tuple[Memory, ...]) -> tuple[Memory, ...]:
    """A model of pairs gives a stand-in to each pattern that has no partner, and other models take those away."""
    paired = scene.layer_count == 2
    if not any(len(memory.sides) < 2 if paired else memory.stand_in for memory in shelf):
        return shelf

    def fitted(memory: Memory, stand_in: Array) -> Memory:
        if paired and len(memory.sides) < 2:
            return replace(memory, sides=(*memory.sides, compact(stand_in)), stand_in=True)
        # One that was moved or resized would not come back the same, so it stays, out of sight.
        if not paired and memory.stand_in and np.array_equal(memory.sides[1], stand_in):
            return replace(memory, sides=memory.sides[:1], stand_in=False)
        return memory

    return tuple(map(fitted, shelf, _stand_ins(len(shelf), len(scene.pattern_cues[1]))))


def _stand_ins(count: int, size: int) -> Array:
    """They are orthogonal as far as they can be."""
    try:
        orthogonal = generators.orthogonal_patterns(min(size, max(16, count)), size, Draws(0))
    except ValueError:
        orthogonal = np.empty((0, size), np.int8)
    return np.vstack([orthogonal, generators.random_patterns(count, size, Draws(1))])


def _free_names(taken: set[str], wanted: str = "") -> Iterator[str]:
    names = (f"{wanted} ({n})" for n in count(2)) if wanted else chain(string.ascii_uppercase, map(str, count(27)))
    return (name for name in names if name not in taken)


def add(scene: Scene, sides: Sequence[Sequence[Array]], names: Sequence[str] = ()) -> Scene:
    """``sides`` holds each new memory's pattern, with its partner if it has one."""
    return add_compact(scene, [tuple(map(compact, patterns)) for patterns in sides], names)


def add_compact(
    scene: Scene,
    sides: Sequence[tuple[Array, ...]],
    names: Sequence[str],
    labels: Sequence[str] = (),
    *,
    enabled: bool = True,
) -> Scene:
    """As ``add``, for patterns that are in the scene's form already, and so need no copy."""
    shelf, taken = list(scene.shelf), {memory.name for memory in scene.shelf}
    free: dict[str, Iterator[str]] = {}  # each goes on from where it was, so that many of one name cost no more
    for index, patterns in enumerate(sides):
        name = tidied(names[index]) if names else ""
        if not name or name in taken:
            name = next(free.setdefault(name, _free_names(taken, name)))
        taken.add(name)
        shelf.append(Memory(name, patterns, enabled, label=tidied(labels[index]) if labels else ""))
    return with_shelf(scene, shelf)


def tidied(text: str) -> str:
    """As a name or a label: on one line, and not too long."""
    return " ".join(text.split())[:LONGEST_NAME]


def require_known(scene: Scene, sides: Sequence[Array]) -> None:
    """Refuse patterns whose unknown units keep them from being a memory."""
    for side, layer in zip(sides, scene.model_class.layer_names, strict=False):
        if not side.any() and scene.units.bounded:
            raise ValueError(f"The {layer or 'whole'} grid is unknown. Draw on it first.")
        if not scene.grey and not side.all():
            unknown = counted(len(side) - int(np.count_nonzero(side)), "unit")
            raise ValueError(
                f"A memory cannot have unknown units, and this has {unknown} unknown. Paint them on or off."
            )


def store(scene: Scene, sides: Sequence[Array], name: str = "") -> Scene:
    """Add one memory, under a free name if it has none."""
    require_known(scene, sides)
    return add(scene, [sides], [name])


def changed(scene: Scene, place: int, memory: Memory) -> Scene:
    """With this memory in place of the one there."""
    return with_shelf(scene, [*scene.shelf[:place], memory, *scene.shelf[place + 1 :]])


def rename(scene: Scene, place: int, name: str) -> Scene:
    """Breakpoints on the memory follow it, and the run keeps its branches."""
    name, old = " ".join(name.split()), scene.shelf[place]
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"A name needs 1 to {LONGEST_NAME} characters.")
    if any(memory.name == name for memory in scene.shelf if memory is not old):
        raise ValueError(f"Another memory is called “{name}”. Choose a different name.")

    def points(setup: Setup) -> tuple[Breakpoint, ...]:
        return tuple(replace(point, memory=name) if point.memory == old.name else point for point in setup.breakpoints)

    parked = {model: replace(setup, breakpoints=points(setup)) for model, setup in scene.parked.items()}
    shelf = changed(scene, place, replace(old, name=name)).shelf
    return replace(scene, shelf=shelf, breakpoints=points(scene), parked=parked)


def switch(scene: Scene, places: int | Sequence[int], enabled: bool) -> Scene:
    """Switch the memories at these places on or off."""
    chosen = {places} if isinstance(places, int) else set(places)
    return with_shelf(
        scene,
        [memory.switched(enabled) if place in chosen else memory for place, memory in enumerate(scene.shelf)],
    )


def sample(scene: Scene, places: Sequence[int], number: int, seed: int) -> Scene:
    """Switch on so many of the memories at these places, chosen at random, and switch all others off."""
    if not places:
        raise ValueError("No memory is listed, so there is none to sample. Clear the search and the filters.")
    chosen = {places[index] for index in Draws(seed, 5).permutation(len(places))[:number].tolist()}
    return with_shelf(scene, [memory.switched(place in chosen) for place, memory in enumerate(scene.shelf)])


def delete(scene: Scene, places: Sequence[int]) -> Scene:
    """Without the memories at these places."""
    gone = set(places)
    return with_shelf(scene, [memory for place, memory in enumerate(scene.shelf) if place not in gone])


def move(scene: Scene, place: int, to: int) -> Scene:
    """Move a memory so that it ends up at the place ``to``."""
    shelf = list(scene.shelf)
    shelf.insert(max(0, to), shelf.pop(place))
    return with_shelf(scene, shelf)


def emptied(scene: Scene) -> Scene:
    """Ready for other patterns, without what spoke of the old ones or stood in place of their weights."""
    return replace(scene, shelf=(), cue_list=(), typed=None, spare_weights=(), title="", note="", words=False)


def use_as_cue(scene: Scene, place: int, side: int = 0) -> Scene:
    """In a model of pairs the other layer is left without a cue."""
    cues = [compact(np.zeros(len(cue))) for cue in scene.cues]
    cues[side] = compact(scene.shelf[place].sides[side])
    return restarted(scene, pattern_cues=tuple(cues), cue_label=scene.shelf[place].label)


GENERATORS = {
    "orthogonal": "Orthogonal",
    "random": "Random",
    "biased": "Biased",
    "sparse": "Sparse",
    "correlated": "Correlated",
}


def generate(scene: Scene, kind: str, number: int, level: float, seed: int) -> Scene:
    """Replace the shelf. ``level`` is the activity of sparse or biased patterns, or the overlap of correlated ones."""
    return use_as_cue(add_generated(emptied(scene), kind, number, level, seed), 0)


def add_generated(scene: Scene, kind: str, number: int, level: float, seed: int) -> Scene:
    """The same after the memories that the shelf has. The cue stays as it is."""
    _require_room(scene, len(scene.shelf) + number)
    # The shelf's length keys the draws too, so that one seed never adds the same pattern twice.
    draws = Draws(seed, 4, len(scene.shelf)) if scene.shelf else Draws(seed, 4)
    makers: dict[str, Callable[[int], Array]] = {
        "orthogonal": lambda size: generators.orthogonal_patterns(number, size, draws),
        "random": lambda size: generators.random_patterns(number, size, draws),
        "biased": lambda size: generators.biased_patterns(number, size, draws, level),
        "sparse": lambda size: generators.sparse_patterns(number, size, draws, level),
        "correlated": lambda size: generators.correlated_patterns(number, size, draws, level),
    }
    make = makers[kind]
    sides = [make(scene.sizes[0])] + [
        draws.signs(number, size) if kind == "orthogonal" else make(size) for size in scene.sizes[1:]
    ]
    return add(scene, list(zip(*sides, strict=True)))
