"""Work out one interpretation of a typed line as an answer to one kind of question."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

from lessons.maths.arithmetic import ExpressionError, TooLargeError
from lessons.maths.typed.expressions import Expression, Node, has_sign, node, value_of
from lessons.maths.typed.grammar import GrammarError, parse
from lessons.maths.typed.interpretations import Interpretation
from lessons.maths.typed.reading import NumberKind, Rank, Reading, is_possible
from lessons.maths.typed.statement import Statement
from lessons.maths.typed.vocabulary import Kind

SMALLEST, LARGEST = Fraction(1, 10**30), 10**30
SIDES_AGREE_WITHIN = Fraction(2, 100)


class Cause(Enum):
    TWO_NUMBERS = auto()
    NOT_ARITHMETIC = auto()
    ZERO_DIVISION = auto()
    OUT_OF_SIZE = auto()
    IMPOSSIBLE = auto()
    COLON = auto()
    DISAGREEMENT = auto()


@dataclass(frozen=True)
class Problem:
    """Why an interpretation gives no answer, with the values that show it."""

    cause: Cause
    readings: tuple[Reading, ...] = ()


def evaluate(
    meant: Interpretation, kind: NumberKind, line: Statement
) -> Iterator[Reading | Problem]:
    """The reading or the problem, followed by any repairs that the learner could be offered."""
    try:
        expressions = [parse(side, meant.grouping, meant.digits) for side in meant.sides]
        expressions = _as_kind(expressions, kind, line.against)
        sides = [Reading(one, _value(one), meant.rank) for one in expressions]
    except GrammarError as error:
        is_second_number = error.token is not None and error.token.kind is Kind.NUMERAL
        yield Problem(Cause.TWO_NUMBERS if is_second_number else Cause.NOT_ARITHMETIC)
    except ZeroDivisionError:
        yield Problem(Cause.ZERO_DIVISION)
    except TooLargeError:
        yield Problem(Cause.OUT_OF_SIZE)
    except ExpressionError:
        yield Problem(Cause.NOT_ARITHMETIC)
    else:
        yield from _judged(sides, kind, names_money=line.names_money)


def evaluate_plain(expression: Expression, kind: NumberKind) -> list[Reading]:
    """The reading and any repairs, or nothing if there is a problem to explain."""
    try:
        results = list(_judged([Reading(expression, _value(expression))], kind))
    except (ZeroDivisionError, ExpressionError):
        return []
    readings = [result for result in results if isinstance(result, Reading)]
    return readings if len(readings) == len(results) else []


def _judged(
    sides: list[Reading], kind: NumberKind, *, names_money: bool = False
) -> Iterator[Reading | Problem]:
    *earlier, last = sides
    if differing := [side for side in earlier if not _agree(side, last, kind)]:
        yield Problem(Cause.DISAGREEMENT, (differing[0], last))
        repairs = [last, differing[0]]
    elif kind not in ("odds", "ratio") and any(_has_colon(side.expression) for side in sides):
        yield Problem(Cause.COLON)
        # French schools divide with a colon.
        repairs = [replace(last, expression=_with_slashes(last.expression))]
    else:
        is_answer = is_possible(last.value, kind)
        yield (
            Reading(last.expression, last.value, last.rank, tuple(earlier))
            if is_answer
            else Problem(Cause.IMPOSSIBLE, (last,))
        )
        repairs = []
        if kind == "probability" and not last.is_share:
            repairs = [Reading(node("%", last.expression), last.value / 100)]
        if kind == "money" and last.value.denominator == 1 and not names_money:
            # The learner may have been counting in pence.
            repairs = [Reading(node("/", last.expression, "100"), last.value / 100)]
    for repair in repairs:
        if last.rank is Rank.LIKELY and is_possible(repair.value, kind):
            yield Reading(repair.expression, repair.value, Rank.OFFER)


def _as_kind(sides: list[Expression], kind: NumberKind, against: bool) -> list[Expression]:
    """Apply what a turn of phrase means for this kind of answer."""
    if against:
        if kind not in ("odds", "ratio"):
            raise GrammarError(None)
        return [_reversed(side) for side in sides]
    if kind == "count":
        return [_without_total(side) for side in sides]
    if any(has_sign(side, "%") for side in sides):
        return [node("%", side) if _is_times_a_hundred(side) else side for side in sides]
    return sides


def _reversed(odds: Expression) -> Expression:
    if isinstance(odds, Node) and odds.sign in (":", "/"):
        return node(":", *reversed(odds.operands))
    return node(":", "1", odds)


def _without_total(side: Expression) -> Expression:
    """The count in "640 out of 8,000" is 640."""
    if isinstance(side, Node) and side.sign == "out of":
        part, total = side.operands
        if value_of(part) <= value_of(total):
            return part
        raise GrammarError(None)
    return side


def _is_times_a_hundred(side: Expression) -> bool:
    """Whether it is the school way to reach a percentage, as in "27/41 × 100 = 65.9%"."""
    if isinstance(side, str) or side.sign not in ("*", "/"):
        return False
    left, right = side.operands
    has_factor = side.sign == "*" and "100" in (left, right) and not has_sign(left, "%")
    return has_factor or _is_times_a_hundred(left)


def _value(expression: Expression) -> Fraction:
    """Raises TooLargeError for a value that would take a paragraph to write out."""
    value = value_of(expression)
    if max(abs(value.numerator), value.denominator) <= LARGEST:
        return value
    if 0 < abs(value) < SMALLEST or abs(value) > LARGEST or 0 < abs(value - 1) < SMALLEST:
        raise TooLargeError
    return value


def _agree(first: Reading, second: Reading, kind: NumberKind) -> bool:
    if kind == "count":
        return first.value == second.value
    return (
        abs(first.value - second.value) <= abs(first.value) * SIDES_AGREE_WITHIN
        or second.is_rounding_of(first.value, least_figures=1)
        or first.is_rounding_of(second.value)
    )


def _has_colon(expression: Expression) -> bool:
    if isinstance(expression, str):
        return False
    return expression.sign == ":" or any(map(_has_colon, expression.operands))


def _with_slashes(expression: Expression) -> Expression:
    if isinstance(expression, str):
        return expression
    return node(expression.sign.replace(":", "/"), *map(_with_slashes, expression.operands))
