"""The files that students sent, in folders and zips. A zip is read where it is, and never unpacked to disk."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path, PurePosixPath

from attractorlab.core.files.readers.errors import decoding, naming
from attractorlab.core.labs.hand_in import MOST_BYTES, SUFFIX
from attractorlab.core.labs.small_files import read_small, read_within
from attractorlab.core.marking.marks import MARKS_SUFFIX
from attractorlab.core.progress import checkpoint

MOST_FILES = 20_000
_MOST_IN_A_STUDENTS_ZIP = 8
_MOST_GROWTH, _HARMLESS_BYTES = 200, 2**20
"""A hand-in unpacks to a few times its size. One that grows far more is refused, unless it is small anyway."""
_MOST_GLANCED_AT = 500
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_NOT_HAND_INS = {".toml", ".csv", MARKS_SUFFIX}
"""Labs and earlier grades. Any other file may get a row, so that no student is passed over in silence."""


@dataclass(frozen=True)
class Submission:
    name: str
    """Its path within the folder or the zip, with "/" between the parts."""
    read: Callable[[], bytes]
    """Raises a ValueError or an OSError if the file cannot be had."""
    source: str = ""
    """The start of the name, if that only tells which of several folders and zips it is in."""

    @property
    def is_page(self) -> bool:
        """Whether it is a web page, as a report is."""
        return _suffix(self.name) in (".html", ".htm")


@contextmanager
def submissions_in(sources: Sequence[Path], but_not: Sequence[Path] = ()) -> Iterator[list[Submission]]:
    """List the files of these folders, zips or single hand-ins. They can be read until the block ends.

    Files in the places ``but_not`` are left out. With several sources, each name begins with that of its source.
    Raises a ValueError if a source cannot be opened at all, or holds nothing.
    """
    with ExitStack() as open_zips:
        submissions: list[Submission] = []
        for source in sources:
            with naming(source.name or str(source)):
                found = list(islice(_files_of(source, but_not, open_zips), MOST_FILES + 1))
                if not found:
                    raise ValueError("It holds no hand-ins.")
                if len(found) > MOST_FILES:
                    raise ValueError(f"It holds more than {MOST_FILES:,} files. Check that it is the right one.")
            is_one_file = source.is_file() and not _is_zip(source.name)
            if len(sources) > 1 and not is_one_file:
                outer = _printable(source.resolve().name)
                found = [replace(each, source=f"{outer}/") for each in _within(outer, found)]
            submissions += found
        yield submissions


def holds_hand_ins(path: Path) -> bool:
    """Whether a quick look finds a hand-in in this folder or zip, or this is one."""
    with suppress(OSError, ValueError):
        if path.is_dir():
            near = chain(islice(path.iterdir(), _MOST_GLANCED_AT), islice(path.glob("*/*"), _MOST_GLANCED_AT))
            return any(_suffix(each.name) == SUFFIX for each in near)
        if _is_zip(path.name):
            with decoding("zip"), zipfile.ZipFile(path) as archive:
                return any(_suffix(name) == SUFFIX for name in archive.namelist())
    return _suffix(path.name) == SUFFIX


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _is_zip(name: str) -> bool:
    return _suffix(name) == ".zip"


def _is_passed_over(name: str) -> bool:
    return _suffix(name) in _NOT_HAND_INS or any(part.startswith((".", "__MACOSX")) for part in name.split("/"))


def _within(outer: str, submissions: Sequence[Submission]) -> list[Submission]:
    return [replace(each, name=f"{outer}/{each.name}") for each in submissions]


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _refused(name: str, cause: str) -> Submission:
    def read() -> bytes:
        raise ValueError(cause)

    return Submission(name, read)


def _files_of(source: Path, but_not: Sequence[Path], open_zips: ExitStack) -> Iterator[Submission]:
    if source.is_dir():
        yield from _folder(source, {path.resolve() for path in but_not}, open_zips)
    elif not source.exists():
        raise ValueError("There is no such folder or file.")
    elif _is_zip(source.name):
        yield from _download(source, open_zips)
    else:
        yield Submission(_printable(source.name), partial(read_small, source, MOST_BYTES))


def _folder(folder: Path, but_not: set[Path], open_zips: ExitStack) -> Iterator[Submission]:
    for path in sorted(folder.rglob("*")):
        checkpoint()
        name = _printable(path.relative_to(folder).as_posix())
        if path.is_dir() or _is_passed_over(name) or (but_not and but_not & {path.resolve(), *path.resolve().parents}):
            continue
        file = Submission(name, partial(read_small, path, MOST_BYTES))
        if not _is_zip(name):
            yield file
        elif path.parent == folder and path.is_file() and holds_hand_ins(path):
            yield from _within(name, list(_download(path, open_zips)))
        else:
            yield from _students_zip(file)


def _download(path: Path, open_zips: ExitStack) -> Iterator[Submission]:
    if not path.is_file():
        raise ValueError("It is not a file.")
    file = open_zips.enter_context(path.open("rb"))
    with decoding("zip"):
        archive = zipfile.ZipFile(file)
    for member in _members(archive):
        checkpoint()
        yield from _students_zip(member) if _is_zip(member.name) else [member]


def _students_zip(packed: Submission) -> list[Submission]:
    """Its hand-ins, since some systems take only zips. Each read opens it again, so that none stays in memory."""

    def hand_ins() -> list[Submission]:
        data = io.BytesIO(packed.read())
        with decoding("zip"):
            archive = zipfile.ZipFile(data)
        return [each for each in _members(archive) if _suffix(each.name) == SUFFIX]

    def read(place: int) -> bytes:
        return hand_ins()[place].read()

    try:
        names = [each.name for each in hand_ins()]
    except (ValueError, OSError) as error:
        return [_refused(packed.name, str(error))]
    if not 0 < len(names) <= _MOST_IN_A_STUDENTS_ZIP:
        return [_refused(packed.name, f"It is a zip with {len(names):,} hand-ins in it, where one is wanted.")]
    return _within(packed.name, [Submission(name, partial(read, place)) for place, name in enumerate(names)])


def _members(archive: zipfile.ZipFile) -> Iterator[Submission]:
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        name = re.sub(r"\A(\./)+", "", _name_of(member).replace("\\", "/"))
        if not name or name.endswith("/"):
            continue
        if re.match(r"/|[A-Za-z]:", name) or ".." in name.split("/"):
            yield _refused(name, "Its path leads outside the zip, so it was not read.")
        elif not _is_passed_over(name):
            yield Submission(name, partial(_unpacked, archive, member))


def _name_of(member: zipfile.ZipInfo) -> str:
    """Some programs write UTF-8 without saying so, and the library then reads it as code page 437."""
    if not member.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise ValueError("It needs a password.")
    # The library cannot limit what the other methods unpack to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("It is packed by an unusual method. Unpack the zip yourself, and open the folder.")
    if member.file_size > min(MOST_BYTES, max(_HARMLESS_BYTES, _MOST_GROWTH * member.compress_size)):
        raise ValueError(
            f"It would unpack from {member.compress_size:,} to {member.file_size:,} bytes, "
            "which is too large for a hand-in."
        )
    with decoding("file"), archive.open(member) as file:
        data = file.read(member.file_size + 1)
    return read_within(io.BytesIO(data), MOST_BYTES)
