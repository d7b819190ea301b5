"""What the projector shows at one time, and the pieces that readings and questions share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from markdown_it.token import Token

from lessons.content.schema import Walk
from lessons.rendering.document import Document, Embed
from lessons.rendering.scope import Scope
from lessons.walk import figure_at

# Each has a template of its name in templates/projector/screens/.
Kind = Literal["title", "text", "part", "explorer", "video"]


@dataclass(frozen=True)
class Screen:
    heading: str
    language: str
    kind: Kind = "text"
    prompt: str = ""  # A problem, which stays in sight while it is worked.
    label: str = ""
    ask: str = ""
    text: str = ""
    revealed: str = ""  # What the screen before this one held back.
    figures: Sequence[SafeString] = ()
    details: dict[str, object] = field(default_factory=dict)  # For the template of its kind.
    holds_back: bool = False  # Whether the next screen answers this one.
    contents_entry: str = ""
    anchor: str = ""  # Of the reading's section.

    @property
    def template(self) -> str:
        return f"projector/screens/{self.kind}.html"


def blocks(document: Document) -> Iterator[list[Token]]:
    """The tokens of each top-level paragraph, heading, list, formula or embed."""
    block: list[Token] = []
    for token in document.tokens:
        block.append(token)
        if token.level == 0 and token.nesting <= 0:
            yield block
            block = []


def embed_of(token: Token) -> Embed | None:
    embed: Embed | None = token.meta.get("embed")
    return embed


def is_figure(block: Sequence[Token]) -> bool:
    embed = embed_of(block[0])
    return embed is not None and embed.kind == "figure"


def text_and_figures(scope: Scope, text: str) -> tuple[SafeString, list[SafeString]]:
    """A wide screen has room for a text's figures and programs beside it, and none under it."""
    document = scope.parsed(text)
    words: list[str] = []
    figures: list[SafeString] = []
    for block in blocks(document):
        html = SafeString(scope.render(document.excerpt(block)))
        (figures if _goes_beside(block) else words).append(html)
    return SafeString("".join(words)), figures


def figure_kinds(scope: Scope, text: str) -> set[str]:
    embeds = filter(None, map(embed_of, scope.parsed(text).tokens))
    return {scope.figures[embed.name].kind for embed in embeds if embed.kind == "figure"}


def _goes_beside(block: Sequence[Token]) -> bool:
    return is_figure(block) or block[0].type == "fence"


def _is_in_walk(scope: Scope, walk: Walk, block: Sequence[Token]) -> bool:
    """Whether the block is a figure that the walk's own shows in full from its first step."""
    embed = embed_of(block[0])
    if embed is None:
        return False
    given, walked = scope.figure(embed.name), scope.figure(walk.figure)
    is_alike = type(given) is type(walked) and given.cells() == walked.cells()
    return is_alike and given.cells().keys() - given.hidden <= set(walk.given)


def walk_screens(scope: Scope, walk: Walk, prompt: str, problem: Screen) -> Iterator[Screen]:
    """Two screens for each step, of which the first asks it and the second shows its working."""
    beside = filter(_goes_beside, blocks(scope.parsed(prompt)))
    given = [
        figure
        for figure, block in zip(problem.figures, beside, strict=True)
        if not _is_in_walk(scope, walk, block)
    ]
    for done, step in enumerate(walk.steps):
        label = _("Step %(step)s of %(total)s") % {"step": done + 1, "total": len(walk.steps)}
        asked = replace(problem, label=label, ask=scope.inline(step.ask))
        before = figure_at(scope, walk, done)
        after = figure_at(scope, walk, done + 1, marks_next=False)
        yield replace(asked, figures=[*given, before], holds_back=True)
        yield replace(asked, figures=[*given, after], revealed=scope.block(step.working))
