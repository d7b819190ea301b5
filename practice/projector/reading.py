"""A lesson as screens: its reading an idea at a time, its recap and its video."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from markdown_it.token import Token

from lessons.content.model import Lesson, Question
from lessons.content.schema import QuickCheck
from lessons.reading import SECTION_HEADING
from lessons.rendering.document import Document, Embed
from lessons.rendering.scope import Scope
from lessons.rendering.targets.plain import PLAIN
from lessons.tools.explorer.embed import embedded
from lessons.video.built import watch_context
from lessons.walk import figure_at, reading_scope
from practice.projector.screens import (
    Screen,
    blocks,
    embed_of,
    is_figure,
    text_and_figures,
    walk_screens,
)

# These continue the paragraph before them, and so share its screen.
CONTINUATIONS = ("equation", "bullet_list_open", "ordered_list_open", "blockquote_open")
# A screen that is made of just these blocks keeps the figure of the screen before it.
DISCUSSIONS = (["paragraph_open"], ["paragraph_open", "equation"])


@lru_cache(maxsize=64)
def lesson_screens(lesson: Lesson, page_language: str) -> tuple[Screen, ...]:
    title = Screen(lesson.title, lesson.language, "title", contents_entry=_("Start"))
    screens = [title]
    scope = reading_scope(lesson)
    document = scope.parsed(lesson.reading.text)
    for heading, anchor, body in _sections(scope, document):
        blank = Screen(heading or lesson.title, scope.language, anchor=anchor)
        section = _text_screens(lesson, page_language, document.excerpt(body), blank)
        screens += _listed(list(section), heading)

    recap = scope.parsed(lesson.reading.source.recap)
    blank = Screen(_("Recap"), scope.language)
    screens += _listed(list(_text_screens(lesson, page_language, recap, blank)), blank.heading)
    if video := watch_context(lesson, page_language):
        watch = Screen(_("Watch"), page_language, "video", details=video)
        screens += _listed([watch], watch.heading)
    return tuple(screens)


def question_about(lesson: Lesson, anchor: str) -> Question:
    """The question that best practises a section, which is told by where its mistakes lead."""
    scope = reading_scope(lesson)
    anchors = {anchor}
    for _heading, its_anchor, body in _sections(scope, scope.parsed(lesson.reading.text)):
        if its_anchor == anchor:
            anchors |= {str(token.attrs["id"]) for token in body if "id" in token.attrs}
    mentions = Counter(
        question
        for question in lesson.questions.values()
        for mistake in question.mistakes.values()
        if mistake.lesson == lesson.slug and mistake.anchor in anchors
    )
    return max(lesson.questions.values(), key=mentions.__getitem__)


def _sections(scope: Scope, document: Document) -> Iterator[tuple[str, str, list[Token]]]:
    """The heading, anchor and tokens of each section. Text before the first has no heading."""
    heading, anchor = "", ""
    body: list[Token] = []
    for block in blocks(document):
        if block[0].tag == SECTION_HEADING:
            yield heading, anchor, body
            heading = scope.on(PLAIN).render(document.excerpt(block)).strip()
            anchor, body = str(block[0].attrs.get("id", "")), []
        else:
            body += block
    yield heading, anchor, body


def _listed(screens: list[Screen], entry: str) -> list[Screen]:
    """The screens, with the first of them named in the contents."""
    first = [replace(one, contents_entry=one.contents_entry or entry) for one in screens[:1]]
    return first + screens[1:]


def _ideas(document: Document) -> list[list[list[Token]]]:
    """The blocks of each screen: a paragraph, with any formula, list or figure that follows it."""
    ideas: list[list[list[Token]]] = []
    for block in blocks(document):
        if ideas and _belongs_with(block, ideas[-1]):
            ideas[-1].append(block)
        else:
            ideas.append([block])
    return ideas


def _belongs_with(block: list[Token], idea: list[list[Token]]) -> bool:
    last = idea[-1][0].type
    if embed_of(block[0]):
        return is_figure(block) and last in ("paragraph_open", "equation", "heading_open")
    if last == "heading_open":
        return True
    if block[0].type == "fence":
        return last == "paragraph_open"
    return block[0].type in CONTINUATIONS and last in ("paragraph_open", "equation")


def _text_screens(
    lesson: Lesson, page_language: str, document: Document, blank: Screen
) -> Iterator[Screen]:
    scope = reading_scope(lesson)
    figures: list[SafeString] = []
    for idea in _ideas(document):
        words = [token for block in idea if not embed_of(block[0]) for token in block]
        drawn = [
            SafeString(scope.render(document.excerpt(block))) for block in idea if is_figure(block)
        ]
        in_sight = figures
        # The paragraphs after a figure usually discuss it, so it stays beside them.
        figures = figures if [block[0].type for block in idea] in DISCUSSIONS else drawn
        if words or drawn:
            text = SafeString(scope.render(document.excerpt(words)))
            yield replace(blank, text=text, figures=figures)
        for token in (token for block in idea for token in block):
            if embed := embed_of(token):
                yield from _embedded_screens(lesson, page_language, embed, blank, in_sight)


def _embedded_screens(
    lesson: Lesson, page_language: str, embed: Embed, blank: Screen, in_sight: list[SafeString]
) -> Iterator[Screen]:
    if embed.kind == "example":
        yield from _example_screens(lesson, embed.name, blank)
    elif embed.kind == "check":
        scope, check = reading_scope(lesson), lesson.reading.source.checks[embed.name]
        figures = in_sight if _reads_from_the_lesson(check) else []
        asked = replace(blank, label=_("Quick check"), ask=scope.inline(check.ask), figures=figures)
        yield replace(asked, holds_back=True)
        yield replace(asked, revealed=scope.block(check.working))
    elif embed.kind == "explorer":
        name = _("Play with the numbers")
        yield replace(blank, kind="explorer", text=embedded(page_language), contents_entry=name)


def _reads_from_the_lesson(check: QuickCheck) -> bool:
    """Whether it needs numbers that it does not state. Beside any other, a figure would mislead."""
    stated = {name for slot in check.ask.slots() for name in slot.formula.names}
    return bool(check.answer.formula.names - stated)


def _example_screens(lesson: Lesson, slug: str, blank: Screen) -> Iterator[Screen]:
    scope, example = reading_scope(lesson, slug), lesson.reading.source.examples[slug]
    prompt, figures = text_and_figures(scope, example.prompt)
    title = scope.plain(example.title)
    problem = replace(blank, heading=title, prompt=prompt, figures=figures)
    entry = _("Worked example: %(title)s") % {"title": title}
    yield replace(problem, prompt="", label=_("Worked example"), text=prompt, contents_entry=entry)
    yield from walk_screens(scope, example.walk, example.prompt, problem)
    finished = figure_at(scope, example.walk, len(example.walk.steps))
    yield replace(problem, revealed=scope.block(example.conclusion), figures=[*figures, finished])
