"""MATLAB's .mat files. SciPy's reader can crash on a damaged one, so it runs in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

from attractorlab.core.files.readers.errors import decoding
from attractorlab.core.files.readers.limits import MAT_SECONDS, MAX_UNPACKED_BYTES, require_within
from attractorlab.core.files.readers.matlab_converter import TOO_LARGE
from attractorlab.core.files.readers.numpy_files import numeric_contents, unpack
from attractorlab.core.files.readers.options import Content

CONVERTER = Path(__file__).with_name("matlab_converter.py")


def read_mat(data: bytes) -> dict[str, Content]:
    if data.startswith((b"MATLAB 7.3", b"\x89HDF")):
        raise ValueError("MATLAB's v7.3 (HDF5) format cannot be read. Save it again with save('name.mat', '-v7').")
    most_values = MAX_UNPACKED_BYTES // 8
    with decoding("MATLAB file"):
        try:
            result = subprocess.run(
                # -P keeps the script's folder off the path, where its neighbours would hide other modules.
                [sys.executable, "-P", CONVERTER, str(most_values)],
                input=data,
                capture_output=True,
                timeout=MAT_SECONDS,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except subprocess.TimeoutExpired:
            raise TimeoutError(f"it was not read in {MAT_SECONDS} seconds") from None
        if result.returncode not in (0, TOO_LARGE):
            raise RuntimeError(
                result.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "its reader crashed"
            )
    if result.returncode == TOO_LARGE:
        require_within(int(result.stdout), most_values, "values")
    return numeric_contents(unpack(result.stdout) if result.stdout else {}, from_matlab=True)
