"""An author's text is shown as written, or check_content names the place and the cause."""

import pytest
from django.contrib.staticfiles import finders
from django.core.management import CommandError
from fontTools.ttLib import TTFont

from lessons.content.library import lessons
from lessons.rendering.scope import Scope
from lessons.rendering.targets.paper import PAPER
from lessons.rendering.targets.plain import PLAIN
from lessons.rendering.targets.screen import SCREEN
from tests.lessons.authoring import FILES, QUESTION
from tests.markup import parsed, text_of

HINT = "  - There are two ways to be late."
CARDS = "cards:\n  rain: {title: Rain, front: Wet?, back: Yes.}\n"


@pytest.mark.parametrize("target", [SCREEN, PAPER])
@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("A bus costs $5 and a taxi costs $20.", "A bus costs $5 and a taxi costs $20."),
        ("From $<<5>>-$<<10>>, or $2.50.", "From $5-$10, or $2.50."),
        ("Pay $5 if $x$ holds.", "Pay $5 if x holds."),
        ("$50%$ of $x%y$", "50% of x%y"),
        (r"$\text{50\% off}$", "50% off"),
        (r"$\text{a<b & c>d}$", "a<b & c>d"),
        (r"$\text{<img src=x>}$", "<img src=x>"),
        (r"$\text{about <<3/4>> of them}$", "about 0.75 of them"),
    ],
)
def test_text_is_shown_as_written(target, written, shown):
    assert text_of(parsed(Scope("en", target=target).block(written))) == shown


@pytest.mark.parametrize("target", [SCREEN, PAPER, PLAIN])
@pytest.mark.parametrize(
    ("base", "brackets"), [("-1.5", 1), ("1/2|frac", 1), ("1.5", 0), ("4/2|frac", 0)]
)
def test_a_power_of_a_negative_number_or_a_fraction_has_brackets(target, base, brackets):
    shown = Scope("en", target=target).block(f"$<<{base}>>^2 + <<{base}>>$")
    assert (shown.count("("), shown.count(")")) == (brackets, brackets)


def test_a_hat_is_printed_on_its_letter():
    assert text_of(parsed(Scope("en", target=PAPER).block(r"$\hat{p}$"))) == "p\u0302"


def test_a_decimal_comma_stays_inside_its_number():
    assert ">0,5<" in Scope("fr").block("$0{,}5^2$")


@pytest.mark.parametrize(
    ("quoted", "unbroken"),
    [
        ("$A$", ["« A »,"]),
        ("$A$ et $B$", ["« A", "B »,"]),
        ("$x = 1$\u00a0?", ["« x", "=1 ? »,"]),
        ("vaut $x$\u202f?", ["x ? »,"]),
        ("non $A$ ici", []),
    ],
)
def test_french_punctuation_stays_on_the_line_of_its_maths(quoted, unbroken):
    shown = parsed(Scope("fr").block(f"Lisez «\u00a0{quoted}\u00a0», puis notez."))
    assert [text_of(one) for one in shown.iterfind(".//span[@class='unbroken']")] == unbroken
    assert (text_of(shown).count("«"), text_of(shown).count("»")) == (1, 1)


def test_a_distribution_sign_is_spaced_as_a_relation():
    assert Scope("en").plain(r"$X \sim B$") == "X ~ B"


def test_a_binomial_coefficient_is_printed_in_one_piece_with_its_brackets():
    printed = parsed(Scope("en", target=PAPER).block(r"$2 \binom{9}{4} + 1$"))
    [coefficient] = printed.findall(".//span[@class='binomial']")
    assert "".join(coefficient.itertext()) == "(9,4)"


def test_arrows_are_spaced_alike_on_paper():
    printed = Scope("en", target=PAPER).block(r"$A \leftarrow B \to C$")
    assert text_of(parsed(printed)) == "A ← B → C"


def test_plain_text_shows_how_far_an_overline_reaches():
    assert Scope("fr").plain(r"$\overline{A \cup B}$") == "(A ∪ B)‾"
    assert Scope("fr").plain(r"$A \cup \overline{B}$") == "A ∪ B‾"


def test_aligned_lines_stay_apart_on_screen_and_on_paper():
    written = r"$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$"
    on_screen = parsed(Scope("en").block(written)).iterfind(".//{*}mtr")
    on_paper = parsed(Scope("en", target=PAPER).block(written)).iterfind(".//*[@class='mtr']")
    assert [text_of(row) for row in on_screen] == ["a=1", "b=2"]
    assert [text_of(row) for row in on_paper] == ["a = 1", "b = 2"]


