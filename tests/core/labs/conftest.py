from pathlib import Path

import pytest

from attractorlab.core.labs.reading import read_lab


@pytest.fixture
def version_1():
    """Files as the first release wrote them. They must open for ever, so they are never edited."""
    return Path(__file__).with_name("version1")


@pytest.fixture
def example(version_1):
    return read_lab(version_1 / "lab.toml")
