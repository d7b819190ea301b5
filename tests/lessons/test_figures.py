import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.figures import wording
from lessons.figures.comparison import Comparison, CountedGroup, Division
from lessons.figures.kinds.chain import Chain, Evidence
from lessons.figures.kinds.icons import panels
from lessons.figures.split import CELLS, Counts, Labels
from lessons.figures.wording import quotient
from tests.lessons.figure_kinds import SPLITS, draw, split

KINDS = list(SPLITS)
LABELS = Labels("Emails", "Spam", "Genuine", "Flagged", "Cleared")
A, B = Evidence("A", Fraction(3, 4), Fraction(1, 4)), Evidence("B", Fraction(1, 2), Fraction(1, 10))


def counts(*sizes):
    return Counts(*map(Fraction, sizes))


def parsed(figure, language="en"):
    return ElementTree.fromstring(draw(figure, language, "p"))


def texts(figure, language="en"):
    return [line.text.replace("\u202f", " ") for line in parsed(figure, language).iter("text")]


def test_a_double_tree_shows_every_count_and_rate():
    shown = texts(split("double-tree", counts(270, 30, 140, 560), LABELS, rates=True))

    assert [text for text in shown if text[-1].isdigit()] == (
        ["1,000", "300", "700", "270", "30", "140", "560", "410", "590"]
    )
    assert [text for text in shown if "%" in text] == [
        *["30%", "70%", "90%", "10%", "20%", "80%"],
        *["≈ 65.9%", "≈ 5.08%", "≈ 34.1%", "≈ 94.9%"],
    ]


def test_a_table_has_its_totals_in_the_margins():
    rows = parsed(split("table", counts(72, 8, 46, 874), LABELS)).iter("tr")

    assert [["".join(cell.itertext()) for cell in row] for row in rows] == [
        ["Emails", "Flagged", "Cleared", "Total"],
        ["Spam", "72", "8", "80"],
        ["Genuine", "46", "874", "920"],
        ["Total", "118", "882", "1,000"],
    ]


@pytest.mark.parametrize(
    ("highlight", "working", "ratio"),
    [("positive", "30 ÷ 120 = 25%", 3), ("negative", "10 ÷ 200 = 5%", 19)],
)
def test_bars_are_to_scale(highlight, working, ratio):
    figure = split("bars", counts(30, 10, 90, 190), LABELS, highlight=frozenset({highlight}))
    left, right = (float(bar.get("width")) for bar in parsed(figure).findall("rect")[:2])

    assert right / left == pytest.approx(ratio, rel=0.01)
    assert working in texts(figure)


def test_the_areas_of_the_square_are_to_scale():
    blocks = parsed(split("square", counts(27, 3, 14, 56), LABELS)).findall("rect")[:4]
    areas = [float(block.get("width")) * float(block.get("height")) for block in blocks]

    assert [100 * area / sum(areas) for area in areas] == pytest.approx([27, 3, 14, 56], rel=0.01)


def test_icons_are_drawn_one_for_one_in_a_small_group():
    svg = parsed(split("icons", counts(45, 5, 23, 127), LABELS))
    drawn = [
        20 * len(run.findall("use")) + sum(path.get("d").count("z") for path in run.findall("path"))
        for run in svg.find("g").findall("g")
    ]

    assert drawn == [5, 45, 23, 127]


def test_icons_close_in_until_one_in_a_hundred_thousand_can_be_counted():
    figure = split("icons", counts(99, 1, 99_999, 9_899_901), LABELS)

    assert [(panel.size, panel.unit) for panel in panels(figure.cells())] == [
        (10_000_000, 50_000),
        (100_099, 1_000),
        (100, 1),
    ]
    assert len(list(parsed(figure).iter())) < 100


def test_the_curve_passes_through_its_marked_point():
    svg = parsed(split("curve", counts(270, 30, 140, 560), LABELS))
    line = [float(n) for n in svg.find("path[@class='ac']").get("d")[1:].split()]
    (left, bottom), (right, top) = line[:2], line[-2:]
    dot = svg.find("circle")

    def shares(x, y):
        return (x - left) / (right - left), (bottom - y) / (bottom - top)

    assert shares(float(dot.get("cx")), float(dot.get("cy"))) == pytest.approx((0.3, 27 / 41), 0.01)
    for q, height in map(shares, line[::2], line[1::2]):
        assert height == pytest.approx(0.9 * q / (0.9 * q + 0.2 * (1 - q)), abs=0.002)


def test_two_orders_meet_in_one_posterior():
    shown = texts(Chain(Fraction(1, 5), Fraction(4, 5), LABELS, ((A, B), (B, A))))

    assert {"Belief now ≈ 42.9%", "Belief now ≈ 55.6%"} <= set(shown)
    assert shown[-1] == "0.075 ÷ 0.095 ≈ 78.9%"


