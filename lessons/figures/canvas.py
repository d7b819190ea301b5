"""The marks that every diagram is made of.

Colours are attributes, so that a diagram prints with no style sheet. Their classes let
figures.css restyle them for the dark theme.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString

from lessons.figures.measure import LEADING, Block, ems, fitted, wrapped
from lessons.maths.arithmetic import float_ratio

WIDTH = 360
MIDDLE = WIDTH // 2
GROUPS = ("tp", "fn", "fp", "tn")

BOLD = ' font-weight="600"'
MUTED = ' class="mu" fill="#565c6e"'
START = ' text-anchor="start"'
END = ' text-anchor="end"'

CARD = 'class="cd" fill="#fff" stroke="#a4a8b5"'
STRESSED = 'class="hi" fill="#eef2fc" stroke="#24469c" stroke-width="2"'
WASH = 'class="wa" fill="#f2eee4"'
BLANK = 'class="bl" fill="#fff" stroke="#565c6e" stroke-dasharray="3 2"'
ASKED = 'class="ask" fill="#ffe9ad" stroke="#7a5200" stroke-width="2"'
LINE = 'class="ln" fill="none" stroke="#7b8092" stroke-width="1.2"'
FAINT = 'class="gr" fill="none" stroke="#ddd7c8"'
STRONG = 'class="ac" fill="none" stroke="#24469c" stroke-width="2.2"'
INK = 'class="ik" fill="none" stroke="#1d2233" stroke-width="1.6"'
# It lets the page show through, so one colour suits both themes.
TINT = 'fill="#5b93ff" fill-opacity=".36"'

GROUNDS = {
    "tp": 'class="tp" fill="#1f4aa8"',
    "fn": 'class="fn" fill="#c3d8fa"',
    "fp": 'class="fp" fill="#fbc98e"',
    "tn": 'class="tn" fill="#dcdde1"',
}
HATCH = 'class="ha" fill="none" stroke="#c2560a" stroke-width="1.5"'
DOTS = 'class="do" fill="#1f4aa8"'
# Ids hold this until the markup is finished, so that one mark can serve many drawings.
# No text can contain it, since text is escaped.
_PREFIX = "<prefix>"
_TILE = 'width="6" height="6" patternUnits="userSpaceOnUse"'
_TEXTURES = {
    "fp": f'<path d="M-1 1l2-2M-1 7l8-8M5 7l2-2" {HATCH}/>',
    "fn": f'<circle cx="1.5" cy="1.5" r=".9" {DOTS}/><circle cx="4.5" cy="4.5" r=".9" {DOTS}/>',
}

# A photocopier loses pale lines, and turns tints to speckle.
PAPER_PAINTS = {
    CARD: 'fill="#fff" stroke="#444"',
    STRESSED: 'fill="#fff" stroke="#000" stroke-width="2"',
    WASH: 'fill="#fff" stroke="#444" stroke-width=".6"',
    LINE: 'fill="none" stroke="#444" stroke-width="1.2"',
    MUTED: ' fill="#000"',
}

BLANK_HEIGHT = 30  # About 8 mm on paper: room for handwriting.
NUMBER_HEIGHT = 21
PILL_HEIGHT = 18
THINNEST_STRIP = 3


@dataclass(frozen=True)
class Drawing:
    markup: SafeString
    description: str  # The text alternative.
    # Each piece of text in the picture, in order and escaped as in the markup.
    texts: Sequence[str]


class Canvas:
    def __init__(self, prefix: str, language: str = "en", *, for_paper: bool = False) -> None:
        self.prefix, self.language, self.for_paper = escape(prefix), language, for_paper
        self.texts: list[str] = []
        self.parts: list[str] = []
        self.definitions: dict[str, str] = {}
        self.add = self.parts.append

    def define(self, name: str, tag: str, attributes: str, content: str = "") -> str:
        """Keep an element for reuse, and return its id."""
        key = f"{_PREFIX}-{name}"
        self.definitions[key] = f'<{tag} id="{key}" {attributes}>{content}</{tag}>'
        return key

    def fill(self, group: str) -> str:
        if group not in _TEXTURES:
            return GROUNDS[group]
        key = f"{_PREFIX}-{group}"
        if key not in self.definitions:
            ground = f'<rect x="-1" y="-1" width="8" height="8" {GROUNDS[group]}/>'
            self.define(group, "pattern", _TILE, ground + _TEXTURES[group])
        return f'fill="url(#{key})"'

    def shading(self) -> str:
        """The fill of a region that is picked out: a tint on screen, and hatching on paper."""
        if not self.for_paper:
            return TINT
        lines = '<path d="M-1 1l2-2M-1 7l8-8M5 7l2-2" stroke="#444" stroke-width=".8"/>'
        return f'fill="url(#{self.define("shading", "pattern", _TILE, lines)})"'

    def clear_shading(self, x: float, y: float, width: float, height: float) -> None:
        """Keeps hatching from running through the text that is centred here."""
        if self.for_paper:
            self.rect(x - width / 2, y - height / 2, width, height, 'fill="#fff"', 4)

    @contextmanager
    def turned(self, x: float, y: float) -> Iterator[None]:
        """What is drawn inside reads up the page, with its origin at this point."""
        self.add(f'<g transform="translate({x:.1f} {y:.1f}) rotate(-90)">')
        yield
        self.add("</g>")

    def rect(
        self, x: float, y: float, width: float, height: float, paint: str, radius: float = 0
    ) -> None:
        self.add(_rect(x, y, width, height, paint, radius, self.for_paper))

    def path(self, outline: str, paint: str) -> None:
        self.add(f'<path d="{outline}" {_darkened(paint) if self.for_paper else paint}/>')

    def text(
        self, x: float, y: float, text: str, size: float, style: str = "", room: float = WIDTH
    ) -> None:
        """One line on the baseline `y`, centred unless the style says otherwise."""
        markup, escaped = _text(x, y, text, size, style, room, self.for_paper)
        self.add(markup)
        self.texts.append(escaped)

    def block(self, x: float, top: float, block: Block, style: str = "") -> None:
        markup, texts = _block(x, top, block, style, self.for_paper)
        self.add(markup)
        self.texts += texts

    def paragraph(
        self, x: float, top: float, text: str, size: float, style: str = "", room: float = 356
    ) -> float:
        """Wrapped text. Returns its bottom edge."""
        block = wrapped(text, room, size)
        self.block(x, top, block, style)
        return top + block.height

    def pill(self, x: float, top: float, text: str, room: float) -> None:
        """A rate, sitting on a branch."""
        markup, escaped = _pill(x, top, text, room, self.for_paper)
        self.add(markup)
        self.texts.append(escaped)

    def chance(
        self,
        x: float,
        y: float,
        room: float,
        text: str | None,
        *,
        is_asked: bool,
        is_stressed: bool,
    ) -> None:
        """A probability centred on this point, or the box in which to write it."""
        if text is None:
            self.number(x, y - 14, room, 28, None, is_asked)
            return
        size = fitted(text, room + 4, 15)
        width = ems(text) * size + 8
        self.rect(x - width / 2, y - 10, width, 20, STRESSED if is_stressed else WASH, 8)
        self.text(x, y + size / 3, text, size, BOLD if is_stressed else "")

    def strip(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        parts: dict[str, Fraction],
        full: Fraction,
    ) -> None:
        """Groups end to end, where `full` would take the whole width. None is too thin to see."""
        exact = {group: float_ratio(size, full) * width for group, size in parts.items() if size}
        if not exact:
            self.path(f"M{x + 1} {y}v{height}", LINE)
            return
        widths = {group: max(THINNEST_STRIP, span) for group, span in exact.items()}
        widest = max(widths, key=widths.__getitem__)
        widths[widest] -= max(0, sum(widths.values()) - width)
        for group, span in widths.items():
            self.rect(x, y, span, height, self.fill(group))
            x += span

    def number(
        self, x: float, top: float, room: float, height: float, text: str | None, asked: bool
    ) -> None:
        """A cell's value or, when there is none to show, the box in which to write it."""
        if text is not None:
            self.text(x, top + height / 2 + 6.5, text, 19, BOLD, room)
            return
        self.rect(x - room / 2, top + 1, room, height - 2, ASKED if asked else BLANK, 4)
        if asked:
            self.text(x, top + height / 2 + 7, "?", 20, BOLD)

    def markup(self) -> str:
        shared = f"<defs>{''.join(self.definitions.values())}</defs>" if self.definitions else ""
        return (shared + "".join(self.parts)).replace(_PREFIX, self.prefix)

    def finish(self, height: float, description: str) -> Drawing:
        """The text alternative is a title, since that is what a tagged PDF takes."""
        title = f"{self.prefix}-title"
        markup = (
            f'<svg class="fig" role="img" lang="{self.language}" aria-labelledby="{title}"'
            f' viewBox="0 0 {WIDTH} {round(height) + 2}" fill="#1d2233" text-anchor="middle"'
            f' font-family="STIX Two,STIX Two Maths,serif">'
            f'<title id="{title}">{escape(description, quote=False)}</title>{self.markup()}</svg>'
        )
        return Drawing(SafeString(markup), description, self.texts)


