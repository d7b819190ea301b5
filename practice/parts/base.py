"""What every answer type provides. docs/architecture.md shows how to add one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from lessons.content.model import Question
from lessons.content.parts import PartSchema
from lessons.content.schema import Case
from lessons.maths.formulas import Values
from lessons.maths.typed.read import MAX_LENGTH
from lessons.rendering.scope import Scope
from practice.marking import Mark
from practice.verdict_table import OfflineMarking


@dataclass(frozen=True)
class Setting:
    """Where a part stands: its question, its letter, and one variant's numbers."""

    question: Question
    case: Case
    story: str
    letter: str  # Empty if it is the only part.
    scope: Scope
    draw: Callable[[str], int]  # A large number that depends only on the variant and the text.
    is_concealed: bool = False  # Whether its markup must give no clue to the key or the seed.


@dataclass(frozen=True)
class Entry:
    """One part's place in the answer form."""

    name: str  # Of the field.
    typed: str
    mark: Mark | None  # Only an unscored mark, which says what to change.
    preview: str  # The address that says how the text would be read.
    is_focused: bool
    is_revealed: bool  # Whether it is the next thing to use, and so must be scrolled into view.
    is_last: bool  # The last part's control includes the Check button.
    is_advice_repeated: bool = False  # If so, only a screen reader needs it again.
    advice: str = ""  # What may be typed, if that is less than the part usually reads.
    prefix: str = ""  # Keeps ids apart when a page asks several questions.
    is_marked_later: bool = False  # If so, `mark` is from `take_in` and the key must play no part.


@dataclass(frozen=True)
class Printed:
    """A part on a learner's sheet."""

    instructions: Sequence[str] = ()  # Each is printed once, at the top of the sheet.
    options: Sequence[tuple[str, SafeString]] = ()
    has_short_options: bool = False
    note: str = ""  # How to answer, printed above the options.
    table: Sequence[Sequence[str | None]] = ()  # Row by row, headings too. None is a box to fill.
    writing_lines: int = 0  # Ruled lines, for an answer in words.

    @property
    def needs_answer_line(self) -> bool:
        return not (self.options or self.table or self.writing_lines)


@dataclass(frozen=True)
class WrongAnswer:
    answer: str
    suggests: str
    fraction: str = ""


@dataclass(frozen=True)
class PrintedKey:
    """A part on the teacher's pages."""

    exact: str  # As a marker compares it, such as 27/41 or B.
    decimal: str = ""
    option: SafeString = field(default_factory=SafeString)
    watch_for: Sequence[WrongAnswer] = ()
    points: Sequence[SafeString] = ()  # For an answer in words, what earns each mark.


@dataclass(frozen=True)
class Carried:
    """Numbers from one answer that a learner may have taken on into later parts."""

    values: Mapping[str, Fraction]  # By the names that formulas use, such as key_a.
    is_trivial: bool = False  # Whether they would leave a later part with nothing to work out.


class AnswerType(PartSchema, ABC):
    """A part as an author writes it. Register a subclass with `ANSWER_TYPES.register`."""

    @abstractmethod
    def deal(self, setting: Setting) -> "Part":
        """The part in one variant's numbers."""

    def objection(self, values: Values, *, is_reference: bool) -> str:
        """Why these numbers should be drawn again, or nothing."""
        return ""


