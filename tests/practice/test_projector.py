from urllib.parse import parse_qs, urlsplit

import pytest

from lessons.content.library import lessons
from lessons.reading import sections
from practice.parts.number import NumberPart
from practice.projector.question import question_screens, seed_showing
from practice.projector.reading import lesson_screens
from practice.variants import variant
from tests.markup import Page, parsed, text_of

LESSON = "/present/bayes-rule/"
QUESTION = f"{LESSON}positive-result/"


def control(page, name):
    link = page.root.find(f".//a[@id='to-{name}']")
    return None if link is None else link.get("href")


def shown(page):
    return text_of(page.root.find(".//div[@class='stage']"))


def test_the_next_control_leads_through_a_whole_lesson(draft, client):
    pages, address = [], "/present/late-buses/"
    while address:
        pages.append(Page(client.get(address)))
        address = control(pages[-1], "next")
    texts = [shown(page) for page in pages]
    expected = [
        "Add up the ways",
        "It rains on 30 days out of 100",
        "100",
        "Multiply along each branch",
        "What is the probability",
        "19/100",  # 0.3 × 0.4 + 0.7 × 0.1
        "Wet and late",
        "Dry and late",
        "Together",
        "A common wrong answer is 0.12.",
        "That leaves out the dry days",
    ]
    assert all(words in text for words, text in zip(expected, texts, strict=True))
    assert "19" not in texts[4]
    assert shown(Page(client.get(control(pages[4], "previous")))) == texts[3]


def test_a_step_is_asked_with_its_prompt_and_diagram_before_it_is_answered(client):
    opening = Page(client.get(Page(client.get(LESSON)).link("One positive result")))
    asked = Page(client.get(control(opening, "next")))
    answered = Page(client.get(control(asked, "next")))
    for page in (asked, answered):
        assert "An infection affects 1% of people" in shown(page)
        assert "How many of the 10,000 people are infected?" in shown(page)
        assert page.root.find(".//div[@class='beside']//{*}svg") is not None
    assert "100" not in shown(asked).replace("10,000", "")
    assert "1% of 10,000 is 100" in shown(answered)


def test_the_key_is_not_in_the_page_until_it_is_revealed(client):
    page = Page(client.get(QUESTION, {"seed": 0}))
    answer = control(page, "answer")
    while page.value("data-address") != answer:
        assert "27/41" not in page.html
        assert "0.659" not in page.html
        page = Page(client.get(control(page, "next")))
    assert "27/41 ≈ 0.659" in shown(page)


def test_new_numbers_differ_and_lead_back_to_the_reading(client):
    reading = Page(client.get(Page(client.get(LESSON)).link("When the result is negative")))
    first = Page(client.get(control(reading, "fresh"), follow=True))
    second = Page(client.get(control(first, "fresh"), follow=True))
    assert first.value("data-address").startswith(f"{LESSON}negative-result/")
    assert shown(first) != shown(second)
    assert control(second, "reading") == reading.value("data-address")


def test_a_link_to_a_mistake_opens_with_it(client):
    question = lessons("en")["bayes-rule"].questions["positive-result"]
    mistakes = variant(question, 0).parts[0].mistakes
    slug = next(slug for slug, value in mistakes.items() if value * 10 == 9)
    asked = Page(client.get(QUESTION, {"seed": 0, "mistake": slug}))
    assert "A common wrong answer is 0.9." in shown(asked)
    assert question.mistakes[slug].name not in shown(asked)
    assert question.mistakes[slug].name in shown(Page(client.get(control(asked, "next"))))
    assert parse_qs(urlsplit(control(asked, "fresh")).query)["mistake"] == [slug]


def test_an_unknown_mistake_or_a_damaged_seed_is_named(client):
    page = Page(client.get(QUESTION, {"seed": 0, "mistake": "gone"}))
    assert "That mistake is not one of this question’s." in shown(page)
    assert client.get(QUESTION, {"seed": "x"}).status_code == 400
    assert client.get(f"{LESSON}nothing/").status_code == 404


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_reading_loses_a_word_or_a_step(language):
    for lesson in lessons(language).values():
        screens = lesson_screens(lesson, language)
        source = lesson.reading.source
        steps = len(source.checks) + sum(len(one.walk.steps) for one in source.examples.values())
        assert sum(screen.holds_back for screen in screens) == steps, lesson.slug
        text = text_of(parsed("".join(screen.text for screen in screens)))
        for _anchor, _heading, plain in sections(lesson):
            words = [word for word in plain.split() if word.isalpha() and len(word) > 6]
            assert [word for word in words if word not in text] == [], lesson.slug


def test_every_question_and_each_of_its_mistakes_can_be_presented():
    for lesson in lessons("en").values():
        for question in lesson.all_questions.values():
            drawn = variant(question, 0)
            screens = question_screens(drawn)
            assert sum("answer" in screen.details for screen in screens) == len(drawn.parts)
            for slug in question.mistakes:
                assert seed_showing(question, slug, 0) is not None, (question.item, slug)


def test_the_working_of_a_part_keeps_its_letter_and_question(client):
    address, asked, letters = f"{LESSON}a-second-opinion/?seed=3", None, set()
    while address and "a-second-opinion" in address and "d" not in letters:
        page = Page(client.get(address))
        prompt = page.root.find(".//div[@class='prompt part-prompt']")
        if "Working, " in shown(page):
            assert text_of(prompt) == asked
            letters.add(asked[1])
        asked, address = text_of(prompt), control(page, "next")
    assert letters == set("abcd")


def tables_beside(client, question, screen, **more):
    address = f"/present/conditional-probability/{question}/"
    page = Page(client.get(address, {"seed": 0, "screen": screen, **more}))
    return [text_of(table) for table in page.root.findall(".//div[@class='beside']//table")]