def _darkened(attributes: str) -> str:
    """The attributes, with any pale paint among them darkened for paper."""
    for pale, dark in PAPER_PAINTS.items():
        attributes = attributes.replace(pale, dark)
    return attributes


# Most marks are the same from one redraw to the next.
@lru_cache(maxsize=4096)
def _text(
    x: float, y: float, text: str, size: float, style: str, room: float, for_paper: bool
) -> tuple[str, str]:
    """The element, and the escaped text inside it."""
    escaped = escape(text, quote=False)
    style = _darkened(style) if for_paper else style
    attributes = f'x="{x:.4g}" y="{y:.4g}" font-size="{fitted(text, room, size):g}"{style}'
    return f"<text {attributes}>{escaped}</text>", escaped


@lru_cache(maxsize=2048)
def _block(
    x: float, top: float, block: Block, style: str, for_paper: bool
) -> tuple[str, list[str]]:
    lines = [
        _text(
            x, top + block.size * (0.85 + row * LEADING), line, block.size, style, WIDTH, for_paper
        )
        for row, line in enumerate(block.lines)
    ]
    return "".join([markup for markup, _ in lines]), [escaped for _, escaped in lines]


@lru_cache(maxsize=1024)
def _pill(x: float, top: float, text: str, room: float, for_paper: bool) -> tuple[str, str]:
    size = fitted(text, room - 8, 13.5)
    width = ems(text) * size + 8
    markup, escaped = _text(x, top + 13.5, text, size, "", WIDTH, for_paper)
    return _rect(x - width / 2, top, width, PILL_HEIGHT, WASH, 9, for_paper) + markup, escaped


@lru_cache(maxsize=1024)
def _rect(
    x: float, y: float, width: float, height: float, paint: str, radius: float, for_paper: bool
) -> str:
    corners = f' rx="{radius}"' if radius else ""
    return (
        f'<rect x="{x:.4g}" y="{y:.4g}" width="{width:.4g}" height="{height:.4g}"'
        f"{corners} {_darkened(paint) if for_paper else paint}/>"
    )