class Part(ABC):
    """One thing to answer in one variant. By default it is typed into a box."""

    # A type that sets this gives `offline_marking`. A pack leaves out questions with any other.
    works_offline = False
    default_marks = 2  # For a part whose author gave it none.
    max_length = MAX_LENGTH  # Of what may be typed into one field.

    has_key_in_breakdown = False  # Whether the verdict can leave the key to `breakdown`.

    def __init__(self, source: AnswerType, setting: Setting) -> None:
        self.source, self.setting = source, setting
        self.letter, self.scope = setting.letter, setting.scope

    @property
    def prompt(self) -> SafeString:
        return self.scope.block(self.source.prompt or "")

    @property
    def marks_available(self) -> int:
        return self.source.marks or self.default_marks

    @property
    def explanation(self) -> list[SafeString]:
        """The working of this part alone, which an exam question gives."""
        return [self.scope.block(step) for step in self.source.explanation]

    @property
    @abstractmethod
    def data_key(self) -> str:
        """The right answer as a form would send it."""

    @property
    def key_text(self) -> str:
        """The right answer as a learner is told it."""
        return self.data_key

    @property
    def coded_key(self) -> str:
        """The right answer as sheet codes hash it, which must never change."""
        return self.data_key

    def gathered(self, fields: Mapping[str, str], name: str) -> str:
        """The answer in a form or an address, as one text. A control may have several fields."""
        return fields.get(name, "")

    def fields(self, typed: str, name: str) -> dict[str, str]:
        """The fields from which `gathered` gives this text again."""
        return {name: typed}

    @abstractmethod
    def mark(self, typed: str) -> Mark: ...

    def mark_settled(self, settled: str) -> Mark:
        """Mark the value of one of its own offers, or the `settled` text of one of its marks."""
        return self.mark(settled)

    def take_in(self, typed: str) -> Mark:
        """Unreadable, or else written. Override it if `mark` looks at the key to decide that."""
        mark = self.mark(typed)
        return mark if mark.verdict == "unreadable" else Mark("written", settled=mark.settled)

    def mark_finally(self, typed: str) -> Mark:
        """Mark an answer that has been handed in, so that nothing more can be asked about it."""
        return self.mark(typed)

    def carried(self, mark: Mark) -> list[Carried]:
        """The ways in which this answer may be used in later parts, the likeliest first."""
        return []

    def can_follow(self, original: Self, carried: Mapping[str, Fraction]) -> bool:
        """Whether this part, dealt again in a learner's values, is still possible and not trivial.

        Raises ExpressionError if it has no answer at all.
        """
        return bool(self.data_key)

    def allowing_for_rounding(self) -> Self:
        """This part, which was dealt again in rounded values, with a key that can be typed."""
        return self

    def offline_marking(self) -> OfflineMarking:
        """The answers that earn each mark, for a script to look up."""
        raise NotImplementedError

    def described(self, typed: str) -> str:
        """An answer in words that make sense away from the question, for a problem report."""
        return typed

    def preview(self, typed: str) -> str:
        """How the text would be read, without a hint of whether it is right."""
        return ""

    def control(self, entry: Entry) -> SafeString:
        context = {"part": self, "entry": entry, "advice": entry.advice or self.typing_advice()}
        return render_to_string("practice/parts/box.html", context)

    def typing_advice(self) -> str:
        return ""

    def breakdown(self, mark: Mark) -> SafeString:
        """What is shown under the verdict, such as the reason for each option."""
        return SafeString()

    def printed(self, scope: Scope) -> Printed:
        """`scope` renders this variant's texts for paper."""
        return Printed()

    def printed_key(self, scope: Scope) -> PrintedKey:
        return PrintedKey(self.key_text)

    def possible_mistakes(self) -> dict[str, str]:
        """An answer that would match each named mistake, by the mistake's slug."""
        return {}

    def shown_mistake(self, slug: str) -> tuple[str, str]:
        """For a class: an answer that matches this mistake, and the cell or option at fault."""
        return self.described(self.possible_mistakes()[slug]), ""

    def proofreading(self, scope: Scope) -> list[str]:
        """Its own texts that show after marking, for `show_question --key`."""
        return []

    def faults(self) -> Iterator[str]:
        """What check_content should report about this variant."""
        return iter(())

    @classmethod
    def faults_across(cls, dealt: Sequence[Self]) -> Iterator[tuple[Self, str]]:
        """Faults that show only across all the variants of one part, each with an example."""
        return iter(())

    @classmethod
    def advice(cls, dealt: Sequence[Self], distinct_variants: int) -> Iterator[str]:
        """What would make the question better, given all its parts of this type and letter."""
        return iter(())
