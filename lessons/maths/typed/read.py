"""Settle on the one value that a typed answer stands for, or say why that cannot be done."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from lessons.maths.typed import messages
from lessons.maths.typed.evaluation import Cause, Problem, evaluate, evaluate_plain
from lessons.maths.typed.grammar import Grouping
from lessons.maths.typed.interpretations import Interpretation, interpretations
from lessons.maths.typed.numerals import spellings
from lessons.maths.typed.plain import plain_expression
from lessons.maths.typed.reading import NumberKind, Rank, Reading
from lessons.maths.typed.statement import Statement, statement
from lessons.maths.typed.tokens import tokenise
from lessons.maths.typed.vocabulary import Kind

MAX_LENGTH = 200
MAX_OFFERS = 4
NOT_ARITHMETIC = (Kind.UNKNOWN, Kind.UNIT, Kind.LEAD_IN, Kind.INEQUALITY, Kind.OMISSION)
# Asked for the smallest count that will do, people answer "n ≥ 10".
BOUND = re.compile(
    r"(?:[a-z]\s*)?(?:[≥⩾≤⩽]|[<>]=|at least|at most|au moins|au plus)\s*(\d.*)", re.IGNORECASE
)


@dataclass(frozen=True)
class Understood:
    reading: Reading
    # Less likely readings. If one of these is right, the learner is asked and not marked wrong.
    others: tuple[Reading, ...]


@dataclass(frozen=True)
class Unreadable:
    message: str
    offers: tuple[Reading, ...] = ()  # What the learner may have meant, for them to pick from.


def read(
    typed: str,
    kind: NumberKind,
    language: str,
    units: Iterable[str] = (),
    notations: Collection[str] = (),
) -> Understood | Unreadable:
    """Read an answer to a question of this kind, writing any numbers in messages in `language`.

    `units` are words that may follow a number. `notations` are the languages in which the page
    writes its numbers, if that is not `language` alone.
    """
    if len(typed.strip()) > MAX_LENGTH:
        message = _("That is over %(limit)s characters. Type just your answer.")
        return Unreadable(message % {"limit": MAX_LENGTH})
    plain = plain_expression(typed)
    if plain and (readings := _distinct(evaluate_plain(plain, kind))):
        return Understood(readings[0], tuple(readings[1:]))
    if kind == "count" and (bound := BOUND.fullmatch(typed.strip())):
        limit = read(bound[1], kind, language, units, notations)
        offers = (limit.reading,) if isinstance(limit, Understood) else limit.offers
        return Unreadable(messages.one_number_wanted(), offers)
    line = statement(tokenise(typed, tuple(units)))
    if message := _fault_in_tokens(line, kind, language):
        return Unreadable(message)

    results = [
        result
        for meant in interpretations(line.sides, kind, notations or [language])
        for result in evaluate(meant, kind, line)
    ]
    readings = _distinct(result for result in results if isinstance(result, Reading))
    best = [reading for reading in readings if reading.rank is readings[0].rank]
    if not best or best[0].rank is Rank.OFFER:
        problems = [result for result in results if isinstance(result, Problem)]
        # An interpretation that got as far as a value says more than one that did not parse.
        problem = next((one for one in problems if one.cause is not Cause.TWO_NUMBERS), problems[0])
        return Unreadable(messages.explained(problem, kind, language), tuple(best[:MAX_OFFERS]))
    if len(best) > 1:
        return Unreadable(messages.ambiguous(), tuple(best[:MAX_OFFERS]))
    return Understood(best[0], tuple(readings[1:]))


def read_picked(text: str, kind: NumberKind, language: str) -> Understood | Unreadable:
    """Read a `Reading.text`, which means the same in any language and is never doubted."""
    line = statement(tokenise(text[: 2 * MAX_LENGTH]))
    if not _fault_in_tokens(line, kind, language):
        meant = Interpretation(line.sides, Grouping.TEXTBOOK, ".", Rank.LIKELY)
        result = next(evaluate(meant, kind, line))
        if isinstance(result, Reading):
            return Understood(result, ())
    return Unreadable(_("Type a number first."))


def _distinct(readings: Iterable[Reading]) -> list[Reading]:
    """The best-ranked reading of each value, the best first."""
    found: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: reading.rank):
        if all(reading.value != earlier.value for earlier in found):
            found.append(reading)
    return found


def _fault_in_tokens(line: Statement, kind: NumberKind, language: str) -> str:
    """What is wrong however the line is read, or nothing."""
    tokens = [token for side in line.sides for token in side]
    if not tokens:
        return _("Type a number first.")
    # In "1 in a million", the word to name is "million".
    for token in sorted(tokens, key=lambda token: token.kind is Kind.LEAD_IN):
        if token.kind is Kind.COLON and token.text.isalpha() and kind not in ("odds", "ratio"):
            # Only the sign can be a division, so there is no other reading to offer.
            return messages.odds_not_wanted(kind)
        if token.kind in NOT_ARITHMETIC:
            return messages.unknown_word(token.text, kind, language)
        if token.kind is Kind.PENCE and kind != "money":
            return messages.unknown_word(token.text, kind, language)
        if token.kind is Kind.NUMERAL and not any(spellings(token.text)):
            return _("We cannot tell what the commas or points in “%(text)s” mean.") % {
                "text": token.text
            }
    if sum((token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE) for token in tokens):
        return _("A bracket is missing its partner.")
    return ""
