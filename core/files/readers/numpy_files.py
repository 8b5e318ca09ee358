"""NumPy's .npy and .npz files. Nothing is unpickled."""

import io
import math
import zipfile
from dataclasses import dataclass, replace
from functools import cached_property
from typing import IO

from numpy.lib import format as npy

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.files.readers.conventions import NPZ_MEMBERS
from attractorlab.core.files.readers.errors import decoding
from attractorlab.core.files.readers.limits import MAX_ARRAYS, MAX_UNPACKED_BYTES, require_within
from attractorlab.core.files.readers.numeric import NumberTable, table_or_stack
from attractorlab.core.files.readers.options import Content, ReadOptions
from attractorlab.core.files.readers.text import WHOLE
from attractorlab.core.limits import MAX_PATTERN_VALUES
from attractorlab.core.patterns.pattern_set import PatternSet

_NUMERIC = "biuf"


@dataclass(frozen=True, eq=False)
class _Stored:
    """An array that is checked only when it is chosen, so that an odd neighbour does not spoil the file."""

    values: Array
    from_matlab: bool

    @cached_property
    def numbers(self) -> NumberTable:
        return NumberTable(table_or_stack(self.values), from_matlab=self.from_matlab)

    def patterns(self, options: ReadOptions) -> PatternSet:
        return self.numbers.patterns(options)

    def matrix(self) -> Floats:
        return self.numbers.matrix()


def read_npy(data: bytes) -> dict[str, Content]:
    return numeric_contents({WHOLE: _read_array(io.BytesIO(data), len(data))})


def read_npz(data: bytes) -> dict[str, Content]:
    arrays = unpack(data)
    contents = numeric_contents(arrays)
    inputs, targets = (_exported_side(arrays, *members) for members in NPZ_MEMBERS)
    if inputs is not None and set(arrays) <= {member for side in NPZ_MEMBERS for member in side}:
        if targets is not None and len(targets.values) != len(inputs.values):
            raise ValueError(f"It has {len(inputs.values):,} patterns but {len(targets.values):,} targets.")
        contents[WHOLE] = replace(inputs, targets=targets)
    return contents


def unpack(data: bytes) -> dict[str, Array | None]:
    with decoding("archive"):
        archive = zipfile.ZipFile(io.BytesIO(data))
    members = [member for member in archive.infolist() if member.filename.endswith(".npy")]
    if not members:
        raise ValueError("This archive holds no NumPy arrays. Unpack it first; from a spreadsheet, save as CSV.")
    require_within(len(members), MAX_ARRAYS, "arrays")
    require_within(sum(member.file_size for member in members), MAX_UNPACKED_BYTES, "bytes when it is unpacked")
    arrays = {}
    for member in members:
        with decoding("archive"):
            stream = archive.open(member)
        with stream:
            arrays[member.filename.removesuffix(".npy")] = _read_array(stream, member.file_size)
    return arrays


def numeric_contents(arrays: dict[str, Array | None], *, from_matlab: bool = False) -> dict[str, Content]:
    """The arrays that can be patterns or weights. Single numbers count only where there is nothing else."""
    usable = {name: a for name, a in arrays.items() if a is not None and a.dtype.kind in _NUMERIC and a.size}
    if not usable:
        raise ValueError("It holds no array of real numbers. Save a plain numeric array, without objects or text.")
    larger = {name: values for name, values in usable.items() if values.size > 1}
    return {name: _Stored(values, from_matlab) for name, values in (larger or usable).items()}


def _exported_side(arrays: dict[str, Array | None], values_member: str, names_member: str) -> NumberTable | None:
    values, names = arrays.get(values_member), arrays.get(names_member)
    if values is None or names is None or values.ndim != 3 or values.dtype.kind not in _NUMERIC or not values.size:
        return None
    if names.dtype.kind != "U" or names.shape != values.shape[:1]:
        return None
    with decoding("list of names"):
        return NumberTable(values, tuple(names.tolist()))


def _read_array(stream: IO[bytes], size: int) -> Array | None:
    """NumPy allocates what the header declares before it reads, so the header is checked first."""
    with decoding("NumPy array"):
        read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        shape, _, dtype = read_header(stream)
    if dtype.kind not in _NUMERIC + "U":
        return None
    require_within(math.prod(shape), MAX_PATTERN_VALUES, "values in an array")
    with decoding("NumPy array"):
        if math.prod(shape) * dtype.itemsize > size - stream.tell():
            raise EOFError(f"its header promises an array of shape {shape}")
        stream.seek(0)
        return npy.read_array(stream, allow_pickle=False)