@pytest.mark.parametrize(
    ("top", "bottom", "result", "expected"),
    [
        ("27", "41", "≈\u202f65.9%", "27 ÷ 41 ≈ 65.9%"),
        ("499,950", "≈\u202f499,950", ">\u202f99.999999%", ">\u202f99.999999%"),
        ("<\u202f0.00000001", "<\u202f0.00000001", "50%", "50%"),
    ],
)
def test_a_division_is_left_out_if_one_of_its_numbers_is_a_bound(top, bottom, result, expected):
    assert quotient(top, bottom, result) == expected


def test_a_comparison_gives_each_quotient():
    top = CountedGroup("Flagged spam", counts(27, 0, 0, 0))
    figure = Comparison(
        (
            Division("Yours", top, CountedGroup("Spam", counts(27, 3, 0, 0))),
            Division("Needed", top, CountedGroup("Flagged", counts(27, 0, 14, 0))),
        )
    )

    assert parsed(figure).findtext("title") == (
        "Yours: 27 (Flagged spam) ÷ 30 (Spam) = 0.9. "
        "Needed: 27 (Flagged spam) ÷ 41 (Flagged) ≈ 0.659."
    )


@pytest.mark.parametrize("kind", KINDS)
def test_hidden_cells_leave_no_trace(kind):
    hidden = frozenset(CELLS) - {"all", "with", "without"}
    one, other = (
        draw(split(kind, sizes, LABELS, hidden=hidden, focus="tp"), "en", "p")
        for sizes in (counts(270, 30, 140, 560), counts(3, 297, 699, 1))
    )

    assert one == other
    assert one.count(">?<") == 1


def test_a_tree_gives_its_rates_but_not_the_posterior_that_is_being_sought():
    hidden = frozenset({"positive", "negative"})
    figure = split("double-tree", counts(270, 30, 140, 560), LABELS, rates=True, hidden=hidden)

    assert "90%" in texts(figure)
    assert not re.search(r"65\.9|34\.1|410", draw(figure, "en", "p"))


@pytest.mark.parametrize(
    ("hidden", "secret"),
    [("a1_with", r"0\.15\b|42\.9"), ("a2_with", r"0\.075|0\.095|78\.9"), ("posterior", r"78\.9")],
)
def test_a_chain_holds_back_beliefs_that_rest_on_a_hidden_cell(hidden, secret):
    def markup(*cells):
        return draw(
            Chain(Fraction(1, 5), Fraction(4, 5), LABELS, ((A, B),), hidden=frozenset(cells)),
            "en",
            "p",
        )

    assert re.search(secret, markup())
    assert not re.search(secret, markup(hidden))


@pytest.mark.parametrize(
    ("value", "language", "amount", "percent"),
    [
        (Fraction(3, 40), "en", "0.075", "7.5%"),
        (Fraction(3, 40), "fr", "0,075", "7,5 %"),
        (Fraction(2, 3), "en", "≈ 0.667", "≈ 66.7%"),
        (Fraction(99_999, 100_000), "en", "0.99999", "99.999%"),
        (Fraction(1, 10**12), "en", "< 0.00000001", "< 0.000001%"),
        (1 - Fraction(1, 10**12), "en", "≈ 1", "> 99.999999%"),
    ],
)
def test_a_number_is_exact_or_says_that_it_is_not(value, language, amount, percent):
    assert wording.amount(value, language).replace("\u202f", " ") == amount
    assert wording.percent(value, language).replace("\u202f", " ") == percent


sizes = st.one_of(st.just(Fraction(0)), st.fractions(0, 1), st.integers(0, 10**7).map(Fraction))
words = st.text("Wil é<>&\"'%", max_size=26)


@given(st.builds(Counts, sizes, sizes, sizes, sizes), st.builds(Labels, *[words] * 5))
def test_any_counts_and_labels_give_well_formed_markup(sizes, labels):
    group = CountedGroup(labels.all, sizes)
    figures = [split(kind, sizes, labels, rates=True) for kind in KINDS] + [
        Chain(
            sizes.tp,
            sizes.fp,
            labels,
            ((Evidence(labels.positive, Fraction(1, 3), Fraction(0)), B),),
        ),
        Comparison((Division(labels.with_, group, group), Division("Count", group, None))),
    ]
    for figure in figures:
        root = parsed(figure, "fr")
        assert root.tag == "table" or root.findtext("title")
        assert all(element.get("id", "p-").startswith("p-") for element in root.iter())
        assert not any(element.get("width", "").startswith("-") for element in root.iter())
