"""Calls a user's code quietly and repeatably, and interrupts a call that does not return."""

import ctypes
import dis
import io
import linecache
import random
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TypeVar

import numpy as np

from attractorlab.core.progress import checkpoint
from attractorlab.core.wording import number

_Result = TypeVar("_Result")

_BETWEEN_LOOKS = 0.02
_LONGEST_MESSAGE = 300


class _Overdue(BaseException):
    """Raised inside the user's code. It is no Exception, so that the code's own handlers let it pass."""


class CallFailed(Exception):
    """The user's code raised an exception, or did not return."""

    def __init__(self, cause: str, *, place: tuple[str, int] | None = None, kind: str = "") -> None:
        """``kind`` is "endless", "refusal" for the code's own raise or assert, or else the exception's name."""
        self.line, self.kind = place[1] if place else None, kind
        if place:
            source = linecache.getline(*place).strip()[:_LONGEST_MESSAGE]
            cause += f" {'It was at' if kind == 'endless' else 'See'} line {place[1]} of {Path(place[0]).name}"
            cause += f": “{source}”." if source else "."
        super().__init__(cause)

    @classmethod
    def endless(cls, seconds: float, place: tuple[str, int] | None = None) -> "CallFailed":
        """That of a call which was given up after so long."""
        return cls(f"It had not returned after {number(seconds, 2)} s.", place=place, kind="endless")


class _Discard(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


class Guard:
    """Use it inside ``watching``."""

    def __init__(self, files: Collection[str], seconds: float) -> None:
        """``files`` hold the user's own lines. A call may take ``seconds``, or longer if others were slow."""
        self._files, self.seconds = files, seconds
        self._began: tuple[float, float] | None = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Meanwhile the code's printing is dropped, it has no input, and its random draws are seeded."""
        finished = threading.Event()
        watchdog = threading.Thread(target=self._watch, args=(threading.get_ident(), finished), daemon=True)
        with ExitStack() as stack:
            stack.enter_context(redirect_stdout(_Discard()))
            stack.enter_context(redirect_stderr(_Discard()))
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            stack.enter_context(np.errstate(all="ignore"))
            stack.callback(setattr, sys, "stdin", sys.stdin)
            stack.callback(random.setstate, random.getstate())
            stack.callback(np.random.set_state, np.random.get_state())
            sys.stdin = io.StringIO()
            random.seed(0)
            np.random.seed(0)
            watchdog.start()
            stack.callback(watchdog.join)
            stack.callback(finished.set)
            yield

    def _watch(self, thread: int, finished: threading.Event) -> None:
        pause = _BETWEEN_LOOKS
        while not finished.wait(pause):
            pause = _BETWEEN_LOOKS
            if began := self._began:
                waited, worked = time.monotonic() - began[0], time.process_time() - began[1]
                # On a busy machine a call gets longer, since it may have had little of the processor.
                if waited > self.seconds and (worked > self.seconds / 2 or waited > 2 * self.seconds):
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Overdue))
                    pause = 0.0005  # a bare except in the code may swallow it, and then it must come again

    def call(self, work: Callable[[], _Result]) -> _Result:
        """Whatever goes wrong in ``work`` comes out as CallFailed."""
        checkpoint()
        began = time.monotonic()
        try:
            try:
                self._began = began, time.process_time()
                result = work()
            finally:
                self._began = None
        except _Overdue as error:
            self._began = None
            failure = CallFailed.endless(self.seconds, self._place(error))
            self.seconds /= 4  # there is a fault now in any case, and further loops should cost less
            raise failure from None
        except (Exception, SystemExit) as error:
            words = " ".join(traceback.format_exception_only(error)[-1].split())[:_LONGEST_MESSAGE].rstrip(".")
            kind = "refusal" if self._is_deliberate(error) else type(error).__name__
            raise CallFailed(f"It raised {words}.", place=self._place(error), kind=kind) from None
        self.seconds = max(self.seconds, 4 * (time.monotonic() - began))
        return result

    def _place(self, error: BaseException) -> tuple[str, int] | None:
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        return next((each for each in reversed(places) if each[0] in self._files and each[1]), None)

    def _is_deliberate(self, error: BaseException) -> bool:
        last = error.__traceback__
        while last and last.tb_next:
            last = last.tb_next
        if last is None or last.tb_frame.f_code.co_filename not in self._files:
            return False
        return dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
