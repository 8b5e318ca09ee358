"""From paths, pasted text or pasted pictures to a ``Source``. A file's content says its format, more than its name."""

import codecs
import gzip
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from io import BufferedIOBase, BytesIO
from pathlib import Path

from attractorlab.core.files.readers import idx, images
from attractorlab.core.files.readers.arrays import WHOLE, NumberArray
from attractorlab.core.files.readers.converted import read_mat, read_spreadsheet
from attractorlab.core.files.readers.errors import Refused, decoding, naming
from attractorlab.core.files.readers.layout import Content
from attractorlab.core.files.readers.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, count_kept, require_within
from attractorlab.core.files.readers.numpy_files import read_npy, read_npz
from attractorlab.core.files.readers.source import LoadedFile, Source
from attractorlab.core.files.readers.text import decode, read_text
from attractorlab.core.progress import report
from attractorlab.core.wording import counted, listed

FilePath = str | os.PathLike[str]
_TEXT_SUFFIXES = frozenset({".csv", ".tsv", ".txt", ".dat", ".data", ".pat", ".json", ".m"})
_SHEET_SUFFIXES = frozenset({".xlsx", ".xls", ".ods"})
SUFFIXES = tuple(sorted(images.SUFFIXES | _TEXT_SUFFIXES | _SHEET_SUFFIXES | {".npy", ".npz", ".mat", ".gz"}))
"""For a file dialog's filter. Files with other names are read too."""
_CHUNK = 2**22
_PICKLE = (
    "It is a Python pickle. Opening one can run any code, so it is not read. If you trust it, load it in Python with "
    "pickle.load, and save its arrays with numpy.savez."
)


def load(path: FilePath | Iterable[FilePath], first: int | None = None) -> Source:
    """Read a file, a folder, or several of either. With ``first``, read only what so many patterns need."""
    given = [Path(path)] if isinstance(path, str | os.PathLike) else [Path(each) for each in path]
    notes: list[str] = []
    paths = [file for each in given for file in _files_at(each, notes)]
    if not paths:
        raise ValueError("No file was given.")
    partners = {idx.labels_name(file.name) for file in paths if "images" in file.name and "idx3" in file.name}
    paths = [file for file in paths if file.name.removesuffix(".gz") not in partners]
    is_alone = len(paths) == 1
    with naming(given[0].name or str(given[0])):
        paths = paths[: count_kept(len(paths), 1, first)]
    files, room, held = list[LoadedFile](), MAX_FILE_BYTES, 0
    for file in paths:
        report("Reading", len(files) / len(paths))
        files.append(_load_file(file, first, room, is_alone=is_alone))
        room -= files[-1].size
        if pictures := files[-1].pictures:
            held += sum(frame.width * frame.height * (1 if frame.mode == "L" else 4) for frame in pictures.frames)
            with naming(file.name):
                require_within(held, MAX_UNPACKED_BYTES, "bytes of unpacked images")
    return Source(tuple(files), tuple(notes))


def load_text(text: str, name: str = "Pasted text") -> Source:
    """Read pasted text as a file would be read. Messages call it ``name``."""
    with naming(name):
        return Source((LoadedFile(name, read_text(text)),))


def load_image_bytes(data: bytes, name: str = "Pasted image") -> Source:
    """Read the bytes of a pasted image. Messages call it ``name``."""
    with naming(name):
        require_within(len(data), MAX_FILE_BYTES, "bytes to read")
        return Source((LoadedFile(name, {WHOLE: images.read_image(data)}),))


def _files_at(path: Path, notes: list[str]) -> list[Path]:
    """A folder gives its images, or else its text files, with 2.png before 10.png."""
    with naming(path.name or str(path)):
        if not path.is_dir():
            return [path]
        found = {file: _plain_name(file).suffix.lower() for file in path.iterdir() if file.name[0] != "."}
        wanted = images.SUFFIXES if images.SUFFIXES & {*found.values()} else _TEXT_SUFFIXES
        files = [file for file, suffix in found.items() if suffix in wanted and file.stem.lower() != "readme"]
        if not files:
            raise ValueError("This folder holds no images and no text files. Choose the pattern files themselves.")
    if others := sorted(file.name for file in found.keys() - files):
        notes.append(f"Not read: {listed(others)}.")
    return sorted(files, key=lambda file: (re.sub("[0-9]+", lambda run: run[0].zfill(20), file.stem.casefold()), file))


def _plain_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


