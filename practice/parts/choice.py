"""One option out of a few, shuffled in each variant."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from pydantic import Field, model_validator

from lessons.content.fields import Calculation, Reference, Slug
from lessons.content.parts import ANSWER_TYPES
from lessons.content.references import require_known
from lessons.maths.arithmetic import ExpressionError
from lessons.rendering.scope import Scope
from practice.marking import Mark
from practice.options import Option, OptionSchema, equal_options, printed_options, shuffled
from practice.parts.base import AnswerType, Entry, Part, Printed, PrintedKey, Setting, WrongAnswer
from practice.verdict_table import OfflineMarking

ENOUGH_CASES = 6
# How far above chance a guessing rule, such as "pick the longest", may score.
GIVEAWAY_MARGIN = 0.2


class ChoiceOptionSchema(OptionSchema):
    holds: Calculation | None = None


@ANSWER_TYPES.register("choice")
class ChoiceSchema(AnswerType):
    answer: Reference | None = None
    options: dict[Slug, ChoiceOptionSchema] = Field(min_length=2, max_length=6)

    @model_validator(mode="after")
    def _has_one_kind_of_key(self) -> Self:
        if any(bool(option.holds) == bool(self.answer) for option in self.options.values()):
            raise ValueError("give either an “answer”, or a “holds” for every option")
        return self

    def check_references(self) -> None:
        if self.answer:
            require_known(self.answer, self.options, "option")
        for slug, option in self.options.items():
            if option.mistake and slug != self.answer:
                require_known(option.mistake, self.mistakes, "mistake")

    def deal(self, setting: Setting) -> "ChoicePart":
        return ChoicePart(self, setting)


class ChoicePart(Part):
    source: ChoiceSchema
    works_offline = True
    default_marks = 1

    @cached_property
    def options(self) -> dict[str, Option]:
        return shuffled(self.source.options, self.setting)

    @property
    def data_key(self) -> str:
        if self.source.answer:
            return str(self.source.answer)
        options = self.source.options.items()
        holding = [slug for slug, one in options if one.holds and one.holds(self.scope.values)]
        if len(holding) != 1:
            raise ExpressionError(f"exactly one option must hold, and {len(holding)} do")
        return str(holding[0])

    @property
    def key_text(self) -> str:
        return self.options[self.data_key].letter

    @property
    def coded_key(self) -> str:
        return self.key_text

    def gathered(self, fields: Mapping[str, str], name: str) -> str:
        sent = fields.get(name, "")
        return next((slug for slug, one in self.options.items() if one.value == sent), sent)

    def mark(self, typed: str) -> Mark:
        chosen = self.options.get(typed.strip())
        if chosen is None:
            return Mark("unreadable", message=_("Choose one of the options first."))
        if chosen.slug == self.data_key:
            return Mark("correct", settled=chosen.slug)
        return Mark("incorrect", mistake=str(chosen.source.mistake or ""), settled=chosen.slug)

    def offline_marking(self) -> OfflineMarking:
        answers = ["", *self.options]
        positions = {answer: position for position, answer in enumerate(answers)}
        return OfflineMarking([self.mark(answer) for answer in answers], {"answers": positions})

    def described(self, typed: str) -> str:
        chosen = self.options.get(typed.strip())
        return chosen.described if chosen else ""

    def control(self, entry: Entry) -> SafeString:
        return render_to_string("practice/parts/options.html", {"part": self, "entry": entry})

    def breakdown(self, mark: Mark) -> SafeString:
        return render_to_string("practice/parts/reasons.html", {"part": self, "mark": mark})

    def printed(self, scope: Scope) -> Printed:
        return printed_options(self.options, scope, note=_("Circle one letter."))

    def printed_key(self, scope: Scope) -> PrintedKey:
        """Watch for the options that show a named mistake or, failing any, for all the others."""
        named = self.setting.question.mistakes
        wrong = [(one.letter, one.source) for one in self._wrong_options()]
        watch_for = [
            WrongAnswer(letter, named[option.mistake].name)
            for letter, option in wrong
            if option.mistake
        ] or [WrongAnswer(letter, scope.inline(option.why)) for letter, option in wrong]
        right = scope.inline(self.source.options[self.data_key].text)
        return PrintedKey(self.key_text, option=right, watch_for=watch_for)

    def possible_mistakes(self) -> dict[str, str]:
        wrong = self._wrong_options()
        return {str(one.source.mistake): one.slug for one in wrong if one.source.mistake}

    def shown_mistake(self, slug: str) -> tuple[str, str]:
        option = self.options[self.possible_mistakes()[slug]]
        return option.letter, option.introduced(_("Wrongly chosen (%(letter)s):"))

    def proofreading(self, scope: Scope) -> list[str]:
        return [one.proofread(scope) for one in self.options.values()]

    def _wrong_options(self) -> list[Option]:
        return [option for slug, option in self.options.items() if slug != self.data_key]

    def faults(self) -> Iterator[str]:
        # Reading the key raises an error unless exactly one option holds.
        if self.data_key:
            yield from equal_options(self.options)

    @classmethod
    def advice(cls, dealt: Sequence[Self], distinct_variants: int) -> Iterator[str]:
        question = dealt[0].setting.question
        has_fixed_key = dealt[0].source.answer and not question.is_exam
        if has_fixed_key and len(question.source.cases) < ENOUGH_CASES:
            yield f"fewer than {ENOUGH_CASES} cases"
        wins: Counter[str] = Counter()
        for part in dealt:
            by_length = sorted(part.options.values(), key=lambda option: len(option.plain_text))
            guesses = {"the longest": by_length[-1], "the shortest": by_length[0]}
            guesses |= {option.letter: option for option in by_length}
            wins.update(rule for rule, option in guesses.items() if option.slug == part.data_key)
        chance = sum(1 / len(part.options) for part in dealt) / len(dealt)
        for rule, count in wins.items():
            if count / len(dealt) > chance + GIVEAWAY_MARGIN:
                yield f"always picking {rule} scores {count / len(dealt):.0%}"
