"""An icon array. A group too small to fill one icon is shown again, closer up."""

import math
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from lessons.figures import wording
from lessons.figures.base import FIGURE_KINDS
from lessons.figures.canvas import (
    BOLD,
    END,
    GROUPS,
    INK,
    MUTED,
    START,
    Canvas,
    Drawing,
)
from lessons.figures.key import key
from lessons.figures.measure import ems
from lessons.figures.split import Split, SplitSchema
from lessons.figures.to_scale import ToScale
from lessons.maths.arithmetic import float_ratio

COLUMNS = 20
PITCH = 17
SIDE = 14
MARGIN = (PITCH - SIDE) / 2
LEFT = 17  # Room for the arrow to a close-up.
MOST_PANELS = 3
MOST_SINGLES = 260
LEAST_ZOOM = 5

# In this order both the `with` side and the positives are unbroken runs.
ORDER = ("fn", "tp", "fp", "tn")
_ICON = "h8q3 0 3 3v8q0 3-3 3h-8q-3 0-3-3v-8q0-3 3-3z"  # From the left end of its top edge.
_NEXT_ICON = f"m{PITCH} 0{_ICON}"
_ROW = f'd="M{LEFT + MARGIN + 3} {MARGIN}{_ICON}{_NEXT_ICON * (COLUMNS - 1)}"'


@dataclass(frozen=True)
class Panel:
    groups: tuple[str, ...]
    size: Fraction
    unit: Fraction  # What one icon stands for.


def panels(values: dict[str, Fraction]) -> list[Panel]:
    """The whole group, then ever smaller parts of it, until the smallest can be seen."""
    groups = [group for group in ORDER if values[group]]
    if not groups:
        return []
    size = values["all"]
    # An icon is never less than one case, even where expected counts are not whole.
    countable = size >= 100 or (size > 1 and all(values[g].denominator == 1 for g in groups))
    found = [Panel(tuple(groups), size, _unit(size, 200, countable))]
    smallest = min(values[group] for group in groups)
    while smallest < found[-1].unit and len(groups) > 1 and len(found) < MOST_PANELS:
        if countable and found[-1].unit == 1:
            break
        largest = max(groups, key=values.__getitem__)
        groups.remove(largest)
        size -= values[largest]
        unit = _unit(size, 120, countable)
        if unit * LEAST_ZOOM <= found[-1].unit or len(groups) == 1:
            found.append(Panel(tuple(groups), size, unit))
    return found


class Icons(ToScale):
    kind = "icons"

    def draw_to_scale(self, canvas: Canvas) -> Drawing:
        return _draw(self, canvas)


@FIGURE_KINDS.register(Icons.kind)
class IconsSchema(SplitSchema):
    figure = Icons


def _draw(split: Split, canvas: Canvas) -> Drawing:
    language = canvas.language
    cells = wording.Cells(split, language)
    shown = panels(cells.values)
    # What the next panel enlarges comes first, so that one outline can go round it.
    order = list(dict.fromkeys(group for panel in reversed(shown) for group in panel.groups))
    y: float = 0
    for depth, panel in enumerate(shown):
        size = wording.amount(panel.size, language)
        title = (
            _("Close-up of %(size)s") % {"size": size}
            if depth
            else f"{cells.names['all']} · {size}"
        )
        scale = _("1 square = %(size)s") % {"size": wording.amount(panel.unit, language)}
        room = COLUMNS * PITCH - 14 - round(ems(scale) * 13.5)
        canvas.text(LEFT + COLUMNS * PITCH - 2, y + 13, scale, 13.5, MUTED + END)
        y = canvas.paragraph(LEFT + 1, y, title, 15, BOLD + START, room) + 4
        canvas.add(f'<g transform="translate(0 {y})">')
        start = 0.0
        for group in order[: len(panel.groups)]:
            end = start + float_ratio(cells.values[group], panel.unit)
            _run(canvas, start, end, canvas.fill(group))
            start = end
        height = math.ceil(panel.size / panel.unit / COLUMNS) * PITCH
        if depth + 1 < len(shown):
            _lead_on(canvas, max(1, math.ceil(shown[depth + 1].size / panel.unit)), height)
        canvas.add("</g>")
        y += height + 12
    description = _("Icon array.") + " " + cells.listing("all", *GROUPS)
    return canvas.finish(key(canvas, y + 1, cells, split.highlighted_groups()), description)


def _unit(size: Fraction, most: int, countable: bool) -> Fraction:
    """The smallest of …0.5, 1, 2, 5, 10… that needs no more than `most` icons."""
    if countable and size <= MOST_SINGLES:
        return Fraction(1)
    least = size / most
    power = Fraction(10) ** math.floor(math.log10(least.numerator) - math.log10(least.denominator))
    steps = least / power
    return power * next(step for step in (1, 2, 5, 10, 20) if step >= steps)


def _run(canvas: Canvas, start: float, end: float, fill: str) -> None:
    """The icons from one position to another. Part of an icon is that part of its width.

    The shapes are real, not a tiled pattern: PDF viewers round a tile's size and lose a column.
    """
    outline = rows = ""
    start, end = round(start, 6), round(end, 6)
    while start < end:
        row, column = divmod(int(start), COLUMNS)
        x, y = LEFT + column * PITCH + MARGIN, row * PITCH + MARGIN
        whole = 0 if start % 1 else min(int(end - start), COLUMNS - column)
        if whole == COLUMNS:
            shape, count = canvas.define("row", "path", _ROW), int(end - start) // COLUMNS
            rows += "".join(
                [f'<use href="#{shape}" y="{(row + n) * PITCH}"/>' for n in range(count)]
            )
            whole *= count
        elif whole:
            outline += f"M{x + 3} {y}{_ICON}{_NEXT_ICON * (whole - 1)}"
        stop = start + whole if whole else min(end, int(start) + 1)
        if not whole:
            left = x + start % 1 * SIDE
            outline += f"M{left:.4g} {y}h{(stop - start) * SIDE:.2f}v{SIDE}H{left:.4g}z"
        start = stop
    canvas.add(f'<g {fill}>{rows}<path d="{outline}"/></g>' if outline else f"<g {fill}>{rows}</g>")


def _lead_on(canvas: Canvas, count: int, height: int) -> None:
    """Ring the first icons, and point from them to the heading of their close-up."""
    rows, rest = divmod(count, COLUMNS)
    outline = f"M{LEFT} 0"
    if rows:
        outline += f"h{COLUMNS * PITCH}v{rows * PITCH}"
    if rest:
        outline += f"H{LEFT + rest * PITCH}v{PITCH}"
    arrow = f"M{LEFT} 8.5h-7q-6 0-6 6V{height + 14}q0 6 6 6h4m-4-4l4 4-4 4"
    canvas.path(f"{outline}H{LEFT}z{arrow}", f'{INK} stroke-linejoin="round"')
