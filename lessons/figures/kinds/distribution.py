"""A probability distribution, as one bar for each value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, pairwise
from math import ceil
from typing import Annotated, Literal

from django.utils.translation import gettext as _

from lessons.content.fields import Calculation, SourceFormula, Text
from lessons.figures import wording
from lessons.figures.base import FIGURE_KINDS, Numbers
from lessons.figures.canvas import (
    ASKED,
    BLANK,
    BOLD,
    END,
    FAINT,
    GROUNDS,
    INK,
    LINE,
    MUTED,
    START,
    WIDTH,
    Canvas,
    Drawing,
)
from lessons.figures.list_fields import ListCalculation, evaluate_with, may_use, members
from lessons.figures.measure import ems
from lessons.figures.probabilities import ProbabilityFigure, ProbabilitySchema, range_faults
from lessons.figures.totals import SWATCH_SIZE, Swatch, draw_totals
from lessons.maths.arithmetic import ExpressionError

MAX_BARS = 101
MAX_NUMBERED_BARS = 16
NARROWEST_UNEVEN_SLOT = 30  # Each uneven value needs room for its own number.
LEFT = 38
ACROSS = WIDTH - LEFT - 4
DOWN = 140
SIZE = 13
BLANK_HEIGHT = 30
AXIS_STEPS = [Fraction(step, 1000) for step in (5, 10, 20, 50, 100, 200, 250)]
OUTLINE = f'{INK} stroke-dasharray="4 2"'


@dataclass(frozen=True)
class Distribution(ProbabilityFigure):
    values: tuple[Fraction, ...]
    chances: tuple[Fraction, ...]
    labels: Mapping[str, str]
    before: tuple[Fraction, ...] = ()
    marked: frozenset[Fraction] | None = None  # The values whose bars are picked out.
    has_mean: bool = False
    has_totals: bool = True

    def bars(self) -> list[str]:
        return _bar_cells(len(self.values))

    def cells(self) -> dict[str, Fraction]:
        cells = dict(zip(self.bars(), self.chances, strict=True))
        pairs = list(zip(self.values, self.chances, strict=True))
        if self.marked is not None and self.has_totals:
            marked = (chance for value, chance in pairs if value in self.marked)
            cells["marked"] = sum(marked, Fraction(0))
        if self.has_mean:
            cells["mean"] = sum((value * chance for value, chance in pairs), Fraction(0))
        return cells

    def label(self, name: str) -> str:
        usual = {
            "values": _("Value"),
            "chances": _("Probability"),
            "before": _("Before"),
            "marked": _("Total of the solid bars"),
            "mean": _("Mean"),
        }
        return self.labels.get(name, usual[name])

    def names(self) -> dict[str, str]:
        bars = dict.fromkeys(self.bars(), self.label("chances"))
        return bars | {name: self.label(name) for name in ("marked", "mean")}

    def faults(self) -> Iterator[str]:
        for chances in filter(None, (self.chances, self.before)):
            yield from range_faults(dict(zip(self.bars(), chances, strict=True)))
            total = sum(chances)
            # A chart may leave off a long tail, but then it cannot give the mean.
            if total > 1 or (self.has_mean and total != 1):
                yield f"chances that add up to {total}"

    def draw(self, canvas: Canvas) -> Drawing:
        return _Painter(self, canvas).draw()


class _Painter:
    def __init__(self, chart: Distribution, canvas: Canvas) -> None:
        self.chart, self.canvas = chart, canvas
        self.cells = chart.shown_cells(canvas.language)
        self.headings = [wording.value(value, canvas.language) for value in chart.values]
        gaps = {later - earlier for earlier, later in pairwise(chart.values)}
        self.is_evenly_spaced = len(gaps) == 1 and 0 not in gaps
        self.places = self.places_to_scale(min(gaps, default=Fraction(0)))
        self.slot = ACROSS / (self.places[-1] + 1 if self.places else len(chart.values))
        self.bar_width = min(46, self.slot * 0.76)
        # The scale comes from the bars that are shown, so it says nothing about a hidden one.
        self.shown = {bar: text for bar in chart.bars() if (text := self.cells.texts[bar])}
        heights = [*(self.cells.values[bar] for bar in self.shown), *chart.before]
        tallest = max(heights, default=Fraction(1))
        self.step = next((step for step in AXIS_STEPS if 4 * step >= tallest), AXIS_STEPS[-1])
        self.lines = max(1, ceil(tallest / self.step))
        self.has_numbers = len(chart.values) <= MAX_NUMBERED_BARS
        widest = max(map(ems, self.shown.values()), default=0) * SIZE
        self.are_numbers_turned = widest > self.slot - 2
        self.headroom = round(widest) + 6 if self.has_numbers and self.are_numbers_turned else 20
        self.bottom = 0.0

    def draw(self) -> Drawing:
        chart, canvas = self.chart, self.canvas
        top = canvas.paragraph(2, 0, chart.label("chances"), 14, START)
        spare = DOWN - self.height(max(map(self.cells.values.__getitem__, self.shown), default=0))
        self.bottom = round(top + max(12, self.headroom - spare) + DOWN)
        self.draw_scale()
        for index, bar in enumerate(chart.bars()):
            self.draw_bar(index, bar)
        if chart.before:
            self.draw_before()
        y = self.draw_values()
        y = canvas.paragraph(LEFT + ACROSS / 2, y, chart.label("values"), 14, room=ACROSS) + 6
        if chart.before:
            canvas.rect(LEFT, y, SWATCH_SIZE, 14, OUTLINE)
            y = canvas.paragraph(LEFT + 26, y, chart.label("before"), 14, START, ACROSS - 26) + 4
        swatches: dict[str, Swatch | None] = {
            "marked": self.marked_swatch,
            "mean": self.mean_swatch if self.places else None,
        }
        swatches = {name: swatches[name] for name in swatches if name in self.cells.values}
        y = draw_totals(canvas, y, self.cells, swatches, chart.highlight)
        return canvas.finish(y, self.description(list(swatches)))

    def places_to_scale(self, least_gap: Fraction) -> list[float]:
        """How many slots each value is from the first, or nothing if they fit no ruler."""
        values = self.chart.values
        if self.is_evenly_spaced:
            return list(range(len(values)))
        # The outline of `before` is one stepped line, so it cannot cross a gap between bars.
        if least_gap <= 0 or self.chart.before:
            return []
        places = [(value - values[0]) / least_gap for value in values]
        has_room = (places[-1] + 1) * NARROWEST_UNEVEN_SLOT <= ACROSS
        return list(map(float, places)) if has_room else []

    def middle(self, index: int) -> float:
        return self.across(self.places[index] if self.places else index)

    def across(self, place: float) -> float:
        return LEFT + (place + 0.5) * self.slot

    def height(self, chance: Fraction | int) -> float:
        return float(chance / (self.step * self.lines)) * DOWN

    def draw_scale(self) -> None:
        lines = ""
        for line in range(self.lines + 1):
            y = self.bottom - self.height(self.step * line)
            lines += f"M{LEFT} {y:.1f}h{ACROSS}"
            text = wording.decimal(self.step * line, self.canvas.language)
            self.canvas.text(LEFT - 5, y + 4, text, SIZE, MUTED + END)
        self.canvas.path(lines, FAINT)
        self.canvas.path(f"M{LEFT} {self.bottom}h{ACROSS}", LINE)

    def draw_bar(self, index: int, bar: str) -> None:
        chart, canvas, x = self.chart, self.canvas, self.middle(index)
        left, tallest = x - self.bar_width / 2, 0.0
        if bar in self.shown:
            tallest = self.height(chart.chances[index])
            picked = chart.marked or frozenset()
            is_solid = chart.values[index] in picked or bar in chart.highlight
            paint = GROUNDS["tp"] if is_solid else canvas.shading()
            canvas.rect(left, self.bottom - tallest, self.bar_width, tallest, paint)
            canvas.rect(left, self.bottom - tallest, self.bar_width, tallest, LINE)
        if chart.before:
            earlier = self.height(chart.before[index])
            # A number goes above the outline only where the outline would run through it.
            if 0 < earlier - tallest < self.headroom:
                tallest = earlier
        if bar not in self.shown:
            self.draw_blank(x, is_asked=bar == chart.focus)
        elif self.has_numbers or bar in chart.highlight:
            self.draw_number(bar, x, self.bottom - tallest - 4)

    def draw_before(self) -> None:
        """One stepped line, which stays clear however thin the bars are."""
        levels = (self.bottom - self.height(chance) for chance in self.chart.before)
        steps = "".join(f"V{level:.1f}h{self.slot:.2f}" for level in levels)
        self.canvas.path(f"M{LEFT} {self.bottom}{steps}V{self.bottom}", OUTLINE)

    def draw_number(self, bar: str, x: float, y: float) -> None:
        style = BOLD if bar in self.chart.highlight else ""
        if self.has_numbers and self.are_numbers_turned:
            with self.canvas.turned(x + 4, y):
                self.canvas.text(0, 0, self.shown[bar], SIZE, style + START)
        else:
            half = ems(self.shown[bar]) * SIZE / 2
            self.canvas.text(min(x, WIDTH - half), y, self.shown[bar], SIZE, style)

    def draw_blank(self, x: float, *, is_asked: bool) -> None:
        width, top = min(60, self.slot * 0.9), self.bottom - BLANK_HEIGHT - 3
        self.canvas.rect(x - width / 2, top, width, BLANK_HEIGHT, ASKED if is_asked else BLANK, 4)
        if is_asked:
            self.canvas.text(x, top + 22, "?", 20, BOLD)

    def draw_values(self) -> float:
        widest = max(map(ems, self.headings)) * 14 + 4
        strides = (size * 10**power for power in count() for size in (1, 2, 5))
        stride = next(stride for stride in strides if stride * self.slot >= widest)
        if not self.is_evenly_spaced:
            stride = 1  # A reader could not work out a value that was left off.
        y = self.bottom + (26 if self.chart.has_mean and self.places else 17)
        for index in range(0, len(self.headings), stride):
            half = min(ems(self.headings[index]) * 14, stride * self.slot) / 2
            x = min(self.middle(index), WIDTH - half)
            self.canvas.text(x, y, self.headings[index], 14, room=stride * self.slot - 2)
        if self.cells.texts.get("mean") and self.places:
            first, last = self.chart.values[0], self.chart.values[-1]
            share = (self.cells.values["mean"] - first) / (last - first)
            self.draw_pointer(self.across(float(share) * self.places[-1]), self.bottom + 1)
        return y + 6

    def draw_pointer(self, x: float, top: float) -> None:
        self.canvas.add(f'<path d="M{x:.1f} {top:.1f}l7 11h-14z"/>')

    def mean_swatch(self, x: float, y: float) -> None:
        self.draw_pointer(x + SWATCH_SIZE / 2, y + 3)

    def marked_swatch(self, x: float, y: float) -> None:
        self.canvas.rect(x, y, SWATCH_SIZE, SWATCH_SIZE, GROUNDS["tp"], 3)

    def description(self, totals: list[str]) -> str:
        chart, language = self.chart, self.canvas.language
        places = [f"{chart.label('values')} {heading}" for heading in self.headings]
        items = list(zip(places, map(self.cells.spoken, chart.bars()), strict=True))
        if chart.before:
            earlier = [wording.decimal(chance, language) for chance in chart.before]
            items.append((chart.label("before"), "; ".join(earlier)))
        if chart.marked:
            solid = [wording.value(value, language) for value in sorted(chart.marked)]
            items.append((_("Solid bars"), "; ".join(solid)))
        opening = wording.listing([(_("Bar chart"), chart.label("chances"))])
        return f"{opening} {wording.listing(items)} {self.cells.listing(*totals)}".strip()


@FIGURE_KINDS.register("distribution")
class DistributionSchema(ProbabilitySchema):
    values: ListCalculation
    chances: ListCalculation
    before: ListCalculation | None = None
    mark: Annotated[Calculation, may_use("value")] | None = None
    labels: dict[Literal["values", "chances", "before", "marked", "mean"], Text] = {}
    mean: bool = False
    totals: bool = True

    def cell_names(self) -> list[str]:
        """The number of bars may vary, so `check_content` checks that a walk's bars exist."""
        present = {"marked": self.mark and self.totals, "mean": self.mean}
        return [*(name for name in present if present[name]), *_bar_cells(MAX_BARS)]

    def build(self, numbers: Numbers) -> Distribution:
        values, marked = members(self.values, numbers.values), None
        if not 1 <= len(values) <= MAX_BARS:
            raise ExpressionError(f"a chart has 1 to {MAX_BARS} bars, and this has {len(values)}")

        def one_for_each_value(source: SourceFormula) -> tuple[Fraction, ...]:
            chances = members(source, numbers.values)
            if len(chances) != len(values):
                raise ExpressionError(
                    f"a chart has {len(values)} values with {len(chances)} chances"
                )
            return chances

        if self.mark:
            marked = frozenset(
                value for value in values if evaluate_with(self.mark, numbers.values, value=value)
            )
        return Distribution(
            values,
            one_for_each_value(self.chances),
            labels={name: numbers.label(text) for name, text in self.labels.items()},
            before=one_for_each_value(self.before) if self.before else (),
            marked=marked,
            has_mean=self.mean,
            has_totals=self.totals,
            format=self.format,
        )


def _bar_cells(bars: int) -> list[str]:
    return [f"bar{number}" for number in range(1, bars + 1)]
