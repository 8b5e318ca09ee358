"""MNIST's IDX files: a header of sizes, and then the numbers."""

import math
import re
from io import BufferedIOBase

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.files.readers.errors import Refused
from attractorlab.core.files.readers.limits import MAX_FILE_BYTES, count_kept, require_within

SIGNATURE = re.compile(rb"\0\0[\x08\x09\x0b-\x0e][\x01-\x04]")
_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}


def labels_name(images_name: str) -> str:
    """The name of the file of labels that goes with a file of pictures, without any .gz."""
    return images_name.removesuffix(".gz").replace("images", "labels").replace("idx3", "idx1")


def read_idx(stream: BufferedIOBase, first: int | None) -> tuple[Array, int]:
    """The first items, and how many the file has."""

    def exactly(size: int) -> bytes:
        if len(data := stream.read(size)) < size:
            raise Refused("This IDX file is cut short. Download it again.")
        return data

    if not SIGNATURE.match(start := exactly(4)):
        raise Refused("It is not an IDX file. Download it again.")
    total, *shape = np.frombuffer(exactly(4 * start[3]), ">u4").tolist()
    if 0 in (total, *shape):
        raise Refused("It is empty.")
    count, kind = count_kept(total, math.prod(shape), first), np.dtype(_TYPES[start[2]])
    require_within(size := count * math.prod(shape) * kind.itemsize, MAX_FILE_BYTES, "bytes to read")
    values = np.frombuffer(exactly(size), kind).reshape(count, *shape)
    if count == total and stream.read(1):  # reading to the end also checks a gzip file's sum
        raise Refused(f"It holds more than the {total:,} items that its header gives. Download it again.")
    return values, total
