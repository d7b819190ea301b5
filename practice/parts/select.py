"""Every option that is true, out of a few. Which are true may depend on the numbers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from pydantic import Field

from lessons.content.fields import Calculation, Slug
from lessons.content.parts import ANSWER_TYPES
from lessons.content.references import require_known
from lessons.rendering.scope import Scope
from practice.marking import Mark
from practice.options import Option, OptionSchema, equal_options, printed_options, shuffled
from practice.parts.base import AnswerType, Entry, Part, Printed, PrintedKey, Setting, WrongAnswer


class StatementSchema(OptionSchema):
    holds: Calculation


@ANSWER_TYPES.register("select")
class SelectSchema(AnswerType):
    options: dict[Slug, StatementSchema] = Field(min_length=2, max_length=6)

    def check_references(self) -> None:
        for option in self.options.values():
            if option.mistake:
                require_known(option.mistake, self.mistakes, "mistake")

    def deal(self, setting: Setting) -> "SelectPart":
        return SelectPart(self, setting)


@dataclass(frozen=True)
class Judged:
    option: Option
    holds: bool
    is_ticked: bool


class SelectPart(Part):
    """Its answer is the slugs of the ticked options, joined by commas."""

    source: SelectSchema

    @cached_property
    def options(self) -> dict[str, Option]:
        return shuffled(self.source.options, self.setting)

    @cached_property
    def true(self) -> set[str]:
        values = self.scope.values
        return {str(slug) for slug, one in self.source.options.items() if one.holds(values)}

    @property
    def data_key(self) -> str:
        return _joined(self.true)

    @property
    def key_text(self) -> str:
        return self._letters(self.true)

    @property
    def coded_key(self) -> str:
        return self.key_text

    def gathered(self, fields: Mapping[str, str], name: str) -> str:
        ticked = {slug for slug, one in self.options.items() if f"{name}.{one.value}" in fields}
        return _joined(ticked) or fields.get(name, "")

    def mark(self, typed: str) -> Mark:
        ticked = self._ticked(typed)
        if not ticked:
            return Mark("unreadable", message=_("Tick at least one of the options first."))
        if ticked == self.true:
            return Mark("correct", settled=_joined(ticked))
        misjudged = (self.options[slug].source for slug in sorted(ticked ^ self.true))
        mistake = next((str(one.mistake) for one in misjudged if one.mistake), "")
        return Mark("incorrect", mistake=mistake, settled=_joined(ticked))

    def described(self, typed: str) -> str:
        ticked = self._ticked(typed)
        return " ".join(one.described for slug, one in self.options.items() if slug in ticked)

    def control(self, entry: Entry) -> SafeString:
        context = {"part": self, "entry": entry, "ticked": self._ticked(entry.typed)}
        return render_to_string("practice/parts/ticks.html", context)

    def breakdown(self, mark: Mark) -> SafeString:
        ticked = self._ticked(mark.settled)
        judged = [
            Judged(one, slug in self.true, slug in ticked) for slug, one in self.options.items()
        ]
        return render_to_string("practice/parts/tick_reasons.html", {"judged": judged})

    def printed(self, scope: Scope) -> Printed:
        return printed_options(self.options, scope, note=_("Circle every letter that is true."))

    def printed_key(self, scope: Scope) -> PrintedKey:
        named = self.setting.question.mistakes
        watch_for = []
        for slug, option in self.options.items():
            if option.source.mistake:
                slip = _("No %(letter)s") if slug in self.true else "%(letter)s"
                name = named[option.source.mistake].name
                watch_for.append(WrongAnswer(slip % {"letter": option.letter}, name))
        return PrintedKey(self.key_text, watch_for=watch_for)

    def possible_mistakes(self) -> dict[str, str]:
        return {
            str(option.source.mistake): answer
            for slug, option in self.options.items()
            if option.source.mistake and (answer := _joined(self.true ^ {slug}))
        }

    def shown_mistake(self, slug: str) -> tuple[str, str]:
        ticked = self._ticked(self.possible_mistakes()[slug])
        [misjudged] = ticked ^ self.true
        if misjudged in self.true:
            introduction = _("Wrongly left out (%(letter)s):")
        else:
            introduction = _("Wrongly chosen (%(letter)s):")
        return self._letters(ticked), self.options[misjudged].introduced(introduction)

    def proofreading(self, scope: Scope) -> list[str]:
        return [one.proofread(scope) for one in self.options.values()]

    def _ticked(self, typed: str) -> set[str]:
        return {slug.strip() for slug in typed.split(",")}.intersection(self.options)

    def _letters(self, slugs: set[str]) -> str:
        return ", ".join(one.letter for slug, one in self.options.items() if slug in slugs)

    def faults(self) -> Iterator[str]:
        yield from equal_options(self.options)
        if not self.true:
            yield "no option is true"

    @classmethod
    def advice(cls, dealt: Sequence[Self], distinct_variants: int) -> Iterator[str]:
        keys = Counter((id(part.setting.case), part.data_key) for part in dealt)
        if len(keys) == 1:
            yield "the same options are true in every variant; add cases or let the numbers decide"


def _joined(slugs: set[str]) -> str:
    return ",".join(sorted(slugs))
