"""The numbers and phrases in diagrams. Phrases are built from the labels, to suit any story."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from django.utils.translation import gettext as _

from lessons.figures.base import Figure
from lessons.maths import numbers

GAP = numbers.NARROW_SPACE
# Past these a number would not fit its box, so it is given as a bound.
TINY = Fraction(1, 10**8)
NEARLY_ALL = 1 - TINY
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
LONGEST_DENOMINATOR = 99_999


def amount(value: Fraction, language: str, digits: int = 7) -> str:
    """A count or a share of 1: in full if that is short, otherwise rounded and marked."""
    return _amount(*value.as_integer_ratio(), language, digits)


# Diagrams repeat their numbers. The key is two integers because a Fraction is slow to hash.
@lru_cache(maxsize=1024)
def _amount(top: int, bottom: int, language: str, digits: int) -> str:
    value = Fraction(top, bottom)
    if value.denominator == 1 or _is_short(value, digits):
        return numbers.exact(value, language)
    if value < TINY:
        return f"<{GAP}{numbers.exact(TINY, language)}"
    if NEARLY_ALL < value < 2 - NEARLY_ALL:
        return f"≈{GAP}1"
    return f"≈{GAP}{numbers.rounded(value, language)}"


def ratio(value: Fraction, language: str) -> str:
    return amount(value, language, digits=4)


def decimal(value: Fraction, language: str) -> str:
    """A probability or a mean, which may be negative: in full if it has up to four digits."""
    return _decimal(*value.as_integer_ratio(), language)


@lru_cache(maxsize=512)
def _decimal(top: int, bottom: int, language: str) -> str:
    value = Fraction(top, bottom)
    if 0 < value < TINY:
        digits, power = numbers.scientific(value, language)
        return f"≈{GAP}{digits}×10{str(power).translate(SUPERSCRIPTS)}"
    if value >= 0:
        return amount(value, language, digits=4)
    text = numbers.rounded(value, language)
    is_exact = value.denominator == 1 or _is_short(-value, digits=4)
    return numbers.exact(value, language) if is_exact else f"≈{GAP}{text}"


def fraction(value: Fraction, language: str) -> str:
    """A fraction, unless it is too long for its box."""
    if value.denominator > LONGEST_DENOMINATOR:
        return decimal(value, language)
    return numbers.exact(value, language) if value.denominator == 1 else numbers.fraction(value)


def value(number: Fraction, language: str) -> str:
    """An outcome, such as a score: a decimal if that is exact, and otherwise a fraction."""
    if numbers.exact_places(number) is None:
        return fraction(number, language)
    return numbers.exact(number, language)


def percent(value: Fraction, language: str) -> str:
    return _percent(*value.as_integer_ratio(), language)


@lru_cache(maxsize=1024)
def _percent(top: int, bottom: int, language: str) -> str:
    value = Fraction(top, bottom)
    if _is_short(value, digits=4):
        return numbers.exact_percent(value, language)
    if value < TINY:
        return f"<{GAP}{numbers.exact_percent(TINY, language)}"
    if value > NEARLY_ALL:
        return f">{GAP}{numbers.exact_percent(NEARLY_ALL, language)}"
    text = numbers.rounded_percent(value, language)
    return text if numbers.relation(value) == "=" else f"≈{GAP}{text}"


def rate(value: Fraction, total: Fraction, language: str) -> str:
    """Shares of 1 are multiplied by decimals; counts are split by percentages."""
    is_share = total.numerator <= total.denominator
    return ratio(value, language) if is_share else percent(value, language)


def equals(text: str) -> str:
    """The right-hand side of a sum: `= 50%`, or `≈ 33.3%`."""
    return f"= {text}" if text[0].isdigit() else text.replace(GAP, " ", 1)


def about(text: str) -> str:
    """A number inside a sentence, where a word reads better than ≈."""
    return _("about %(number)s") % {"number": bare(text)} if text[0] == "≈" else text


def bare(text: str) -> str:
    """A number inside a sum whose result carries the ≈."""
    return text.removeprefix(f"≈{GAP}")


def quotient(top: str, bottom: str, result: str) -> str:
    """Such as 27 ÷ 41 ≈ 65.9%. If a number is only a bound, no sum could be checked."""
    if any(text[0] in "<>" for text in (top, bottom, result)):
        return result
    working = f"{bare(top)} ÷ {bare(bottom)}"
    if top[0].isdigit() and bottom[0].isdigit():
        return f"{working} {equals(result)}"
    return f"{working} ≈ {bare(result)}"


def share_of(part: str, whole: str) -> str:
    return _("Share of “%(whole)s” that is “%(part)s”") % {"part": part, "whole": whole}


def spoken(text: str | None, asked: bool) -> str:
    if text is not None:
        return text
    return _("the number to find") if asked else _("blank")


def listing(items: list[tuple[str, str]]) -> str:
    """Names and values, for a text alternative."""
    sentence = _("%(name)s: %(value)s.")
    return " ".join(
        [sentence % {"name": name.replace(" · ", ", "), "value": value} for name, value in items]
    )


class Cells:
    """A figure's numbers as they may be shown: a hidden cell has no text."""

    def __init__(
        self, figure: Figure, language: str, write: Callable[[Fraction, str], str] = amount
    ) -> None:
        self.language = language
        self.focus = figure.focus
        self.values = figure.cells()
        self.names = figure.names()
        self.texts = {
            name: None if name in figure.hidden or name == figure.focus else write(value, language)
            for name, value in self.values.items()
        }

    @property
    def has_blanks(self) -> bool:
        return None in self.texts.values()

    def spoken(self, name: str) -> str:
        return spoken(self.texts[name], name == self.focus)

    def listing(self, *cells: str) -> str:
        return listing(
            [(self.names[name], self.texts[name] or self.spoken(name)) for name in cells]
        )


def _is_short(value: Fraction, digits: int) -> bool:
    places = numbers.exact_places(value)
    return (
        places is not None
        and places <= 8
        and value.numerator * 10**places < value.denominator * 10**digits
    )
