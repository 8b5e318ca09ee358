"""Checks a Python file in a separate process, which can crash or hang without harm."""

import os
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from attractorlab.core.checking import child
from attractorlab.core.checking.conventions import PARTS, SECONDS_A_CALL
from attractorlab.core.checking.guard import CallFailed
from attractorlab.core.checking.lifetime import APART, end
from attractorlab.core.checking.outline import ChosenCode
from attractorlab.core.checking.probing import Question
from attractorlab.core.checking.report import CheckReport, Finding
from attractorlab.core.progress import report
from attractorlab.core.threads import ONE_THREAD
from attractorlab.core.wording import number

_CALLS_IN_ALL = 30
"""The whole check may take as long as so many calls may, and never less than a minute."""
_QUIET = {"MPLBACKEND": "Agg", "PYTHONDONTWRITEBYTECODE": "1", **ONE_THREAD}


def check_file(
    path: Path, chosen: ChosenCode, model: str | None = None, coding: str | None = None, seconds: float = SECONDS_A_CALL
) -> CheckReport:
    """Run the chosen code of a file, as ``check_code`` does. Nothing that it starts is left running."""
    path = path.resolve()
    with TemporaryDirectory(prefix="attractor-lab-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / child.REQUEST).write_bytes(pickle.dumps((path, chosen, model, coding, seconds)))
        with (folder / "errors").open("wb") as errors:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", child.__name__, name, str(os.getpid())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                cwd=path.parent,
                env=os.environ | _QUIET,
                **APART,
            )
        try:
            hung = _wait(process, folder, max(60, _CALLS_IN_ALL * seconds))
        finally:
            end(process)
        return _outcome(folder, path, model, hung)


def _last_call(folder: Path) -> tuple[float, float, Question] | None:
    """When it began, the seconds that it may take, and what it asks."""
    with suppress(Exception):  # there is none yet, or it is just being written
        call: tuple[float, float, Question] = pickle.loads((folder / child.PROGRESS).read_bytes())
        return call
    return None


def _wait(process: subprocess.Popen[bytes], folder: Path, limit: float) -> bool:
    """Until it ends. It is true if a call was stuck where the child itself could not interrupt it."""
    began = time.monotonic()
    while process.poll() is None:
        if call := _last_call(folder):
            asked_at, allowed, question = call
            report(f"Checking {PARTS[question.part]}")
            if not question.answered and time.time() - asked_at > 2 * allowed + 0.2:
                return True
        else:
            report("Loading the file")
        if time.monotonic() - began > limit:
            raise ValueError(
                f"The check was stopped after {number(limit)} s. Look for slow work outside the functions."
            )
        time.sleep(0.02)
    return False


def _outcome(folder: Path, path: Path, model: str | None, hung: bool) -> CheckReport:
    if not hung and (folder / child.RESULT).exists():
        result: CheckReport | ValueError = pickle.loads((folder / child.RESULT).read_bytes())
        if isinstance(result, ValueError):
            raise result
        return result
    call = _last_call(folder)
    if call is None or call[2].answered:
        said = (folder / "errors").read_bytes()[-2000:].decode(errors="replace").strip().rpartition("\n")[2]
        raise ValueError(f"{path.name}: Python ended before the check was done. {said}".strip())
    _, allowed, question = call
    fault = question.fault(CallFailed.endless(allowed) if hung else CallFailed("It made Python itself crash or exit."))
    model = model or ("bam" if question.stored.pairs else "hopfield")
    return CheckReport.of(model, {question.part: Finding(fault=fault)}, ["Nothing else could be checked."])
