"""A typed number: a probability, a count, a ratio, odds, money, or a plain signed number."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Self, get_args

from django.utils.translation import gettext as _
from pydantic import model_validator

from lessons.content.fields import Calculation, SourceFormula
from lessons.content.parts import ANSWER_TYPES
from lessons.content.references import slots_in
from lessons.content.schema import key_name
from lessons.maths import numbers
from lessons.maths.arithmetic import is_within
from lessons.maths.formulas import Values
from lessons.maths.functions import apart
from lessons.maths.typed.reading import NumberKind, is_possible
from lessons.rendering.scope import Scope
from practice import verdict_table
from practice.diagnosis import division
from practice.marking import Mark, NumberMarker
from practice.parts.base import AnswerType, Carried, Part, Printed, PrintedKey, Setting, WrongAnswer

ENOUGH_VARIANTS, ENOUGH_STORIES = 200, 3
FIFTH = Fraction(1, 5)
FEW_SEEDS = 20  # Too few to tell what happens in most variants.
# A wrong answer this near to 1 would print as a long row of nines, which no learner writes.
NEARLY_ONE = Fraction(1, 10**7)


def too_near(mistake: Fraction, key: Fraction) -> bool:
    """Within 5%, or the same once both are rounded as a learner may round them."""
    # Rounding to two figures cannot close a gap of more than a tenth.
    if key and not is_within(mistake, key, FIFTH):
        return False
    places = numbers.places_for(key, 2)
    alike = numbers.round_half_up(mistake, places) == numbers.round_half_up(key, places)
    return alike or not apart(mistake, key)


def is_trivial(value: Fraction, kind: NumberKind) -> bool:
    """Whether multiplying or dividing by this value would be no work at all."""
    return value == 0 or (value == 1 and kind not in ("number", "money"))


@ANSWER_TYPES.register(*get_args(NumberKind))
class NumberSchema(AnswerType):
    kind: NumberKind
    answer: Calculation

    @model_validator(mode="after")
    def _mistakes_have_values(self) -> Self:
        if lacking := [slug for slug, mistake in self.mistakes.items() if not mistake.value]:
            raise ValueError(f"the mistake “{lacking[0]}” needs a value")
        return self

    def key_formula(self) -> SourceFormula:
        return self.answer

    def mistaken_values(self, values: Values) -> Iterator[tuple[str, Fraction]]:
        return ((slug, one.value(values)) for slug, one in self.mistakes.items() if one.value)

    def objection(self, values: Values, *, is_reference: bool) -> str:
        key = self.answer(values)
        seen: dict[Fraction, str] = {}
        for slug, value in self.mistaken_values(values):
            if self.mistakes[slug].main and too_near(value, key):
                return f"the mistake “{slug}” is too near the key"
            if not is_reference and seen.setdefault(value, slug) != slug:
                return f"the mistakes “{seen[value]}” and “{slug}” have the same value"
        return ""

    def deal(self, setting: Setting) -> "NumberPart":
        return NumberPart(self, setting)


class NumberPart(Part):
    source: NumberSchema
    works_offline = True

    @cached_property
    def key(self) -> Fraction:
        return self.source.answer(self.scope.values)

    @cached_property
    def mistakes(self) -> dict[str, Fraction]:
        """The named mistakes that can be told from the key in these numbers."""
        return {
            slug: value
            for slug, value in self.source.mistaken_values(self.scope.values)
            if is_possible(value, self.source.kind) and not too_near(value, self.key)
        }

    @cached_property
    def marker(self) -> NumberMarker:
        units = [self.scope.label(unit) for unit in self.setting.question.source.units]
        return NumberMarker(self.key, self.source.kind, self.scope.language, units, self.mistakes)

    @property
    def data_key(self) -> str:
        return numbers.machine_readable(self.key)

    @property
    def key_text(self) -> str:
        """The key in each of its usual forms: "27/41 ≈ 0.659 (65.9%)"."""
        key, kind, language = self.key, self.source.kind, self.scope.language
        if kind == "money":
            return self._amount(key)
        decimal = f"{numbers.relation(key)} {numbers.rounded(key, language)}"
        if key.denominator == 1 and kind != "odds":
            text = numbers.exact(key, language)
        elif numbers.has_short_fraction(key):
            text = (
                f"{key.numerator} : {key.denominator}" if kind == "odds" else numbers.fraction(key)
            )
            text += f" {decimal}" if key.denominator != 1 else ""
        else:
            text = decimal.removeprefix("= ")
        if kind == "probability":
            text += f" ({numbers.rounded_percent(key, language)})"
        return text

    def mark(self, typed: str) -> Mark:
        return self.marker.mark(typed)

    def mark_settled(self, settled: str) -> Mark:
        return self.marker.mark_settled(settled)

    def take_in(self, typed: str) -> Mark:
        return self.marker.take_in(typed)

    def mark_finally(self, typed: str) -> Mark:
        return self.marker.mark_finally(typed)

    def carried(self, mark: Mark) -> list[Carried]:
        values = self.marker.values_in(mark.settled)
        # People write down one form of a number, and go on with a longer or a shorter one.
        if mark.verdict == "correct":
            values.append(self.key)
        elif mark.mistake in self.mistakes:
            values.append(self.mistakes[mark.mistake])
        values += [numbers.round_half_up(value, numbers.places_for(value)) for value in values]
        return [
            Carried({key_name(self.letter): value}, is_trivial(value, self.source.kind))
            for value in dict.fromkeys(values)
        ]

    def can_follow(self, original: Self, carried: Mapping[str, Fraction]) -> bool:
        is_certain = self.key == 0 or (self.key == 1 and self.source.kind == "probability")
        is_copied = self.key in carried.values()
        is_work_left = self.key == original.key or not (is_certain or is_copied)
        return is_possible(self.key, self.source.kind) and is_work_left and bool(self.key_text)

    def allowing_for_rounding(self) -> Self:
        if self.source.kind == "count":
            self.key = numbers.round_half_up(self.key, 0)
        return self

    def offline_marking(self) -> verdict_table.OfflineMarking:
        advice = _("Work it out, then type a fraction, a decimal or a percentage.")
        match self.source.kind:
            case "probability":
                problem = _(
                    "A probability is from 0 to 1, and a percentage needs its per cent sign."
                )
            case "count":
                advice = problem = _("Work it out, then type a whole number of 0 or more.")
            case "odds":
                advice = _("Work it out, then type odds (3:4), a fraction or a decimal.")
                problem = _("Odds compare the two parts, as in 3:4. They are not a probability.")
            case _:
                advice = _("Work it out, then type a plain number or a fraction, with no units.")
                problem = _("Check the sign and the units of your answer.")
        return verdict_table.for_number(self.marker, advice, problem)

    def preview(self, typed: str) -> str:
        return self.marker.preview(typed)

    def typing_advice(self) -> str:
        match self.source.kind:
            case "count":
                return _("Type a whole number, or working such as 400 × 5%. A count must be exact.")
            case "money":
                return _("Type an amount, such as £2.50, −£1.20 or 40p, or your working.")
            case "probability":
                forms = _(
                    "Type a fraction (1/8), a decimal (0.125), a percentage (12.5%), “1 in 8” "
                    "or your working."
                )
            case "odds":
                forms = _(
                    "Type odds (3:4 or “3 to 4”), a fraction (3/4), a decimal (0.75) "
                    "or your working."
                )
            case _:
                forms = _("Type a number (4.5), a fraction (9/2) or your working.")
        rounding = _("If you round, do it last and keep at least two significant figures.")
        return f"{forms} {rounding}"

    def printed(self, scope: Scope) -> Printed:
        instructions = [_("Show your working.")]
        if self.source.kind == "probability":
            instructions += [
                _("Give each probability as a fraction, or to three significant figures.")
            ]
        return Printed(instructions)

    def printed_key(self, scope: Scope) -> PrintedKey:
        in_order = sorted(self.mistakes, key=self.mistakes.__getitem__)
        watch_for = [self._wrong_answer(slug) for slug in in_order]
        return PrintedKey(*self._for_a_marker(self.key), watch_for=watch_for)

    def shown_mistake(self, slug: str) -> tuple[str, str]:
        return self._wrong_answer(slug).answer, ""

    def _wrong_answer(self, slug: str) -> WrongAnswer:
        value, name = self.mistakes[slug], self.setting.question.mistakes[slug].name
        exact, decimal = self._for_a_marker(value)
        if 0 < abs(1 - value) < NEARLY_ONE:
            return WrongAnswer("≈\u00a01", name)
        if self.source.kind == "odds" or not decimal:
            return WrongAnswer(exact, name)
        return WrongAnswer(numbers.rounded(value, self.scope.language), name, exact)

    def _for_a_marker(self, value: Fraction) -> tuple[str, str]:
        """Such as 27/41 and ≈ 0.659, or a whole number alone."""
        language = self.scope.language
        if self.source.kind == "money":
            return self._amount(value), ""
        decimal = numbers.equals_rounded(value, language)
        if not numbers.has_short_fraction(value):
            return decimal, ""
        if value.denominator == 1:
            is_odds = self.source.kind == "odds"
            return numbers.odds(value) if is_odds else numbers.exact(value, language), ""
        return numbers.odds(value) if self.source.kind == "odds" else numbers.fraction(
            value
        ), decimal

    def _amount(self, value: Fraction) -> str:
        relation = "" if numbers.is_whole_pence(value) else "≈\u00a0"
        return relation + numbers.money(value, self.scope.language)

    def possible_mistakes(self) -> dict[str, str]:
        return {slug: numbers.machine_readable(value) for slug, value in self.mistakes.items()}

    def faults(self) -> Iterator[str]:
        if not is_possible(self.key, self.source.kind):
            causes = {"probability": "a rate outside 0 to 1", "count": "a fractional count"}
            cause = causes.get(self.source.kind, "a negative ratio")
            yield f"{cause}: the key is {self.data_key}"
        is_small_change = self.source.kind == "money" and abs(self.key) < Fraction(1, 10)
        if is_small_change and not numbers.is_whole_pence(self.key):
            yield f"to the nearest penny, the key has under two figures: it is {self.data_key}"
        claims = [("the key", self.source.divides, self.key)] + [
            (f"the mistake “{slug}”", self.source.mistakes[slug].divides, value)
            for slug, value in self.mistakes.items()
        ]
        for what, divides, value in claims:
            if divides is None:
                continue
            drawn = division(self.setting.question, self.scope, divides)
            if drawn.bottom and not drawn.bottom.size:
                yield f"a zero denominator in the diagram of {what}"
            elif drawn.top.size / (drawn.bottom.size if drawn.bottom else 1) != value:
                yield f"the groups that {what} divides do not give its value, {value}"

    @classmethod
    def faults_across(cls, dealt: Sequence[Self]) -> Iterator[tuple[Self, str]]:
        # A mistake is dropped from the odd variant where it is near the key, but not from most.
        near: dict[str, list[Self]] = {}
        for part in dealt:
            for slug, value in part.source.mistaken_values(part.scope.values):
                if too_near(value, part.key):
                    near.setdefault(slug, []).append(part)
        for slug, parts in near.items():
            if len(parts) > max(len(dealt) / 2, FEW_SEEDS):
                count = len(parts)
                yield (
                    parts[0],
                    f"the mistake “{slug}” is too near the key, as in {count} of the seeds",
                )
        if dealt[0]._is_given_away():
            yield dealt[0], "the prompt, a hint or the walk gives away the key"

    def _is_given_away(self) -> bool:
        source = self.setting.question.source
        case = self.setting.case
        is_exam = self.setting.question.is_exam
        prompts = case.prompts() if is_exam else (case.prompt, self.source.prompt)
        before_marking = (prompts, source.hints, source.walk)
        slots = slots_in(before_marking, self.scope.wording.words)
        steps = source.walk.steps if source.walk else ()
        return any(key_name(self.letter) in slot.formula.names for slot in slots) or any(
            step.answer(self.scope.values) == self.key for step in steps
        )

    @classmethod
    def advice(cls, dealt: Sequence[Self], distinct_variants: int) -> Iterator[str]:
        if distinct_variants < ENOUGH_VARIANTS:
            yield f"only {distinct_variants} distinct variants; aim for {ENOUGH_VARIANTS}"
        stories = {part.setting.story for part in dealt}
        question = dealt[0].setting.question
        # An exam question's story is its own, so it is told in other words by a case.
        if len(stories) * (len(question.source.cases) if question.is_exam else 1) < ENOUGH_STORIES:
            yield f"fewer than {ENOUGH_STORIES} stories"
