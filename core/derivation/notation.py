"""How numbers and names stand in a line of working.

A line is text with formulas between dollar signs, in which _{ij} is a subscript. A backslash makes the next character
plain text. Numbers are written in full wherever they are fractions of a modest size.
"""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

_LARGEST_DENOMINATOR = 9999
_ROUNDING = 1e-11
_UNIT_FRACTIONS = dict(zip((2, 3, 4, 5, 6, 8), "½⅓¼⅕⅙⅛", strict=True))


def literal(text: str) -> str:
    """A user's words, which must stay text in a line."""
    return re.sub(r"[\\$]", r"\\\g<0>", " ".join(text.split()))


def pieces(line: str) -> Iterator[tuple[bool, str]]:
    """The parts of a line in turn, each with whether it is a formula."""
    for formula, words in re.findall(r"\$([^$]*)\$|((?:\\.|[^\\$])+)", line):
        yield (False, re.sub(r"\\(.)", r"\1", words)) if words else (True, formula)


@lru_cache(maxsize=2**14)
def _fraction(value: float) -> Fraction | None:
    """The simple fraction or short decimal from which this differs only by rounding, if there is one."""
    if math.isnan(value) or abs(value) >= 1e15:
        return None
    for candidate in (Fraction(value).limit_denominator(_LARGEST_DENOMINATOR), Fraction(f"{value:.7g}")):
        close = _ROUNDING if candidate.denominator <= _LARGEST_DENOMINATOR else 1e-13 * abs(value)
        if abs(value - candidate) <= max(close, 4 * math.ulp(value)):
            return candidate
    return None


def _reads_best_as_decimal(denominator: int) -> bool:
    """Such as 0.25 and 0.081, but not 3/8."""
    return 100 % denominator == 0 or (denominator % 5 == 0 and 10**20 % denominator == 0)


def exact(value: float, digits: int = 3) -> str:
    """Such as −2, 0.25 or 2/3. A number that has no such form is rounded to so many figures, or two decimals."""
    fraction = _fraction(float(value))
    if fraction is None:
        text = f"{value:.2f}" if 10 ** (digits - 2) <= abs(value) < 1e15 else f"{value:.{digits}g}"
    elif fraction.denominator > 1 and _reads_best_as_decimal(fraction.denominator):
        text = f"{float(fraction):.15g}"
    else:
        text = str(fraction)
    return text.replace("-", "−").replace("nan", "NaN").replace("inf", "∞")


def bracketed(value: float) -> str:
    """The same after an operator, where a negative number or a fraction needs brackets."""
    text = exact(value)
    return f"({text})" if text.startswith("−") or "/" in text else text


def equals(*values: float) -> str:
    """= if ``exact`` writes each of these in full, and otherwise ≈."""
    return "≈" if any(_fraction(float(value)) is None for value in values) else "="


def vector(values: Iterable[float]) -> str:
    """Such as (1, −1, 0.5)."""
    return f"({', '.join(map(exact, values))})"


def equal_to(value: float) -> str:
    """Such as "= 2/3" or "≈ 0.762"."""
    return f"{equals(value)} {exact(value)}"


def equal_to_vector(values: Collection[float]) -> str:
    """Such as "= (1, −1)" or "≈ (0.762, 0)"."""
    return f"{equals(*values)} {vector(values)}"


def common_denominator(values: Iterable[float], usual: float = 1) -> int:
    """What to take out in front of these numbers so that they are whole, or 1 if they read best as they are.

    ``usual`` is the divisor that the weights were given, which is kept even where it would cancel.
    """
    fractions = [_fraction(float(value)) for value in set(values)]
    common = math.lcm(*(each.denominator for each in fractions if each is not None))
    if None in fractions or common > _LARGEST_DENOMINATOR:
        return 1
    if usual > 1 and usual % common == 0:
        return int(usual)
    return 1 if _reads_best_as_decimal(common) else common


def one_over(denominator: int) -> str:
    """As a factor in front of a bracket."""
    return _UNIT_FRACTIONS.get(denominator, f"1/{denominator}")


def factored(values: Iterable[float], usual: float = 1) -> str:
    """A vector, with any denominator that its entries share in front of it, such as ⅓ (2, −1)."""
    numbers = list(values)
    common = common_denominator(numbers, usual)
    if common == 1 or all(each.is_integer() for each in map(float, numbers)):
        return vector(numbers)
    return f"{one_over(common)} {vector(round(each * common) for each in numbers)}"
