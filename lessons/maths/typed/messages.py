"""What a learner is told about their typed answer: how it was read, or what to change."""

from fractions import Fraction

from django.utils.translation import gettext as _

from lessons.maths import numbers
from lessons.maths.typed.evaluation import Cause, Problem
from lessons.maths.typed.expressions import Expression, Node, written
from lessons.maths.typed.reading import NumberKind, Reading

SHOWN_FIGURES = 4
# French schools do not write 6C2 or 6P5.
COUNTING_SIGNS = {"fr": {"C": "C({}\u00a0; {})", "P": "A({}\u00a0; {})"}}


def shown(reading: Reading, kind: NumberKind, language: str) -> str:
    """How the text was understood: "27 ÷ 41 ≈ 0.6585 (65.85%)"."""
    # The first side of an equation is the working, and the later ones only round it.
    reading = reading.sides[0]
    value = reading.value
    is_plain = _is_one_number(reading.expression) and numbers.exact_places(value) is not None
    figures = numbers.MAX_PLACES if is_plain else SHOWN_FIGURES
    text = numbers.rounded(value, language, figures)
    if kind == "probability":
        text += f" ({numbers.rounded_percent(value, language, figures)})"
    if is_plain:
        return text
    return f"{_working(reading, language)} {numbers.relation(value, figures)} {text}"


def offered(reading: Reading, language: str) -> str:
    """A reading in short, for the button that picks it."""
    if _is_one_number(reading.expression):
        return _working(reading, language)
    result = numbers.rounded(reading.value, language, SHOWN_FIGURES)
    relation = numbers.relation(reading.value, SHOWN_FIGURES)
    return f"{_working(reading, language)} {relation} {result}"


def ambiguous() -> str:
    return _("That can be read in more than one way. Which did you mean?")


def one_number_wanted() -> str:
    return _("That is a range of numbers, and the answer is just one.")


def unknown_word(word: str, kind: NumberKind, language: str) -> str:
    message = _("We cannot read “%(text)s”. Type only the number, in digits, such as %(example)s.")
    return message % {"text": word, "example": _example(kind, language)}


def odds_not_wanted(kind: NumberKind) -> str:
    if kind == "probability":
        return _("That looks like odds or a range. Give a probability: a part out of the whole.")
    return _("That looks like a ratio or a range. Type one number, using / to divide.")


def explained(problem: Problem, kind: NumberKind, language: str) -> str:
    match problem.cause:
        case Cause.TWO_NUMBERS:
            return _("That looks like two numbers. Type just one, or put a sign between.")
        case Cause.ZERO_DIVISION:
            return _("That divides by zero. Check the bottom of your fraction.")
        case Cause.OUT_OF_SIZE:
            return _("That number is too large or too small for us to read.")
        case Cause.IMPOSSIBLE:
            return _why_impossible(problem.readings[0], kind, language)
        case Cause.COLON if kind == "probability":
            return _("That could be odds or a division. Give a probability, using / to divide.")
        case Cause.COLON:
            return odds_not_wanted(kind)
        case Cause.DISAGREEMENT:
            first, second = (offered(reading, language) for reading in problem.readings)
            message = _("That gives two values: %(first)s and %(second)s. Which is your answer?")
            return message % {"first": first, "second": second}
    message = _("We cannot work that out. Check the signs, or type a number such as %(example)s.")
    return message % {"example": _example(kind, language)}


def _why_impossible(reading: Reading, kind: NumberKind, language: str) -> str:
    value = reading.value
    figures = {"value": numbers.rounded(value, language, 6)}
    if value < 0:
        return _("That comes to %(value)s, and the answer cannot be below 0.") % figures
    if kind == "count":
        return _("That comes to %(value)s, and a count must be a whole number.") % figures
    if value <= 100 and not reading.is_share:
        return _(
            "That comes to %(value)s, and a probability is at most 1. "
            "If you mean %(percent)s, add the %% sign."
        ) % (figures | {"percent": numbers.rounded_percent(value / 100, language, 6)})
    return _("That comes to %(value)s, and a probability is at most 1.") % figures


def _example(kind: NumberKind, language: str) -> str:
    if kind == "money":
        return numbers.money(Fraction(-6, 5), language)
    examples = {"count": "120", "ratio": "12", "odds": "3:4"}
    return examples.get(kind) or numbers.exact(Fraction(1, 8), language)


def _is_one_number(expression: Expression) -> bool:
    while isinstance(expression, Node) and expression.sign in ("%", "negative"):
        expression = expression.operands[0]
    return isinstance(expression, str) and "e" not in expression


def _working(reading: Reading, language: str) -> str:
    point, _thousands, percent = numbers.MARKS[language]
    signs = {
        "*": " × ",
        "/": " ÷ ",
        "+": " + ",
        "-": " − ",
        ":": " : ",
        "%": percent,
        "negative": "−",
        "out of": " " + _("out of") + " ",
        **COUNTING_SIGNS.get(language, {}),
    }

    def number(digits: str) -> str:
        # Shown as 1.200, the decimal reading would look just like the thousands reading.
        is_padded = "." in digits and "e" not in digits
        return (digits.rstrip("0").rstrip(".") if is_padded else digits).replace(".", point)

    return written(reading.expression, signs, number)
