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
