"""The two groups that share a result, as bars to scale."""

from django.utils.translation import gettext as _

from lessons.figures import wording
from lessons.figures.base import FIGURE_KINDS
from lessons.figures.canvas import (
    BOLD,
    END,
    LINE,
    MIDDLE,
    START,
    STRESSED,
    WIDTH,
    Canvas,
    Drawing,
)
from lessons.figures.measure import wrapped
from lessons.figures.split import Split, SplitSchema
from lessons.figures.to_scale import ToScale
from lessons.maths.arithmetic import float_ratio


class Bars(ToScale):
    kind = "bars"

    def draw_to_scale(self, canvas: Canvas) -> Drawing:
        return _draw(self, canvas)


@FIGURE_KINDS.register(Bars.kind)
class BarsSchema(SplitSchema):
    figure = Bars


def _draw(split: Split, canvas: Canvas) -> Drawing:
    language = canvas.language
    cells = wording.Cells(split, language)
    left, right, whole = split.result_cells()
    values, names, text = cells.values, cells.names, cells.spoken
    y: float = 0
    for group, side, x, anchor in ((left, "with", 2, START), (right, "without", WIDTH - 2, END)):
        canvas.text(x, 18, text(group), 22, BOLD + anchor, 170)
        y = max(y, canvas.paragraph(x, 23, names[side], 15, anchor, 170))
    canvas.strip(2, y + 5, WIDTH - 4, 44, {left: values[left], right: values[right]}, values[whole])
    y += 54
    canvas.path(f"M2 {y}q0 7 7 7H172q8 0 8 7q0-7 8-7H351q7 0 7-7", LINE)
    y = canvas.paragraph(MIDDLE, y + 18, f"{names[whole]} · {text(whole)}", 16, BOLD)
    description = _("Two groups side by side, to scale.") + " " + cells.listing(left, right, whole)
    if values[whole]:
        share = wording.percent(values[left] / values[whole], language)
        meaning = wording.share_of(names["with"], names[whole])
        caption = wrapped(meaning, WIDTH - 44, 14)
        canvas.rect(12, y + 10, WIDTH - 24, caption.height + 38, STRESSED, 7)
        canvas.block(MIDDLE, y + 17, caption)
        y += caption.height + 48
        working = wording.quotient(text(left), text(whole), share)
        canvas.text(MIDDLE, y - 10, working, 20, BOLD, WIDTH - 44)
        description += f" {wording.listing([(meaning, share)])}"
    return canvas.finish(y, description)


def share_bar(split: Split, prefix: str) -> str:
    """The bar alone, to stretch to any width beside text that gives its numbers."""
    canvas, values = Canvas(prefix), split.cells()
    left, right, whole = split.result_cells()
    if values[whole]:
        share = float_ratio(values[left], values[whole])
        share = min(max(share, 0.008), 0.992) if values[left] and values[right] else share
        for group, span in ((right, 1.0), (left, share)):
            canvas.add(f'<rect width="{span:.1%}" height="100%" {canvas.fill(group)}/>')
    return f'<svg class="fig" aria-hidden="true">{canvas.markup()}</svg>'
