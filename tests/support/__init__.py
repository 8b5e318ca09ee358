"""What several test files share."""

import os
import shutil
import sys
from ctypes.util import find_library
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
PRIVATE_DATA = """
from pathlib import Path
from attractorlab.gui.controllers import user_data
user_data.data_folder = Path("data").absolute
"""
"""Begins a program that opens a window, and keeps it from the user's own preferences and autosaves on any system."""


def shared_file(name):
    """A real user's file, from beside the checkout. The test is skipped where there is none."""
    path = ROOT.parent / "shared" / "files" / name
    if not path.exists():
        pytest.skip("the shared files are not here")
    return path


def random_signs(seed, *shape):
    return np.random.default_rng(seed).choice([-1, 1], shape)


def noisy(patterns, share, seed=0):
    return patterns * np.where(np.random.default_rng(seed).random(np.shape(patterns)) < share, -1, 1)


def needs(program):
    """Marks a test that reads an export with another program. CI installs these, so that there it must run."""
    missing = shutil.which(program) is None and not os.environ.get("ATTRACTOR_LAB_RENDERERS")
    return pytest.mark.skipif(missing, reason=f"{program} is not installed")


reads_spreadsheets = pytest.mark.skipif(
    sys.platform == "win32" and not find_library("bcryptprimitives"),
    reason="the spreadsheet library needs bcryptprimitives.dll, which Windows has and Wine 8 lacks",
)
