"""LaTeX as MathML trees, in pieces that can wrap on a narrow screen."""

import html
import re
from collections.abc import Container
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
DEPTH = {"{": 1, "}": -1, "(": 1, ")": -1, r"\begin": 1, r"\end": -1}
PRIME = "′"
OVERLINES = ("―", "¯", "‾")
RELATIONS = ("=", r"\approx")
# latex2mathml would run the lines of these together, and sets the others properly.
ENVIRONMENTS = {"aligned": "align*", "align": "align*", "gathered": "matrix", "gather*": "matrix"}
DECIMAL_COMMA = re.compile(r"(\d+)\{,\}(\d+)")
TEXT_ESCAPE = re.compile(r"\\([%$&#_{}])")


@dataclass(frozen=True, eq=False)
class Equation:
    latex: str  # As the author wrote it, but with a placeholder character for each number.
    sides: tuple[Element, ...]  # Browsers never break a line inside <math>, so each gets its own.
    display: bool
    punctuation: str = ""  # What follows it at once, and must not wrap onto a line of its own.
    opening: str = ""  # What comes just before it, and must not be left at the end of a line.


def typeset(latex: str, relation_slots: Container[str]) -> tuple[Element, ...]:
    """`relation_slots` are the placeholders that bring their own = or ≈. Raises ValueError."""
    sides, depth = [""], 0
    for token in TOKEN.findall(_supported(latex)):
        depth += DEPTH.get(token, 0)
        if depth == 0 and (token in RELATIONS or token in relation_slots) and sides[-1].strip():
            sides.append("")
        # In LaTeX a % starts a comment, but an author who writes one in a formula means per cent.
        sides[-1] += r"\%" if token == "%" else token
    return tuple(map(_mathml, sides))


def _supported(latex: str) -> str:
    def renamed(found: re.Match[str]) -> str:
        return f"{found[1]}{{{ENVIRONMENTS.get(found[2], found[2])}}}"

    # latex2mathml would space the comma of 0{,}5 as if it parted two numbers.
    latex = DECIMAL_COMMA.sub(r"\\text{\1,\2}", latex)
    return re.sub(r"(\\begin|\\end)\{([a-z*]+)\}", renamed, latex)


def _mathml(latex: str) -> Element:
    try:
        [row] = convert_to_element(latex.strip())
    except Exception as error:  # latex2mathml's errors share no base class.
        raise ValueError(f"cannot typeset “{latex}” ({type(error).__name__})") from None
    for element in row.iter():
        element.text = html.unescape(element.text or "")
        if element.tag == "mtext":
            element.text = TEXT_ESCAPE.sub(r"\1", element.text)
        if unknown := re.search(r"\\[a-zA-Z]+", element.text):
            raise ValueError(f"“{unknown[0]}” is not a LaTeX command that we can typeset")
    for parent in row.iter():
        _respace(parent, is_whole_side=parent is row)
        # The prime's own shape is already raised, and a browser would raise and shrink it again.
        if parent.tag == "msup" and parent[1].text == PRIME:
            parent.tag, parent[1].tag = "mrow", "mi"
    return row


def _respace(parent: Element, *, is_whole_side: bool) -> None:
    for element, following in zip(parent, [*parent[1:], None], strict=False):
        if element.text in (":", "~") and element.tag in ("mi", "mo"):
            element.tag, element.attrib = "mo", {"lspace": ".25em", "rspace": ".25em"}
        # In P(C | +) the sign names a result, and must not be spaced as an addition.
        ends_a_term = is_whole_side if following is None else following.text in (")", ",", "∣")
        if element.tag == "mo" and element.text in ("+", "−") and ends_a_term:
            element.tag = "mi"