@contextmanager
def _opened(path: Path) -> Iterator[BufferedIOBase]:
    """Through gzip, if the file is packed."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise ValueError("It is not an ordinary file.")
    with path.open("rb") as file:
        is_packed = file.peek(2).startswith(b"\x1f\x8b")
        with decoding("gzip file") if is_packed else nullcontext():
            yield gzip.GzipFile(fileobj=file) if is_packed else file


def _load_file(path: Path, first: int | None, room: int, *, is_alone: bool) -> LoadedFile:
    """``room`` is how many more bytes may be read."""
    name, whole = _plain_name(path), partial(_load_file, path, None, room, is_alone=is_alone)
    is_part = False
    try:
        with naming(path.name):
            with _opened(path) as stream:
                start = stream.read(512)
            if idx.SIGNATURE.match(start):
                stack, is_part = _read_idx(path, first)
                contents, size = dict[str, Content]({WHOLE: stack}), stack.values.nbytes
            else:
                is_text = name.suffix.lower() in _TEXT_SUFFIXES and not images.SIGNATURE.match(start)
                data, is_part = _read_bytes(path, room, 2 * first + 300 if first and is_text else None)
                contents, size = _contents(data, name.suffix.lower()), len(data)
    except ValueError:
        if is_part:  # such as a nested list, whose end is needed
            return whole()
        raise
    stem = "" if is_alone and not isinstance(contents.get(WHOLE), images.Pictures) else name.stem
    return LoadedFile(path.name + (" (its start)" if is_part else ""), contents, stem, size, whole if is_part else None)


def _read_bytes(path: Path, most: int, lines: int | None) -> tuple[bytes, bool]:
    """The file unpacked, or at least so many of its lines; and whether any more is left."""
    data, found = BytesIO(), 0
    is_too_large = lines is None and path.stat().st_size > most
    with _opened(path) as stream:
        while not is_too_large and (lines is None or found <= lines) and (chunk := stream.read(_CHUNK)):
            data.write(chunk)
            found += chunk.count(b"\n") if lines else 0
            is_too_large = data.tell() > most
        if is_too_large:
            remedy = "Use a smaller part of the data, such as the first patterns of a table."
            raise Refused(f"There are more bytes to read than the limit of {most:,}. {remedy}")
        data.write(stream.readline(_CHUNK))
        if data.tell() % 2 and data.getvalue().startswith(codecs.BOM_UTF16_LE):  # its line ends have two bytes
            data.write(stream.read(1))
        return data.getvalue(), bool(stream.read(1))


def _read_idx(path: Path, first: int | None) -> tuple[NumberArray, bool]:
    """The images with their labels, and whether any more are left."""
    with _opened(path) as stream:
        values, total = idx.read_idx(stream, first)
    if values.ndim == 1:
        raise ValueError("It holds only labels. Choose the file of images, and keep this one beside it.")
    beside = [path.with_name(idx.labels_name(path.name) + suffix) for suffix in ("", ".gz")]
    partner = next((file for file in beside if "images" in path.name and file.is_file()), None)
    if partner is None:
        return NumberArray(values, direction="rows"), len(values) < total
    with naming(partner.name), _opened(partner) as stream:
        labels, count = idx.read_idx(stream, first)
        if count != total or labels.ndim != 1:
            cause = f"It has {counted(count, 'label')} for {counted(total, 'image')}"
            raise Refused(f"{cause}. Put the right file in its place.")
    texts, note = {"labels": tuple(map(str, labels.tolist()))}, f"The labels come from {partner.name}."
    return NumberArray(values, texts, (note,)), len(values) < total


def _contents(data: bytes, suffix: str) -> dict[str, Content]:
    if not data:
        raise ValueError("It is empty.")
    if re.match(rb"\x80[\x02-\x05]|\([dl]p[01]\r?\n|cnumpy\.", data) or suffix in (".pickle", ".pkl"):
        raise ValueError(_PICKLE)
    if data.startswith(b"\x93NUMPY") or suffix == ".npy":
        return read_npy(data)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) or suffix in (".npz", ".xlsx", ".ods"):
        is_sheet = suffix in _SHEET_SUFFIXES or re.search(
            rb"xl/workbook|opendocument\.spreadsheet", data[:99] + data[-9999:]
        )
        return read_spreadsheet(data) if is_sheet else read_npz(data)
    # Version 4 has no signature, and Octave and save -ascii write text under the same suffix.
    if re.match(rb"MATLAB \d\.\d MAT-file|\x89HDF", data) or (suffix == ".mat" and b"\0\0" in data[:20]):
        return read_mat(data)
    if suffix in images.NETPBM_SUFFIXES and not re.match(rb"P[1-6]", data) and not images.SIGNATURE.match(data):
        data = decode(data).lstrip().encode()  # Plain PBM and PGM are text, and get saved as any text does.
    if suffix in images.SUFFIXES or images.SIGNATURE.match(data[:1000]):
        return {WHOLE: images.read_image(data)}
    return read_text(decode(data))
