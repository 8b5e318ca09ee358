"""From paths, pasted text or pasted pictures to a ``Source``. A file's content says its format, more than its name."""

import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path

from attractorlab.core.files.readers import images
from attractorlab.core.files.readers.errors import naming
from attractorlab.core.files.readers.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, require_within
from attractorlab.core.files.readers.matlab import read_mat
from attractorlab.core.files.readers.numpy_files import read_npy, read_npz
from attractorlab.core.files.readers.options import Content
from attractorlab.core.files.readers.source import LoadedFile, Source
from attractorlab.core.files.readers.text import WHOLE, decode, read_text
from attractorlab.core.limits import MAX_PATTERNS

FilePath = str | os.PathLike[str]
SUFFIXES = tuple(
    sorted(images.SUFFIXES | {".csv", ".tsv", ".txt", ".dat", ".pat", ".json", ".m", ".npy", ".npz", ".mat"})
)
"""For a file dialog's filter. Files with other names are read too."""


def load(path: FilePath | Iterable[FilePath]) -> Source:
    """Read a file, a folder of images, or several of either."""
    given = [Path(path)] if isinstance(path, str | os.PathLike) else [Path(each) for each in path]
    paths = [file for each in given for file in _files_at(each)]
    if not paths:
        raise ValueError("No file was given.")
    with naming(given[0].name or str(given[0])):
        require_within(len(paths), MAX_PATTERNS, "files")
    size = 0
    for file in paths:
        with naming(file.name):
            status = file.stat()
            if not stat.S_ISREG(status.st_mode):
                raise ValueError("It is not an ordinary file.")
            size += status.st_size
            require_within(size, MAX_FILE_BYTES, "bytes to read")
    files = []
    held = 0
    for file in paths:
        with naming(file.name):
            contents = _contents(file.read_bytes(), file.suffix.lower())
            picture = contents.get(WHOLE)
            if isinstance(picture, images.Pictures):
                held += picture.frames.nbytes
                require_within(held, MAX_UNPACKED_BYTES, "bytes of unpacked images")
        is_named_by_file = len(paths) > 1 or isinstance(picture, images.Pictures)
        files.append(LoadedFile(file.name, contents, file.stem if is_named_by_file else ""))
    return Source(tuple(files))


def load_text(text: str, name: str = "Pasted text") -> Source:
    with naming(name):
        return Source((LoadedFile(name, read_text(text)),))


def load_image_bytes(data: bytes, name: str = "Pasted image") -> Source:
    with naming(name):
        require_within(len(data), MAX_FILE_BYTES, "bytes to read")
        return Source((LoadedFile(name, {WHOLE: images.read_image(data)}),))


def _files_at(path: Path) -> list[Path]:
    with naming(path.name or str(path)):
        if not path.is_dir():
            return [path]
        found = [file for file in path.iterdir() if file.suffix.lower() in images.SUFFIXES and file.name[0] != "."]
        if not found:
            raise ValueError("This folder holds no images. Choose the pattern files themselves.")
    return sorted(found, key=_natural_order)


def _natural_order(path: Path) -> tuple[str, str]:
    """2.png comes before 10.png."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), path.stem.casefold()), path.name


def _contents(data: bytes, suffix: str) -> dict[str, Content]:
    if not data:
        raise ValueError("It is empty.")
    if data.startswith(b"\x93NUMPY") or suffix == ".npy":
        return read_npy(data)
    if data.startswith(b"PK\x03\x04") or suffix == ".npz":
        return read_npz(data)
    # Version 4 has no signature, and Octave and save -ascii write text under the same suffix.
    if re.match(rb"MATLAB \d\.\d MAT-file|\x89HDF", data) or (suffix == ".mat" and b"\0\0" in data[:20]):
        return read_mat(data)
    if suffix in images.NETPBM_SUFFIXES and not re.match(rb"P[1-6]", data) and not images.SIGNATURE.match(data):
        data = decode(data).lstrip().encode()  # Plain PBM and PGM are text, and get saved as any text does.
    if suffix in images.SUFFIXES or images.SIGNATURE.match(data[:1000]):
        return {WHOLE: images.read_image(data)}
    return read_text(decode(data))
