"""A failed save leaves the earlier file whole."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from attractorlab.core.files.atomic import write_atomically


@pytest.fixture
def saved(tmp_path: Path) -> Path:
    write_atomically(tmp_path / "work", b"old")
    return tmp_path / "work"


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_full_disk(saved: Path, monkeypatch: pytest.MonkeyPatch, step: str) -> None:
    def fail(*_: object) -> None:
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(OSError, match="No space") as caught:
        write_atomically(saved, b"new")
    assert caught.value.filename == str(saved)
    assert {file: file.read_bytes() for file in saved.parent.iterdir()} == {saved: b"old"}


def test_a_process_that_dies_while_writing(saved: Path) -> None:
    script = (
        "import os, sys\nfrom attractorlab.core.files.atomic import open_atomically\n"
        "with open_atomically(sys.argv[1]) as file:\n file.write(b'new'); file.flush(); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, saved]).returncode == 9
    assert saved.read_bytes() == b"old"
    (leftover,) = saved.parent.glob(".*")
    write_atomically(saved, b"new")
    assert leftover.exists()  # it may be another window's, which is still writing
    (foreign := saved.with_name(".work.1234.tmp")).touch()
    for file in (leftover, foreign):
        os.utime(file, (0, saved.stat().st_mtime - 3600))
    write_atomically(saved.with_name("other"), b"new")
    assert list(saved.parent.glob(".*")) == [foreign]


def test_a_read_only_file_is_not_replaced(saved: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    # The superuser may write anything, so the system's answer is supplied.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(PermissionError):
        write_atomically(saved, b"new")
    assert saved.read_bytes() == b"old"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and modes")
def test_links_and_permissions_are_kept(saved: Path) -> None:
    saved.chmod(0o640)
    link = saved.with_name("link")
    link.symlink_to(saved)
    write_atomically(link, b"new")
    assert (link.is_symlink(), saved.read_bytes(), saved.stat().st_mode & 0o777) == (True, b"new", 0o640)
