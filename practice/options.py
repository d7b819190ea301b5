"""Lettered options, for the answer types in which a learner picks instead of typing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from string import ascii_uppercase

from django.utils.html import format_html
from django.utils.safestring import SafeString

from lessons.content.fields import Reference, Schema, Text
from lessons.rendering.scope import Scope
from practice.parts.base import Printed, Setting

SHORT_OPTION = 44  # In characters. Two of these fit side by side on paper.


class OptionSchema(Schema):
    text: Text
    why: Text
    mistake: Reference | None = None


@dataclass(frozen=True)
class Option:
    letter: str
    slug: str
    source: OptionSchema
    scope: Scope
    value: str  # What its control sends.

    @property
    def text(self) -> SafeString:
        return self.scope.inline(self.source.text)

    @property
    def why(self) -> SafeString:
        return self.scope.inline(self.source.why)

    @property
    def plain_text(self) -> str:
        return self.scope.plain(self.source.text)

    @property
    def described(self) -> str:
        return f"{self.letter}. {self.plain_text}"

    def introduced(self, introduction: str) -> SafeString:
        """Its text is quoted, so that a false statement is not taken for the teacher's own."""
        lettered = introduction % {"letter": self.letter}
        return format_html("<b>{}</b> <q>{}</q>", lettered, self.text)

    def proofread(self, scope: Scope) -> str:
        return f"Why {self.letter}: {scope.inline(self.source.why)}"


def shuffled(sources: Mapping[str, OptionSchema], setting: Setting) -> dict[str, Option]:
    """By slug, in the order shown."""
    order = sorted(sources, key=lambda slug: setting.draw(f"option {slug}"))
    return {
        str(slug): Option(
            letter,
            str(slug),
            sources[slug],
            setting.scope,
            # An author's slug, such as "both", can say which option is right.
            value=letter if setting.is_concealed else str(slug),
        )
        for letter, slug in zip(ascii_uppercase, order, strict=False)
    }


def printed_options(options: Mapping[str, Option], scope: Scope, note: str) -> Printed:
    return Printed(
        options=[(one.letter, scope.inline(one.source.text)) for one in options.values()],
        has_short_options=all(len(one.plain_text) <= SHORT_OPTION for one in options.values()),
        note=note,
    )


def equal_options(options: Mapping[str, Option]) -> Iterator[str]:
    if len({option.text for option in options.values()}) < len(options):
        yield "two equal options"
