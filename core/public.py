"""What help() and completion show of the classes that users meet."""

import inspect
import re
import textwrap
from abc import ABCMeta
from collections.abc import Iterable
from typing import ClassVar

from attractorlab.core.settings.declaring import Declared


class _TidyClass(ABCMeta):
    def __dir__(cls) -> list[str]:
        return sorted({name for base in cls.__mro__ for name in vars(base).get("public", ())})


class Tidy(metaclass=_TidyClass):
    """Lists only the names under ``public``, here and in the bases. The others are for the product itself."""

    public: ClassVar[tuple[str, ...]] = ()

    def __dir__(self) -> list[str]:
        return dir(type(self))


def with_parameters(docstring: str | None, declarations: Iterable[Declared]) -> str:
    """A NumPy-style docstring, with an entry for each of these settings at the end of its Parameters."""
    text = inspect.cleandoc(docstring or "")
    entries = [
        f"{setting.name} : {setting.allowed}, default {default!r}"
        + (f" ({setting.automatic})" if default is None else "")
        + "\n"
        + textwrap.fill(setting.help, 100, initial_indent="    ", subsequent_indent="    ")
        for setting, default in declarations
    ]
    if "\nParameters\n" not in text:
        entries.insert(0, "\nParameters\n----------")
    later = re.search(r"\n\n(?!Parameters)[A-Z][\w ]+\n-{3,}\n|\Z", text)
    assert later is not None
    return "\n".join([text[: later.start()], *entries]) + text[later.start() :]


def plain_signature(parameters: Iterable[inspect.Parameter]) -> inspect.Signature:
    """Without the type annotations, which the docstring gives in words."""
    return inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
