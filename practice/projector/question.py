"""One variant as screens: asked, worked a step at a time, answered, and then its mistakes."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.html import format_html
from django.utils.translation import gettext as _

from lessons.content.model import Question
from practice.diagnosis import diagnosis
from practice.parts.base import Part
from practice.projector.screens import Screen, figure_kinds, text_and_figures, walk_screens
from practice.variants import Variant, variant

SEEDS_TO_TRY = 30


def question_screens(drawn: Variant, mistake: str = "") -> list[Screen]:
    """Given a mistake that these numbers allow, the screens open with it and show no other."""
    question = drawn.question
    prompt, figures = text_and_figures(drawn.scope, drawn.case.prompt)
    problem = Screen(question.title, question.language, prompt=prompt, figures=figures)
    mistakes = [(part, slug) for part in drawn.parts for slug in part.possible_mistakes()]
    solution = list(_solution_screens(drawn, problem))
    for part, slug in mistakes:
        if slug == mistake:
            return [*_mistake_screens(part, slug, problem), *solution]
    return solution + [one for pair in mistakes for one in _mistake_screens(*pair, problem)]


def seed_showing(question: Question, mistake: str, seed: int) -> int | None:
    """This seed or one soon after it, since some cases and numbers rule a mistake out."""
    for tried in range(seed, seed + SEEDS_TO_TRY):
        if any(mistake in part.possible_mistakes() for part in variant(question, tried).parts):
            return tried
    return None


def _solution_screens(drawn: Variant, problem: Screen) -> Iterator[Screen]:
    walk = drawn.question.source.walk
    for part in drawn.parts:
        asked = _part_screen(part, problem)
        if walk and part is drawn.parts[0]:
            yield asked
            yield from walk_screens(drawn.scope, walk, drawn.case.prompt, problem)
        else:
            yield replace(asked, holds_back=True)
        answer = _answer(part)
        yield replace(asked, details=asked.details | {"answer": answer})
        yield from _working_screens(drawn, part.source.explanation, replace(asked, kind="text"))
        if answer["table"] and part is not drawn.parts[-1]:
            # Later parts read their numbers from the finished table.
            table = format_html('<figure class="figure">{}</figure>', answer["table"])
            problem = replace(problem, figures=[*problem.figures, table])
    yield from _working_screens(drawn, drawn.case.explanation, problem)


def _part_screen(part: Part, problem: Screen) -> Screen:
    text, figures = text_and_figures(part.scope, part.source.prompt or "")
    details: dict[str, object] = {
        "letter": part.letter,
        "prompt": text,
        "printed": part.printed(part.scope),
    }
    return replace(problem, kind="part", details=details, figures=[*problem.figures, *figures])


def _answer(part: Part) -> dict[str, object]:
    printed, key = part.printed(part.scope), part.printed_key(part.scope)
    return {
        "text": key.option if key.points else part.key_text,
        "points": key.points,
        "letters": part.key_text.split(", ") if printed.options else [],
        "table": part.breakdown(part.mark_settled(part.data_key)) if printed.table else "",
    }


def _working_screens(drawn: Variant, steps: tuple[str, ...], problem: Screen) -> Iterator[Screen]:
    """A step's figure stays for the later steps, unless it would hide the question's own kind."""
    standing, asked_kinds = problem.figures, figure_kinds(drawn.scope, drawn.case.prompt)
    for number, step in enumerate(steps, 1):
        text, figures = text_and_figures(drawn.scope, step)
        if figures and asked_kinds <= figure_kinds(drawn.scope, step):
            standing = figures
        label = _("Working, %(step)s of %(total)s") % {"step": number, "total": len(steps)}
        yield replace(problem, label=label, text=text, figures=figures or standing)


def _mistake_screens(part: Part, slug: str, problem: Screen) -> Iterator[Screen]:
    found = diagnosis(part, slug, "", is_own=False)
    answer, at_fault = part.shown_mistake(slug)
    asked = _part_screen(part, problem)
    # A wrong number must be placed in its table, but a wrong option is for the class to find.
    cell = at_fault if part.printed(part.scope).table else ""
    wrong = {"wrong_answer": answer, "wrong_cell": cell}
    yield replace(asked, details=asked.details | wrong, holds_back=True)
    explained = replace(
        asked,
        kind="text",
        label=_("A common mistake"),
        ask=format_html("{} ({})", found.name, answer),
        text=format_html("<p>{}</p>", at_fault) if at_fault else "",
        revealed=found.feedback,
    )
    # Side by side, the question's figure and the mistake's would be too small for a classroom.
    if asked.figures or not found.figure:
        yield explained
    if found.figure:
        yield replace(explained, figures=[found.figure])
