"""A table with some cells to fill in. Each is read and marked like any typed number."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Annotated, Literal, Self

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, model_validator

from lessons.content.fields import (
    Calculation,
    Name,
    Reference,
    References,
    Slug,
    SourceFormula,
    Text,
)
from lessons.content.files import REMOVE
from lessons.content.parts import ANSWER_TYPES, MistakeSchema
from lessons.content.references import require_known
from lessons.content.schema import key_name
from lessons.maths import numbers
from lessons.maths.typed.reading import is_possible
from lessons.rendering.scope import Scope
from practice.marking import Mark, NumberMarker, Offer
from practice.parts.base import (
    AnswerType,
    Carried,
    Entry,
    Part,
    Printed,
    PrintedKey,
    Setting,
    WrongAnswer,
)
from practice.parts.number import is_trivial, too_near

MAX_BOXES = 9
LONGEST_DECIMAL = 6  # In places. A cell that needs more is written as a fraction.
TEXTS = TypeAdapter(list[str])

OptionalCell = Annotated[
    Calculation | None, BeforeValidator(lambda value: None if value == REMOVE else value)
]


class CellMistakeSchema(MistakeSchema):
    cell: Reference
    value: Calculation


@ANSWER_TYPES.register("table")
class TableSchema(AnswerType):
    rows: dict[Name, Text] = Field(min_length=1)
    columns: dict[Name, Text] = Field(min_length=1, max_length=4)
    cells: tuple[OptionalCell, ...]
    ask: References
    cell_kind: Literal["probability", "count", "number"] = "probability"
    mistakes: dict[Slug, CellMistakeSchema] = Field(default={})  # type: ignore[assignment]

    @model_validator(mode="after")
    def _has_every_cell(self) -> Self:
        if len(self.cells) != (needed := len(self.rows) * len(self.columns)):
            raise ValueError(f"“cells” needs {needed} entries, row by row")
        return self

    def formulas(self) -> dict[str, OptionalCell]:
        names = (f"{row}_{column}" for row, column in product(self.rows, self.columns))
        return dict(zip(names, self.cells, strict=True))

    def asked(self) -> list[str]:
        formulas = self.formulas()
        return [
            name
            for row, column in product(self.rows, self.columns)
            if formulas[name := f"{row}_{column}"] and {row, column, name}.intersection(self.ask)
        ]

    def cell_formulas(self) -> dict[str, SourceFormula]:
        asked = self.asked()
        return {name: one for name, one in self.formulas().items() if one and name in asked}

    def check_references(self) -> None:
        for name in self.ask:
            require_known(
                name, [*self.rows, *self.columns, *self.formulas()], "row, column or cell"
            )
        if not 1 <= len(self.asked()) <= MAX_BOXES:
            raise next(iter(self.rows.values())).error(f"ask for 1 to {MAX_BOXES} cells")
        for mistake in self.mistakes.values():
            require_known(mistake.cell, self.asked(), "asked cell")

    def deal(self, setting: Setting) -> "TablePart":
        return TablePart(self, setting)


@dataclass(frozen=True)
class Cell:
    name: str
    label: str
    shown: str  # Its right value, or nothing if the author left it empty.
    decimal: str  # The same, rounded, if it is shown as a fraction.
    is_asked: bool
    typed: str = ""
    mark: Mark | None = None


class TablePart(Part):
    """Its answer is a JSON list of what is in each box, row by row."""

    source: TableSchema
    has_key_in_breakdown = True

    @cached_property
    def values(self) -> dict[str, Fraction]:
        formulas = self.source.formulas().items()
        return {name: formula(self.scope.values) for name, formula in formulas if formula}

    @cached_property
    def markers(self) -> dict[str, NumberMarker]:
        """For each box, in order."""
        kind, language = self.source.cell_kind, self.scope.language
        units = [self.scope.label(unit) for unit in self.setting.question.source.units]
        return {
            name: NumberMarker(self.values[name], kind, language, units, self._mistakes_in(name))
            for name in self.source.asked()
        }

    def _mistakes_in(self, cell: str) -> dict[str, Fraction]:
        named = self.source.mistakes.items()
        values = {slug: one.value(self.scope.values) for slug, one in named if one.cell == cell}
        return {
            slug: value
            for slug, value in values.items()
            if is_possible(value, self.source.cell_kind) and not too_near(value, self.values[cell])
        }

    @property
    def data_key(self) -> str:
        return self._answer({})

    @property
    def key_text(self) -> str:
        return "; ".join(self._shown(self.values[name]) for name in self.markers)

    def gathered(self, fields: Mapping[str, str], name: str) -> str:
        texts = [fields.get(f"{name}.{cell}", "") for cell in self.markers]
        return _packed(texts) if any(texts) else fields.get(name, "")

    def fields(self, typed: str, name: str) -> dict[str, str]:
        return {f"{name}.{cell}": text for cell, text in self._texts(typed).items()}

    def mark(self, typed: str) -> Mark:
        return self._combined(self._marks(typed))

    def mark_settled(self, settled: str) -> Mark:
        return self._combined_finally(self._settled_marks(settled))

    def take_in(self, typed: str) -> Mark:
        mark = self._combined(self._taken_in(typed))
        return Mark("written", settled=mark.settled) if mark.scored else mark

    def mark_finally(self, typed: str) -> Mark:
        texts = self._texts(typed).items()
        marks = {name: self.markers[name].mark_finally(text) for name, text in texts}
        return self._combined_finally(marks)

    def carried(self, mark: Mark) -> list[Carried]:
        typed = {
            name: found[0]
            for name, text in self._texts(mark.settled).items()
            if (found := self.markers[name].values_in(text))
        }
        changed = [value for name, value in typed.items() if value != self.values[name]]
        values = {key_name(self.letter, name): value for name, value in typed.items()}
        return [Carried(values, any(is_trivial(one, self.source.cell_kind) for one in changed))]

    def can_follow(self, original: Self, carried: Mapping[str, Fraction]) -> bool:
        kind = self.source.cell_kind
        is_sound = all(is_possible(self.values[name], kind) for name in self.markers)
        return is_sound and bool(self.key_text)

    def described(self, typed: str) -> str:
        return "; ".join(self._texts(typed).values()).strip("; ")

    def control(self, entry: Entry) -> SafeString:
        marks_of = self._taken_in if entry.is_marked_later else self._marks
        marks = marks_of(entry.typed) if entry.mark else {}
        unscored = {name: mark for name, mark in marks.items() if not mark.scored}
        context = self._table(self._texts(entry.typed), unscored) | {
            "entry": entry,
            "first_unscored": next(iter(unscored), ""),
        }
        return render_to_string("practice/parts/table.html", context)

    def breakdown(self, mark: Mark) -> SafeString:
        context = self._table({}, self._settled_marks(mark.settled))
        return render_to_string("practice/parts/table_marked.html", context)

    def printed(self, scope: Scope) -> Printed:
        rows = [
            [label, *(None if cell.is_asked else cell.shown for cell in cells)]
            for label, cells in self._rows({}, {})
        ]
        return Printed([_("Show your working.")], table=[["", *self._headings()], *rows])

    def printed_key(self, scope: Scope) -> PrintedKey:
        watch_for = [
            WrongAnswer(self._shown(value), self.setting.question.mistakes[slug].name)
            for marker in self.markers.values()
            for slug, value in marker.mistakes.items()
        ]
        return PrintedKey(self.key_text, watch_for=watch_for)

    def possible_mistakes(self) -> dict[str, str]:
        return {
            slug: self._answer({name: value})
            for name, marker in self.markers.items()
            for slug, value in marker.mistakes.items()
        }

    def shown_mistake(self, slug: str) -> tuple[str, str]:
        cell = self.source.mistakes[slug].cell
        place = _("In the cell “%(cell)s”") % {"cell": self._label(cell)}
        return self._shown(self.markers[cell].mistakes[slug]), place

    def faults(self) -> Iterator[str]:
        for name, value in self.values.items():
            if name in self.markers and not is_possible(value, self.source.cell_kind):
                yield f"the cell {name} is {value}, which is no {self.source.cell_kind}"
            if name not in self.markers and self._shown(value).startswith("≈"):
                yield f"the given cell {name} would be shown rounded"

    def _answer(self, changes: Mapping[str, Fraction]) -> str:
        values = {**self.values, **changes}
        return _packed([numbers.machine_readable(values[name]) for name in self.markers])

    def _texts(self, typed: str) -> dict[str, str]:
        try:
            return dict(zip(self.markers, TEXTS.validate_json(typed), strict=True))
        except (ValidationError, ValueError):
            return dict.fromkeys(self.markers, "")

    def _marks(self, typed: str) -> dict[str, Mark]:
        return {name: self.markers[name].mark(text) for name, text in self._texts(typed).items()}

    def _taken_in(self, typed: str) -> dict[str, Mark]:
        return {name: self.markers[name].take_in(text) for name, text in self._texts(typed).items()}

    def _settled_marks(self, settled: str) -> dict[str, Mark]:
        texts = self._texts(settled).items()
        return {name: self.markers[name].mark_settled(text) for name, text in texts}

    def _combined(self, marks: Mapping[str, Mark]) -> Mark:
        settled = {name: mark.settled for name, mark in marks.items()}
        if unscored := [name for name, mark in marks.items() if not mark.scored]:
            name, first = unscored[0], marks[unscored[0]]
            # A pick settles the whole table, so it can be offered only for the last box in doubt.
            offers = tuple(
                Offer(_packed(list((settled | {name: offer.value}).values())), offer.label)
                for offer in (first.offers if len(unscored) == 1 else ())
            )
            readings = "" if offers else " · ".join(offer.label for offer in first.offers)
            message = f"{self._label(name)}. {first.message} {readings}".strip()
            return replace(first, message=message, offers=offers, settled="")
        is_right = all(mark.verdict == "correct" for mark in marks.values())
        return Mark(
            "correct" if is_right else "incorrect",
            mistake=next((mark.mistake for mark in marks.values() if mark.mistake), ""),
            settled=_packed(list(settled.values())),
        )

    def _combined_finally(self, marks: Mapping[str, Mark]) -> Mark:
        """The table is as good as its worst box, so a close one cannot hide a wrong one."""
        by_rank = ("unreadable", "incorrect", "close", "correct")
        worst = min((mark.verdict for mark in marks.values()), key=by_rank.index)
        deciding = self._combined(
            {name: one for name, one in marks.items() if one.verdict == worst}
        )
        settled = [mark.settled for mark in marks.values()]
        return replace(
            deciding,
            offers=(),
            settled=_packed(settled) if all(settled) else "",
            is_assumed=any(mark.is_assumed for mark in marks.values()),
        )

    def _table(self, texts: Mapping[str, str], marks: Mapping[str, Mark]) -> dict[str, object]:
        return {"part": self, "headings": self._headings(), "rows": self._rows(texts, marks)}

    def _headings(self) -> list[str]:
        return [self.scope.label(heading) for heading in self.source.columns.values()]

    def _rows(
        self, texts: Mapping[str, str], marks: Mapping[str, Mark]
    ) -> list[tuple[str, list[Cell]]]:
        def cell(name: str) -> Cell:
            shown = self._shown(self.values[name]) if name in self.values else ""
            is_asked = name in self.markers
            label = self._label(name)
            language = self.scope.language
            decimal = numbers.equals_rounded(self.values[name], language) if "/" in shown else ""
            return Cell(name, label, shown, decimal, is_asked, texts.get(name, ""), marks.get(name))

        return [
            (self.scope.label(label), [cell(f"{row}_{column}") for column in self.source.columns])
            for row, label in self.source.rows.items()
        ]

    def _label(self, name: str) -> str:
        headings = product(self.source.rows.values(), self.source.columns.values())
        by_cell = dict(zip(self.source.formulas(), headings, strict=True))
        return ", ".join(map(self.scope.label, by_cell[name]))

    def _shown(self, value: Fraction) -> str:
        places = numbers.exact_places(value)
        is_short_decimal = places is not None and places <= LONGEST_DECIMAL
        if is_short_decimal or not numbers.has_short_fraction(value):
            return numbers.exact(value, self.scope.language)
        return numbers.fraction(value)


def _packed(texts: list[str]) -> str:
    return json.dumps(texts, separators=(",", ":"), ensure_ascii=False)
