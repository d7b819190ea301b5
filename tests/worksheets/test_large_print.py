import re
from xml.etree.ElementTree import fromstring

import pytest
from django.test import Client
from django.utils import translation
from pypdf import mult

from lessons.content.library import lessons
from lessons.rendering.targets.paper import PAPER
from lessons.walk import figure_at, reading_scope
from practice.variants import variant
from tests.lessons.authoring import QUESTION
from tests.practice.test_extending import THREE_PARTS
from tests.worksheets.orders import mixed
from tests.worksheets.reading import (
    assert_no_heading_is_stranded,
    booklets,
    download,
    download_test,
    ending_of,
    reader,
    runs,
    text_of,
)
from tests.worksheets.sampler import SEED, sampler
from worksheets.pdf.worker.fitting import enlarge_diagrams
from worksheets.scaffolds import needs_scaffold, scaffold
from worksheets.versions import items

pytestmark = pytest.mark.slow

EVERYTHING = "large=1&support=1&summary=1&cards=1&duplex=1&codes=1&key=none&title=Year+13"
# In points, inside the margins: A4 is the narrower paper, and Letter the shorter.
PAGE_WIDTH, PAGE_HEIGHT = 504, 704
FOOTER_HEIGHT = 45
SEEDS = range(5)


def smallest(content):
    return min(run.points for page in reader(content).pages for run in runs(page))


@pytest.fixture(scope="module")
def large_sampler():
    asked = mixed(sampler(), seed=SEED, large=True, support=True, letter=True, key="none")
    return asked, download_test(Client(), asked.query())


def test_every_kind_of_question_is_at_least_16_points(large_sampler):
    assert smallest(large_sampler[1]) == 16


def test_the_example_summary_cards_and_margins_are_at_least_16_points(client):
    query = f"{EVERYTHING}&seed=305&questions=positive-result"
    assert smallest(download(client, query, prefix="/fr", HTTP_HOST="sky.test")) == 16


def test_the_measure_sees_the_small_text_of_an_ordinary_diagram(client):
    content = download(client, "seed=0&questions=positive-result&support=1&key=none")
    sizes = [run.points for run in runs(reader(content).pages[0])]
    # A leaf's label is 14 of the 360 units across a diagram that is 81.7 mm wide.
    assert sizes.count(pytest.approx(14 / 360 * 81.7 * 72 / 25.4, abs=0.02)) >= 4


def test_powers_captions_and_compact_spacing_are_no_smaller(client, draft):
    draft.write(QUESTION, THREE_PARTS.replace(r"\sqrt{2}", r"x_1^{2} + \frac12"))
    draft.edit(QUESTION, "kind: table", "kind: table\n    caption: All of last week")
    content = download(client, "large=1&space=compact&key=none", "late-buses")
    assert "All of last week" in booklets(content)[0].text
    assert smallest(content) == 16


def diagrams(language):
    """The markup of every lesson's questions and worked examples, each with its name."""
    for lesson in lessons(language).values():
        for drawn in (
            variant(one, seed) for one in lesson.all_questions.values() for seed in SEEDS
        ):
            yield (
                drawn.question.item,
                "".join(map(drawn.scope.on(PAPER).block, drawn.case.prompts())),
            )
            yield drawn.question.item, scaffold(drawn) if needs_scaffold(drawn) else ""
        scope = reading_scope(lesson, "example").on(PAPER)
        yield lesson.slug, scope.block(lesson.reading.source.recap)
        for name, example in lesson.reading.source.examples.items():
            yield f"{lesson.slug} {name}", figure_at(scope, example.walk, len(example.walk.steps))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_diagram_fits_on_a_page_once_its_text_is_large(language):
    translation.activate(language)
    too_big, measured = set(), 0
    for name, html in diagrams(language):
        for source in re.findall(r'<svg class="fig" role.*?</svg>', html):
            root = fromstring(f"<body><figure>{source}</figure></body>")
            enlarge_diagrams(root)
            [[diagram]] = root
            width = float(re.search(r"[\d.]+", diagram.get("style"))[0])
            _left, _top, across, down = map(float, diagram.get("viewBox").split())
            if width > PAGE_WIDTH or width * down / across > PAGE_HEIGHT - 25:
                too_big.add((name, round(width), round(width * down / across)))
            measured += 1
    assert too_big == set()
    assert measured > 100


def test_a_diagram_with_nothing_to_fill_in_leaves_room_to_work(client):
    query = "large=1&support=1&key=none&seed=28&questions=fair-game"
    pages = reader(download(client, query, "expected-value")).pages
    [page] = [page for page in pages if "To start" in text_of(page)]
    heights = {}

    def note_height(text, matrix, text_matrix, *_font):
        heights[text.strip().partition(":")[0]] = mult(text_matrix, matrix)[5]

    page.extract_text(visitor_text=note_height)
    below = max(run.height for run in runs(page) if run.height < heights["To start"] - 1)
    assert heights["To start"] - below > 4 * 16


def test_a_tall_question_flows_on_with_its_number_and_loses_nothing(large_sampler):
    order, content = large_sampler
    [sheet] = booklets(content)
    asked = items(order, 1)
    for (number, text), item in zip(sheet.numbered().items(), asked, strict=True):
        rest = [page for page in sheet.pages if f"Question {number}, continued" in page]
        assert len(rest) <= 1
        ending = ending_of(item.variant.parts[-1])
        assert re.search(ending, rest[0] if rest else text)
        assert not (rest and re.search(ending, text))
    assert_no_heading_is_stranded(sheet, order)
    for page in reader(content).pages:
        # Nothing but the footer's one line is below the bottom margin.
        assert len({round(run.height) for run in runs(page) if run.height < FOOTER_HEIGHT}) == 1


def test_a_question_of_several_parts_starts_on_the_first_page_and_breaks_between_them(
    client, draft
):
    draft.write(QUESTION, THREE_PARTS)
    first, second = map(text_of, reader(download(client, "large=1&key=none", "late-buses")).pages)
    assert all(text in first for text in ("What share", "Answer (a)"))
    assert all(text in second for text in ("Question 1, continued", "Find the", "Answer (c)"))
