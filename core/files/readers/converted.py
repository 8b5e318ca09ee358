"""MATLAB files and spreadsheets. Their libraries can crash on a damaged file, so they run in a process of their own."""

import io
import json
import os
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

from attractorlab.core.files.readers import limits
from attractorlab.core.files.readers.arrays import named_arrays
from attractorlab.core.files.readers.errors import NO_NUMBERS, Refused, decoding
from attractorlab.core.files.readers.layout import Content
from attractorlab.core.files.readers.numpy_files import unpack
from attractorlab.core.files.readers.text import Text
from attractorlab.core.threads import ONE_THREAD

CONVERTER = Path(__file__).with_name("converter.py")


@decoding("MATLAB file")
def read_mat(data: bytes) -> dict[str, Content]:
    """Each variable that holds numbers, by its name."""
    if data.startswith(b"MATLAB 7.3") or b"\x89HDF" in (data[:4], data[512:516]):
        raise Refused("MATLAB's v7.3 (HDF5) format cannot be read. Save it again with save('name.mat', '-v7').")
    packed = _converted("MATLAB file", data, limits.MAX_UNPACKED_BYTES // 8, "values")
    return named_arrays(unpack(packed) if packed else {}, from_matlab=True)


@decoding("spreadsheet")
def read_spreadsheet(data: bytes) -> dict[str, Content]:
    """Each sheet that holds numbers or a drawing, as the text that its cells would give if they were copied."""
    if data.startswith(b"PK"):
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        limits.require_within(size, limits.MAX_SHEET_BYTES, "bytes when it is unpacked")
    written = json.loads(_converted("spreadsheet", data, limits.MAX_SHEET_CELLS, "cells"))
    sheets = {name: Text(lines) for name, lines in written.items() if lines}
    notes = {name: tuple(f"The sheet {other!r} is not read." for other in sheets if other != name) for name in sheets}
    usable = [name for name, sheet in sheets.items() if sheet.holds_data()]
    if not usable:
        raise Refused(NO_NUMBERS)
    return {name: replace(sheets[name], notes=notes[name]) for name in usable}


def _converted(kind: str, data: bytes, most: int, what: str) -> bytes:
    # -P keeps the script's folder off the path, where its neighbours would hide other modules.
    command = [sys.executable, "-P", str(CONVERTER), kind, str(most)]
    try:
        result = subprocess.run(
            command,
            input=data,
            capture_output=True,
            timeout=limits.CONVERTER_SECONDS,
            env=os.environ | ONE_THREAD | {"RUST_BACKTRACE": "0"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError(f"it was not read in {limits.CONVERTER_SECONDS} seconds") from None
    said = result.stderr.decode(errors="replace").strip()
    if result.returncode and re.search("memory allocation|MemoryError|limit exceeded", said):
        raise Refused(f"It has more than the limit of {most:,} {what}. Save a smaller part of the data.")
    if result.returncode:
        raise RuntimeError(said.rpartition("\n")[2] or "its reader crashed")
    return result.stdout
