"""The question that a reader asks, and messages that name their file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from attractorlab.core.progress import Cancelled

NO_NUMBERS = "It holds no rows of numbers and no text art. Check that it is the right file."


class Refused(ValueError):
    """A fault that is found and worded by a reader itself, and not by a library."""


class Ambiguous(Refused):
    """The file does not settle ``argument``. Each of ``choices`` is a value for it, the likeliest first."""

    def __init__(self, cause: str, argument: str, choices: Sequence[object]) -> None:
        super().__init__(cause, argument, choices)
        self.cause, self.argument, self.choices = cause, argument, tuple(choices)

    def __str__(self) -> str:
        examples = " or ".join(f"{self.argument}={choice!r}" for choice in self.choices[:4])
        return f"{self.cause}. Give {self.argument}{f', such as {examples}' if examples else ''}."


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start the message of any ``ValueError`` with the file's name."""
    try:
        yield
    except Ambiguous as error:
        raise Ambiguous(f"{name}: {error.cause}", error.argument, error.choices) from error
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error
    except OSError as error:
        raise ValueError(f"{name}: It cannot be read: {error.strerror or error}.") from error


@contextmanager
def decoding(kind: str) -> Iterator[None]:
    """Libraries raise nearly any exception on a damaged file, so all but a failed import mean that here."""
    try:
        yield
    except (Refused, Cancelled):
        raise
    except Exception as error:
        detail = " ".join(str(error).split())[:120].rstrip(".") or type(error).__name__
        # From a reader in another process, only the exception's words arrive.
        if isinstance(error, ImportError) or detail.startswith(("ImportError", "ModuleNotFoundError")):
            cause = f"The library that reads this {kind} cannot be loaded"
            raise Refused(f"{cause} ({detail}). Reinstall it.") from error
        raise Refused(f"This {kind} is damaged or cut short ({detail}). Save or download it again.") from error
