"""Exact operations whose results can grow without bound, so each takes a limit on its size.

Authors' formulas and learners' answers share these operations and have different limits.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

ROOT_DIGITS = 120
# A result this near a short fraction is that fraction: the gap is what the roots left out.
NEGLIGIBLE = Fraction(1, 10**90)
SHORT_DENOMINATOR = 10**30


class ExpressionError(ValueError):
    """Text that is not an expression, or one that has no value."""


class TooLargeError(ExpressionError):
    """The result would take more bits than the caller allows."""


def _carried(operation: Callable[[Fraction, Fraction], Fraction], reflected: bool = False) -> Any:
    def method(own: Fraction, other: Fraction) -> Fraction:
        left, right = (other, own) if reflected else (own, other)
        result = operation(Fraction(left), Fraction(right))
        cancels = operation in (operator.add, operator.sub)
        if cancels and abs(result) <= NEGLIGIBLE * abs(Fraction(own)):
            return Fraction(0)
        return _simplest(result)

    return method


class Irrational(Fraction):
    """A square root, or a value made from one, held to 120 digits.

    Arithmetic gives a plain Fraction again as soon as the roots cancel, so √2 × √8 is exactly 4.
    """

    __add__ = __radd__ = _carried(operator.add)
    __mul__ = __rmul__ = _carried(operator.mul)
    __sub__, __rsub__ = _carried(operator.sub), _carried(operator.sub, reflected=True)
    __truediv__ = _carried(operator.truediv)
    __rtruediv__ = _carried(operator.truediv, reflected=True)

    def __neg__(self) -> Fraction:
        return Irrational(-self.numerator, self.denominator)

    def __abs__(self) -> Fraction:
        return Irrational(abs(self.numerator), self.denominator)


def bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def is_within(value: Fraction, target: Fraction, share: Fraction) -> bool:
    """Whether the gap is at most that share of the target. Whole numbers make this quick."""
    top, bottom = value.as_integer_ratio()
    target_top, target_bottom = target.as_integer_ratio()
    gap = abs(top * target_bottom - target_top * bottom)
    return gap * share.denominator <= abs(target_top) * bottom * share.numerator


def float_ratio(part: Fraction, whole: Fraction) -> float:
    """For a length in a drawing, which needs no exact fraction to be made and reduced first."""
    return part.numerator * whole.denominator / (part.denominator * whole.numerator)


def power(base: Fraction, exponent: Fraction, max_bits: int) -> Fraction:
    """The exponent may be whole, or a whole number of halves."""
    if exponent.denominator > 2:
        raise ExpressionError("a power must be a whole number, or a whole number of halves")
    if (bits(base) - 1) * abs(exponent) > max_bits or abs(exponent) > max_bits:
        raise TooLargeError("this power is too large")
    result = Fraction(base) ** exponent.numerator
    if isinstance(base, Irrational):
        result = _simplest(result)
    return square_root(result) if exponent.denominator == 2 else result


def square_root(value: Fraction) -> Fraction:
    if value < 0:
        raise ExpressionError("a negative number has no square root")
    product = value.numerator * value.denominator
    if math.isqrt(product) ** 2 == product:
        return Fraction(math.isqrt(product), value.denominator)
    scale = 10**ROOT_DIGITS
    return Irrational(math.isqrt(product * scale**2), value.denominator * scale)


def factorial(n: Fraction, max_bits: int) -> Fraction:
    return arrangements(n, n, max_bits)


def arrangements(n: Fraction, k: Fraction, max_bits: int) -> Fraction:
    """The ways to pick k of n things in order."""
    _require_countable(n, k, k, max_bits)
    return Fraction(math.perm(int(n), int(k)))


def combinations(n: Fraction, k: Fraction, max_bits: int) -> Fraction:
    """The ways to pick k of n things in any order."""
    _require_countable(n, k, min(k, n - k), max_bits)
    return Fraction(math.comb(int(n), int(k)))


def _require_countable(n: Fraction, k: Fraction, factors: Fraction, max_bits: int) -> None:
    if n.denominator != 1 or k.denominator != 1 or min(n, k) < 0:
        raise ExpressionError("factorials and choices need whole numbers, 0 or more")
    if factors * bits(n) > max_bits:
        raise TooLargeError("this factorial or choice is too large")


def _simplest(value: Fraction) -> Fraction:
    short = value.limit_denominator(SHORT_DENOMINATOR)
    if abs(short - value) <= NEGLIGIBLE * abs(value):
        return short
    # Without this cut, every operation would double the number of digits.
    spare = max(0, min(value.numerator.bit_length(), value.denominator.bit_length()) - 512)
    return Irrational(value.numerator >> spare, value.denominator >> spare)