def test_a_table_stays_in_sight_once_while_it_is_used(client):
    [walked] = tables_beside(client, "given-a-row", 3)
    assert "160" in walked  # 104 + 56
    [beside_mistake] = tables_beside(client, "given-a-row", 2, mistake="joint-share")
    assert "104" in beside_mistake
    assert tables_beside(client, "a-managers-claim", 1) == []
    [from_first_part] = tables_beside(client, "a-managers-claim", 6)
    assert "36" in from_first_part  # 90 joined, of whom 54 were adults.


def test_a_wrong_answer_that_is_all_but_one_is_not_a_row_of_nines():
    drawn = variant(lessons("en")["binomial"].questions["at-least-once"], 308)
    assert dict(drawn.parameters) == {"m": 16, "n": 18}  # The mistake gives 1 − (1/16)^18.
    shown_wrong = [screen.details.get("wrong_answer") for screen in question_screens(drawn)]
    assert "≈\u00a01" in shown_wrong


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_formula_keeps_beside_it_the_table_that_it_reads_from(language):
    screens = lesson_screens(lessons(language)["conditional-probability"], language)
    [joint] = [screen for screen in screens if 'id="joint"' in screen.text]
    [table] = joint.figures
    assert {"40", "200"} <= {text_of(cell) for cell in parsed(table).iter("td")}


def test_a_class_is_not_told_that_a_common_mistake_is_its_own(client):
    page = Page(client.get(QUESTION, {"seed": 0, "mistake": "sensitivity", "screen": 2}))
    assert "The wrong answer uses" in shown(page)
    assert "Your answer" not in shown(page)


def test_mistakes_that_share_a_name_each_show_their_own_number():
    question = lessons("en")["conditional-probability"].questions["complete-the-table"]
    names = [mistake.name for mistake in question.mistakes.values()]
    assert len(set(names)) < len(names)
    shown_wrong = [
        one.details.get("wrong_answer") for one in question_screens(variant(question, 0))
    ]
    assert (shown_wrong.count("165"), shown_wrong.count("180")) == (1, 1)


@pytest.mark.parametrize("seed", [0, 5])
def test_each_wrong_number_shown_is_marked_as_the_mistake_that_it_is_shown_for(seed):
    checked = 0
    for lesson in lessons("en").values():
        for question in lesson.all_questions.values():
            drawn = variant(question, seed)
            for part in drawn.parts:
                for slug in part.mistakes if isinstance(part, NumberPart) else ():
                    first, *_others = question_screens(drawn, slug)
                    number = first.details["wrong_answer"].removeprefix("≈\u00a0")
                    # Rounded, a wrong answer may be all but 1, or as near to another mistake.
                    if first.details["letter"] == part.letter and number != "1":
                        marked = part.mark_finally(number).mistake
                        assert part.mistakes[marked] == pytest.approx(part.mistakes[slug], rel=0.01)
                        checked += 1
    assert checked > 500


def test_a_finished_table_stays_for_the_rest_of_the_working():
    drawn = variant(lessons("en")["conditional-probability"].questions["both-at-once"], 0)
    [last] = [one for one in question_screens(drawn) if one.label == "Working, 3 of 3"]
    [table] = last.figures
    assert "250" in text_of(parsed(table))


@pytest.mark.parametrize(
    ("slug", "opening", "figures"),
    [
        ("bayesian-networks", "In the flu network", 1),
        ("sets-and-venn-diagrams", "How many students in the table", 1),
        ("bayesian-networks", "In a colder town", 0),
    ],
)
def test_a_quick_check_has_a_figure_only_if_it_reads_from_one(slug, opening, figures):
    screens = lesson_screens(lessons("en")[slug], "en")
    assert [len(one.figures) for one in screens if one.ask.startswith(opening)] == [figures] * 2


def test_a_step_that_goes_back_to_the_network_has_it_in_sight():
    question = lessons("en")["bayesian-networks"].questions["one-effect-to-another"]
    screens = question_screens(variant(question, 7))
    [last] = [one for one in screens if one.label == "Working, 3 of 3"]
    assert last.figures == screens[0].figures


def first_mistake(client, item, seed):
    """What the screen that asks about it shows, and what the next one does."""
    lesson, slug = item.split("/")
    part = variant(lessons("en")[lesson].questions[slug], seed).parts[0]
    mistake = next(iter(part.possible_mistakes()))
    asked = Page(client.get(f"/present/{item}/", {"seed": seed, "mistake": mistake}))
    return part, mistake, asked, shown(Page(client.get(control(asked, "next"))))


def test_a_wrong_number_in_a_table_is_shown_with_its_cell(client):
    part, mistake, asked, explained = first_mistake(client, "many-hypotheses/fill-the-table", 2)
    row, column = part.source.mistakes[mistake].cell.split("_")
    cell = part.scope.label(f"{part.source.rows[row]}, {part.source.columns[column]}")
    assert f"In the cell “{cell}” A common wrong answer is" in shown(asked)
    assert cell in explained


def test_a_wrong_selection_is_shown_whole_and_then_its_misjudged_option(client):
    part, mistake, asked, explained = first_mistake(client, "learning-a-rate/what-follows", 3)
    letters = text_of(asked.root.find(".//p[@class='notice warn']/strong")).split(", ")
    ticked = {slug for slug, option in part.options.items() if option.letter in letters}
    assert part.mark(",".join(ticked)).mistake == mistake
    [misjudged] = ticked ^ part.true
    option = part.options[misjudged]
    verdict = "left out" if misjudged in part.true else "chosen"
    assert f"Wrongly {verdict} ({option.letter}): {option.plain_text}" in explained
