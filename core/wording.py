"""Numbers and lists as people read them."""

from collections.abc import Iterable


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], conjunction: str = "and", most: int = 8) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def number(value: float, digits: int = 6) -> str:
    """Whole numbers in full, others to ``digits`` figures, with a real minus sign."""
    value = float(value)
    text = f"{int(value):,}" if value.is_integer() and abs(value) < 1e15 else f"{value:.{digits}g}"
    if "e+" in text and abs(value) < 1e9:  # 1,235 reads better than 1.2e+03
        text = f"{value:,.0f}"
    return text.replace("-", "−")


Formula = tuple[str | float, ...]
"""Symbols, operators and numbers in reading order, which a view may typeset."""


def formula_text(formula: Formula, digits: int = 6) -> str:
    """On one line, with a negative number in brackets where it follows an operator."""
    words = []
    for before, part in zip(("", *formula), formula, strict=False):
        text = part if isinstance(part, str) else number(part, digits)
        words.append(f"({text})" if not isinstance(part, str) and part < 0 and before in ("+", "−", "×") else text)
    return " ".join(words).replace("( ", "(").replace(" )", ")")


def figure(value: float) -> str:
    """A number in a worked step: to two decimals, or to two figures if it is smaller than that shows."""
    value = round(float(value), 9) + 0.0
    return number(round(value, 2), 9) if abs(value) >= 0.1 else number(value, 2)


def bracketed(value: float) -> str:
    """The same after an operator, where a negative number needs brackets."""
    text = figure(value)
    return f"({text})" if text.startswith("−") else text


def equals(*values: float) -> str:
    """= if ``figure`` writes each of these in full, and otherwise ≈."""
    written = (float(figure(value).replace("−", "-").replace(",", "")) for value in values)
    return "=" if all(abs(each - value) < 1e-9 for each, value in zip(written, values, strict=True)) else "≈"


def vector(values: Iterable[float]) -> str:
    """Such as (1, −1, 0.5)."""
    return f"({', '.join(map(figure, values))})"
