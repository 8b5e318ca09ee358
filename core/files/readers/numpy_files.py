"""NumPy's .npy and .npz files. Nothing is unpickled."""

import io
import math
import zipfile
from typing import IO

from numpy.lib import format as npy

from attractorlab.core.arrays import Array
from attractorlab.core.files.readers.arrays import NUMERIC, WHOLE, NumberArray, named_arrays
from attractorlab.core.files.readers.conventions import NPZ_TEXTS
from attractorlab.core.files.readers.errors import Refused, decoding
from attractorlab.core.files.readers.layout import Content
from attractorlab.core.files.readers.limits import MAX_ARRAYS, MAX_UNPACKED_BYTES, require_within
from attractorlab.core.limits import MAX_PATTERN_VALUES
from attractorlab.core.wording import counted


def read_npy(data: bytes) -> dict[str, Content]:
    return named_arrays({WHOLE: _read_array(io.BytesIO(data), len(data))})


def read_npz(data: bytes) -> dict[str, Content]:
    """An exported set is read whole, with its names, labels and targets."""
    arrays = unpack(data)
    with decoding("list of names"):
        lists = {kind: tuple(map(str, a.ravel().tolist())) for kind in NPZ_TEXTS if (a := arrays.get(kind)) is not None}
    contents, patterns, targets = named_arrays(arrays), arrays.get("patterns"), arrays.get("targets")
    is_export = "names" in lists and set(arrays) <= {"patterns", "targets", *NPZ_TEXTS} and "patterns" in contents
    if is_export and patterns is not None and patterns.ndim == 3:
        if targets is not None and (targets.shape[:1] != patterns.shape[:1] or "targets" not in contents):
            raise ValueError(f"It has {counted(len(patterns), 'pattern')}, but not as many targets.")
        texts = {kind: words for kind, words in lists.items() if len(words) == len(patterns)}
        contents[WHOLE] = NumberArray(patterns, texts, targets=targets)
    return contents


@decoding("archive")
def unpack(data: bytes | IO[bytes]) -> dict[str, Array | None]:
    """The arrays of a zip by their names, with ``None`` for any that holds neither numbers nor text."""
    archive = zipfile.ZipFile(io.BytesIO(data) if isinstance(data, bytes) else data)
    members = [member for member in archive.infolist() if member.filename.endswith(".npy")]
    if not members:
        raise Refused("This archive holds no NumPy arrays. Unpack it first.")
    require_within(len(members), MAX_ARRAYS, "arrays")
    require_within(sum(member.file_size for member in members), MAX_UNPACKED_BYTES, "bytes when it is unpacked")
    return {each.filename.removesuffix(".npy"): _read_array(archive.open(each), each.file_size) for each in members}


@decoding("NumPy array")
def _read_array(stream: IO[bytes], size: int) -> Array | None:
    """NumPy allocates what the header declares before it reads, so the header is checked first."""
    read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(stream)
    if dtype.kind not in NUMERIC + "U":
        return None
    require_within(math.prod(shape), MAX_PATTERN_VALUES, "values in an array")
    if math.prod(shape) * dtype.itemsize > size - stream.tell():
        raise EOFError(f"its header promises an array of shape {shape}")
    stream.seek(0)
    return npy.read_array(stream, allow_pickle=False)
