"""The diagram of a mistake. It is made from a question's `groups`, so it is not a kind."""

from dataclasses import dataclass
from fractions import Fraction

from lessons.figures import wording
from lessons.figures.base import Figure
from lessons.figures.canvas import BOLD, FAINT, GROUPS, INK, MUTED, START, WIDTH, Canvas, Drawing
from lessons.figures.measure import ems
from lessons.figures.split import Counts

DIVISION_WIDTH = 262
DIVISION_HEIGHT = 20


class CountedGroup:
    """Some of the four groups, under one name. Its `parts` are those that are not empty."""

    def __init__(self, label: str, counts: Counts) -> None:
        self.label = label
        self.parts = {name: count for name in GROUPS if (count := getattr(counts, name))}
        self.size = sum(self.parts.values(), Fraction(0))


@dataclass(frozen=True)
class Division:
    """One group divided by another; with no `bottom`, a group that was simply counted."""

    title: str
    top: CountedGroup
    bottom: CountedGroup | None


@dataclass(frozen=True)
class Comparison(Figure):
    """What a wrong answer divides, above what the question needs."""

    divisions: tuple[Division, ...]

    def cells(self) -> dict[str, Fraction]:
        return {}

    def names(self) -> dict[str, str]:
        return {}

    def draw(self, canvas: Canvas) -> Drawing:
        return _draw(self, canvas)


def _draw(figure: Comparison, canvas: Canvas) -> Drawing:
    # Groups that were only counted are compared with one another, so they share a scale.
    largest = max(division.top.size for division in figure.divisions)
    y: float = 0
    told = []
    for index, division in enumerate(figure.divisions):
        if index:
            canvas.path(f"M0 {y + 12}H{WIDTH}", FAINT)
            y += 24
        y = canvas.paragraph(2, y + 1, division.title, 17, BOLD + START) + 5
        y, sentence = _division(canvas, y, division, largest, canvas.language)
        told.append((division.title, sentence))
    return canvas.finish(y, wording.listing(told))


def _division(
    canvas: Canvas, y: float, division: Division, largest: Fraction, language: str
) -> tuple[float, str]:
    top, bottom = division.top, division.bottom
    full = largest if bottom is None else max(top.size, bottom.size)
    # The groups on top come first underneath too, so that the part lines up with its whole.
    order = sorted(GROUPS, key=lambda group: group not in top.parts)

    def bar(group: CountedGroup, y: float) -> float:
        parts = {name: group.parts[name] for name in order if name in group.parts}
        canvas.strip(2, y, DIVISION_WIDTH, DIVISION_HEIGHT, parts, full)
        return y + DIVISION_HEIGHT

    def caption(group: CountedGroup, y: float) -> float:
        size = wording.amount(group.size, language)
        indent = round(ems(size) * 16) + 8
        canvas.text(2, y + 13, size, 16, BOLD + START)
        room = DIVISION_WIDTH - indent
        return canvas.paragraph(2 + indent, y + 0.5, group.label, 14.5, MUTED + START, room) + 0.5

    def spoken(group: CountedGroup) -> str:
        return f"{wording.amount(group.size, language)} ({group.label})"

    def result(y: float, text: str) -> None:
        canvas.text(
            DIVISION_WIDTH + 10, y + 6.5, text, 20, BOLD + START, WIDTH - DIVISION_WIDTH - 12
        )

    y = bar(top, caption(top, y) + 2)
    if bottom is None:
        return y, spoken(top)
    canvas.path(f"M1 {y + 6}h{DIVISION_WIDTH + 2}", INK)
    sentence = f"{spoken(top)} ÷ {spoken(bottom)}"
    if bottom.size:
        value = wording.equals(wording.ratio(top.size / bottom.size, language))
        result(y + 6, value)
        sentence += f" {value}"
    return caption(bottom, bar(bottom, y + 12) + 4), sentence
