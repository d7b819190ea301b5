"""What to tell a learner whose answer matches a named mistake."""

from dataclasses import dataclass

from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from lessons.content.library import lessons
from lessons.content.model import Lesson, Question
from lessons.content.parts import DivisionSchema
from lessons.figures.comparison import Comparison, CountedGroup, Division
from lessons.figures.split import Counts
from lessons.language import page_language
from lessons.rendering.scope import Scope
from practice.parts.base import Part


@dataclass(frozen=True)
class Diagnosis:
    name: str
    feedback: SafeString
    figure: SafeString | None
    address: str  # Of the paragraph that teaches it.
    prerequisite: Lesson | None


def diagnosis(part: Part, slug: str, way_back: str, *, is_own: bool = True) -> Diagnosis:
    """`way_back` is the query that lets the lesson link back to the question.

    A mistake that is shown to a class is not the reader's own.
    """
    question, scope = part.setting.question, part.scope
    mistake, named = part.source.mistakes[slug], question.mistakes[slug]
    with translation.override(question.language):
        titled = [
            (_("Your answer matches") if is_own else _("The wrong answer uses"), mistake.divides),
            (_("The question needs"), part.source.divides),
        ]
    divisions = tuple(division(question, scope, one, title) for title, one in titled if one)
    library = lessons(page_language())
    return Diagnosis(
        name=named.name,
        feedback=scope.block(mistake.feedback),
        figure=scope.drawn(Comparison(divisions), f"mistake{part.letter}") if divisions else None,
        address=named.address_with(way_back),
        prerequisite=library[mistake.prerequisite] if mistake.prerequisite else None,
    )


def division(
    question: Question, scope: Scope, divides: DivisionSchema, title: str = ""
) -> Division:
    def group(name: str) -> CountedGroup:
        source = question.source.groups[name]
        counts = Counts(*[count(scope.values) for count in source.counts])
        return CountedGroup(scope.label(source.label), counts)

    return Division(title, group(divides.top), group(divides.bottom) if divides.bottom else None)
