"""HTML with MathML, for a browser."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from html import escape
from itertools import pairwise
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from django.templatetags.static import static
from markdown_it.token import Token

from lessons.content.slots import Slot
from lessons.rendering.latex import OVERLINES, Equation
from lessons.rendering.targets.base import (
    HtmlTarget,
    MathsNumber,
    Piece,
    Slots,
    slot_of,
    with_slots,
)

OPENING_QUOTE = re.compile("«[\u00a0\u202f]$")
CLOSING_MARKS = re.compile("(?:[\u00a0\u202f][»?!;:][.,)]*)+")


class Screen(HtmlTarget):
    def tokens(self, tokens: Sequence[Token], slots: Slots) -> Iterator[Piece]:
        return super().tokens(_with_french_marks_attached(tokens), slots)

    def equation(self, equation: Equation, slots: Slots) -> Iterator[Piece]:
        for index, side in enumerate(equation.sides):
            before = "" if index else equation.opening
            after = equation.punctuation if side is equation.sides[-1] else ""
            if index:
                yield "<wbr>"
            if before or after:
                yield f'<span class="unbroken">{before}'
            yield '<math displaystyle="true">' if equation.display else "<math>"
            for element in side:
                yield from _mathml(element, slots)
            yield "</math>"
            if before or after:
                yield f"{after}</span>"

    def maths_number(self, slot: Slot, value: Fraction, language: str) -> str:
        if slot.is_stacked(value):
            stacked = f"<mfrac><mn>{abs(value.numerator)}</mn><mn>{value.denominator}</mn></mfrac>"
            return f"<mrow><mo>−</mo>{stacked}</mrow>" if value < 0 else stacked
        relation = f"<mo>{slot.relation(value)}</mo>" if slot.rounding == "=" else ""
        return f"{relation}<mn>{slot.number(value, language)}</mn>"

    def image_address(self, name: str) -> str:
        return static(unquote(name))

    def bracketed(self, number: str) -> str:
        return f"<mrow><mo>(</mo>{number}<mo>)</mo></mrow>"


def _with_french_marks_attached(tokens: Sequence[Token]) -> list[Token]:
    """Browsers break a line beside maths even at the no-break space of French punctuation.

    The tokens are copies, since a sheet's code depends on the way that the document was parsed.
    """
    copies = [token.copy() for token in tokens]
    for left, right in pairwise(copies):
        kinds = (left.type, right.type)
        if kinds == ("text", "equation") and (found := OPENING_QUOTE.search(left.content)):
            left.content = left.content[: found.start()]
            right.meta = {"equation": replace(right.meta["equation"], opening=found[0])}
        elif kinds == ("equation", "text") and (found := CLOSING_MARKS.match(right.content)):
            right.content = right.content[found.end() :]
            equation = left.meta["equation"]
            left.meta = {"equation": replace(equation, punctuation=equation.punctuation + found[0])}
    return copies


def _mathml(element: Element, slots: Slots) -> Iterator[Piece]:
    if slot := slot_of(element, slots):
        yield MathsNumber(slot)
        return
    if element.tag == "mover" and element[1].text in OVERLINES:
        # A border needs no stretching glyph, so the page need not load the tall maths font.
        yield '<mrow class="overline">'
        yield from _mathml(element[0], slots)
        yield "</mrow>"
        return
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items())
    yield f"<{element.tag}{attributes}>"
    yield from with_slots(escape(element.text or "", quote=False), slots)
    for child in element:
        yield from _mathml(child, slots)
    yield f"</{element.tag}>"


SCREEN = Screen()