def test_the_font_for_roots_has_a_sign_that_can_stretch():
    font = TTFont(finders.find("site/fonts/stix-two-math-tall.woff2"))
    stretchy = font["MATH"].table.MathVariants.VertGlyphCoverage.glyphs
    assert font.getBestCmap()[ord("√")] in stretchy


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("  - Bus #2 is late", "YAML drops “#2 is late” as a comment"),
        ("  - Élève # 2 is late", "YAML drops “# 2 is late” as a comment"),
        (r'  - "$2 \times 3$"', r"“\\times” loses its backslash"),
        (r'  - "$a \neq b$"', r"“\\neq” loses its backslash"),
        (r'  - "$a \mid b$"', "use single quotes"),
        ("\t- Two ways.", "a tab where YAML needs ordinary spaces"),
        ("\u00a0\u00a0- Two ways.", "a no-break space"),
        ("  -\u00a0Two ways.", "a no-break space"),
        ("  - It costs 5$ and then 20$.", "words would run together as maths"),
        ("  - Find $P(not late)$.", "words would run together as maths"),
        ("  - That is 2*3*4 ways.", "starts italics"),
        (r"  - $\frac{1}{2$", "a brace is missing its partner"),
        (r"  - So $<<3>> \times 2 = 6, and you lose $<<6>>.", "is a . missing"),
        ("  - That is <<0.03|%>>% of them.", "already has its % sign"),
        (r"  - $a &= b$", "work only between"),
        (r"  - $\begin{tabular}a\end{tabular}$", "we cannot typeset “tabular”"),
    ],
)
def test_text_that_would_be_misshown_is_reported_with_its_line(draft, line, cause):
    draft.edit(QUESTION, HINT, line)
    with pytest.raises(CommandError, match=f"late-today.yaml: line 14.*{cause}"):
        draft.check("--seeds=1")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("lesson.yaml", "Late Buses", "Bus #2", "lesson.yaml: line 1: YAML drops"),
        ("lesson.yaml", "title: ", "title:\u00a0", "lesson.yaml: line 1: .*no-break space"),
        (QUESTION, "outcome: ", "outcome:\u00a0", "line 2.*no-break space"),
        (QUESTION, "  wet: {", "\u00a0 wet: {", "line 6.*no-break space"),
        ("reading.md", "", "\n|a|b|\n|-|-|\n|1|$P(L | T)$|", "line 12: .*too many cells"),
        ("reading.md", "", "\nSo $P(not late)$ is small.", "reading.md: line 10: .*run together"),
    ],
)
def test_the_same_holds_in_every_file(draft, file, old, new, message):
    draft.edit(file, old, new)
    with pytest.raises(CommandError, match=message):
        draft.check("--seeds=1")


@pytest.mark.parametrize(
    "line",
    [
        "  - 'Bus #2 is late'",
        "  - Two ways.  # A real comment.",
        r'  - "$2 \\times 3$, and\nanother line"',
        r"  - $q s + \text{not late} \times P(A \text{ and } B)$",
        "  - Deux\u00a0façons\u202f!",
    ],
)
def test_sound_text_is_not_reported(draft, line):
    draft.edit(QUESTION, HINT, line)
    assert "No faults found" in draft.check("--seeds=1")


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("flashcards.yml", CARDS, "rename it to flashcards.yaml"),
        ("Flashcards.yaml", CARDS, "rename it to flashcards.yaml"),
        ("flashcards.yaml.txt", CARDS, "rename it to flashcards.yaml"),
        ("FR/lesson.yaml", "title: Bus", "rename it to fr"),
        ("french/lesson.yaml", "title: Bus", "rename it to one of"),
        ("fr/lesson.yml", "title: Bus", "rename it to lesson.yaml"),
        ("fr/questions/late.yaml", "title: Bus", "no original has this name"),
        ("questions/early.yml", FILES[QUESTION], "rename it to early.yaml"),
    ],
)
def test_a_file_that_would_be_ignored_is_reported(draft, name, text, advice):
    draft.write(name, text)
    with pytest.raises(CommandError, match=advice):
        draft.check("--seeds=1")


def test_notes_and_drafts_may_lie_in_a_lessons_folder(draft):
    for name in ("notes.txt", "_cards.yaml", ".DS_Store", "lesson.yaml~"):
        draft.write(name, "anything")
    assert "No faults found" in draft.check("--seeds=1")


def test_a_range_of_whole_numbers_needs_no_step(draft):
    draft.edit(
        QUESTION, "parameters:\n", "parameters:\n  n: {kind: count, reference: 4, values: 3 to 6}\n"
    )
    [question] = lessons("en")["late-buses"].questions.values()
    assert question.source.parameters["n"].values == (3, 4, 5, 6)


def test_any_other_range_is_asked_for_its_step(draft):
    draft.edit(QUESTION, "10% to 60% by 5%", "10% to 60%")
    with pytest.raises(CommandError, match="needs a step"):
        draft.check("--seeds=1")


def test_a_link_can_carry_a_number():
    written = Scope("fr").block("[Essayez](/fr/lab/spam/?message=été&share=<<1 / 20|code>>#test)")
    address = parsed(written).find(".//a").get("href")
    assert address == "/fr/lab/spam/?message=%C3%A9t%C3%A9&share=0.05#test"
