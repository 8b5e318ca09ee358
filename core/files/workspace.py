"""The .alab workspace: a zip of one JSON document and some arrays. ``docs/workspace-format.md`` describes it."""

import hashlib
import os
import zipfile
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from attractorlab.core.files import SUFFIX
from attractorlab.core.files.atomic import open_atomically
from attractorlab.core.files.migrations import from_version_1, from_version_3
from attractorlab.core.files.readers.errors import decoding, naming
from attractorlab.core.files.readers.limits import MAX_UNPACKED_BYTES, require_within
from attractorlab.core.files.readers.numpy_files import unpack
from attractorlab.core.files.rows import Rows
from attractorlab.core.files.saved_scene import Count, SavedScene, put_together, taken_apart, within
from attractorlab.core.learning.registry import BUILT_IN_RULES, LONGEST_RULE_NAME, RULES, expect_rule
from attractorlab.core.learning.training import TrainedState
from attractorlab.core.patterns.coding import numeric
from attractorlab.core.public import exported
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene
from attractorlab.core.scene.workspace import Desk, Origin, Workspace

VERSION = 4
_FORMAT = "attractor-lab workspace"
_DOCUMENT = "workspace.json"
_MOST_DOCUMENT_BYTES = 2**26
_LARGEST_DEFLATED = 2**24
"""Larger arrays of real weights hardly shrink, and deflating them is slow."""


class _Header(msgspec.Struct):
    format: str
    version: int


class _Document(_Header):
    scene: SavedScene
    side_scenes: dict[str, SavedScene]
    showing: str
    step: Count
    notebook: dict[str, Any]
    origin: Origin | None
    own_rules: Annotated[
        list[Annotated[str, msgspec.Meta(max_length=LONGEST_RULE_NAME)]], msgspec.Meta(max_length=100)
    ] = []
    """The names of the user's own rules that it mentions."""


def _with_own_weights(scene: Scene, learnt: TrainedState | None) -> TrainedState | None:
    """What a user's own rule has learnt must be saved, since its code is not."""
    if learnt or scene.values.get("rule", "hebb") in BUILT_IN_RULES:
        return learnt
    try:
        return build_net(scene).trained_state()
    except ValueError:  # then it has learnt nothing
        return None


def write_workspace(workspace: Workspace, path: str | os.PathLike[str], learnt: TrainedState | None = None) -> None:
    """``learnt`` is the trained_state of the net on show. Without it the weights are learnt again on opening."""
    desk, side_scenes = workspace.desk, {}
    own, arrays = taken_apart(desk.own, _with_own_weights(desk.own, None if desk.showing else learnt))
    for place, (key, scene) in enumerate(desk.side.items()):
        side_scenes[key], more = taken_apart(scene, _with_own_weights(scene, learnt if key == desk.showing else None))
        arrays |= {f"side/{place}/{name}": values for name, values in more.items()}
    document = _Document(
        _FORMAT, VERSION, own, side_scenes, desk.showing, workspace.step, dict(workspace.notebook), workspace.origin
    )
    if own_rules := sorted(RULES.keys() - BUILT_IN_RULES):
        compact = msgspec.json.encode(document)
        document.own_rules = [name for name in own_rules if b'"rule":' + msgspec.json.encode(name) in compact]
    text = msgspec.json.format(msgspec.json.encode(document), indent=1)
    # Whatever is saved must open again.
    require_within(len(text), _MOST_DOCUMENT_BYTES, "bytes of settings and results")
    require_within(
        sum(values.nbytes + 256 for values in arrays.values()), MAX_UNPACKED_BYTES, "bytes of patterns and weights"
    )
    with open_atomically(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_DOCUMENT, text)
        for name, values in arrays.items():
            plain = values.nbytes > _LARGEST_DEFLATED and values.itemsize > 1
            archive.compression = zipfile.ZIP_STORED if plain else zipfile.ZIP_DEFLATED
            with archive.open(f"{name}.npy", "w") as member:
                if isinstance(values, Rows):
                    values.save(member)
                else:
                    np.save(member, values, allow_pickle=False)


def is_workspace(path: Path) -> bool:
    """By its name or, since people rename files, by what it holds."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _DOCUMENT in archive.namelist() or path.suffix.lower() == SUFFIX
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return path.suffix.lower() == SUFFIX


@exported
def read_workspace(path: str | os.PathLike[str]) -> Workspace:
    """Open a saved workspace, of this release or any earlier one.

    Parameters
    ----------
    path : str or path
        An ``.alab`` file.

    Returns
    -------
    Workspace
        Its ``net()`` and ``run()`` are those that the window showed.

    Examples
    --------
    Here ``letters.alab`` is the opening example, saved from the window.

    >>> read_workspace("letters.alab").run().verdict
    fixed point: stored pattern A
    """
    path = Path(path)
    with naming(path.name), path.open("rb") as file:
        require_within(path.stat().st_size, MAX_UNPACKED_BYTES + _MOST_DOCUMENT_BYTES, "bytes to read")
        if (start := file.read(2)) != b"PK":
            raise ValueError(
                "It is empty." if not start else "It is not a workspace. To read patterns from it, import it."
            )
        with decoding("workspace"):
            archive = zipfile.ZipFile(file)
            size = archive.getinfo(_DOCUMENT).file_size
        require_within(size, _MOST_DOCUMENT_BYTES, "bytes of settings and results")
        with decoding("workspace"):
            text = archive.read(_DOCUMENT)
            header = msgspec.json.decode(text, type=_Header)
        if header.format != _FORMAT or header.version < 1:
            raise ValueError("It is not an Attractor Lab workspace.")
        if header.version > VERSION:
            raise ValueError(
                f"It was saved by a newer version of Attractor Lab (format {header.version}; this one reads up to "
                f"{VERSION}). Update Attractor Lab to open it."
            )
        arrays = {name: numeric(values, name) for name, values in unpack(file).items() if values is not None}
        with decoding("workspace"):
            fields = msgspec.json.decode(text)
            if header.version == 1:
                fields, arrays = from_version_1(fields, arrays)
            document = msgspec.convert(fields, _Document)
        if header.version <= 3:
            document.notebook = from_version_3(document.notebook)
        for name in document.own_rules:
            expect_rule(name)
        if document.showing and document.showing not in document.side_scenes:
            raise ValueError("It is damaged: the scene on show is missing.")
        side = {
            key: put_together(scene, within(arrays, f"side/{place}/"))
            for place, (key, scene) in enumerate(document.side_scenes.items())
        }
        desk = Desk(put_together(document.scene, arrays), side, document.showing)
        return Workspace(desk, document.step, document.notebook, document.origin)


def is_redundant(autosave: Path) -> bool:
    """Whether the file that an autosave belongs to holds the same work, as after a crash at the end of a save."""
    try:
        origin, work = _origin_and_work(autosave)
        return origin is not None and _origin_and_work(Path(origin["path"]))[1] == work
    except ValueError:
        return False


def _origin_and_work(path: Path) -> tuple[Any, object]:
    """The work is the document, apart from the step on show, and the checksums of the arrays."""
    with decoding("workspace"), zipfile.ZipFile(path) as archive:
        require_within(archive.getinfo(_DOCUMENT).file_size, _MOST_DOCUMENT_BYTES, "bytes of settings and results")
        document = msgspec.json.decode(archive.read(_DOCUMENT)) | {"step": 0}
        arrays = {each.filename: (each.CRC, each.file_size) for each in archive.infolist()}
        del arrays[_DOCUMENT]
        return document.pop("origin"), (document, arrays)


def digest_of(path: Path) -> str:
    """Stands for a file's content, so that a change to it can be noticed."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
