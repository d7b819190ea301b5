"""Amounts of money: as authors write them, as learners type them, and as keys."""

from fractions import Fraction

import pytest

from lessons.content.slots import Slot
from practice.marking import NumberMarker


@pytest.mark.parametrize(
    ("amount", "english", "french"),
    [
        ("2.5", "£2.50", "2,50\u00a0€"),
        ("12", "£12", "12\u00a0€"),
        ("0", "£0", "0\u00a0€"),
        ("-1.2", "−£1.20", "−1,20\u00a0€"),
        ("1234.05", "£1,234.05", "1\u202f234,05\u00a0€"),
    ],
)
def test_an_amount_is_written_as_a_price(amount, english, french):
    slot = Slot.parse("x|money")
    assert slot.fault(Fraction(amount)) is None
    assert slot.text(Fraction(amount), "en") == english
    assert slot.text(Fraction(amount), "fr") == french


def test_a_fraction_of_a_penny_is_a_fault():
    assert "a fraction of a penny" in Slot.parse("x|money").fault(Fraction("2.505"))


def test_a_rounded_amount_says_that_it_is_rounded():
    slot = Slot.parse("x|=money")
    assert slot.text(Fraction("1234.565"), "en") == "≈\u00a0£1,234.57"
    assert slot.text(Fraction("1234.56"), "en") == "=\u00a0£1,234.56"


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("key", "ways"),
    [
        ("2.5", ["£2.50", "£ 2.5", "2.50 pounds", "2,50€", "2€50", "2 euros 50", "250p", "5/2"]),
        ("-1.2", ["-£1.20", "£-1.20", "−1,20 €", "- 1,2 euro", "-1€20", "£0.80 − £2"]),
        ("-0.4", ["-40p", "−40 p.", "-40 pence", "-40 centimes", "-£.40", "E(G) = -£0.40 = -40p"]),
        ("1250", ["£1250", "1 250 €", "£1,250.00", "1 250,00 EUR"]),
    ],
)
def test_an_amount_is_right_however_it_is_typed(key, ways, language):
    marker = NumberMarker(Fraction(key), "money", language)
    assert [typed for typed in ways if marker.mark(typed).verdict != "correct"] == []


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("£1.20", "incorrect"),
        ("-1.20p", "incorrect"),
        ("£1.20 loss", "unreadable"),
        ("-£1 £20", "unreadable"),
        ("-120", "unreadable"),
        ("£", "unreadable"),
    ],
)
def test_nothing_that_changes_an_amount_is_dropped(typed, verdict):
    assert NumberMarker(Fraction("-1.2"), "money", "en").mark(typed).verdict == verdict


def test_pence_are_read_only_where_money_is_asked_for():
    assert NumberMarker(Fraction("0.4"), "probability", "en").mark("40p").verdict == "unreadable"


@pytest.mark.parametrize(
    "typed", ["-£200", "-200 €", "-200 pounds", "-200€00", "£100 - £300", "-20000p"]
)
def test_an_amount_that_names_its_unit_is_never_taken_for_pence(typed):
    marker = NumberMarker(Fraction(-2), "money", "en")
    assert (marker.mark(typed).verdict, marker.mark(typed).offers) == ("incorrect", ())
    assert marker.mark_finally(typed).verdict == "incorrect"


def test_the_example_of_an_amount_shows_how_to_write_a_loss():
    assert "such as −£1.20" in NumberMarker(Fraction(-2), "money", "en").mark("£2 loss").message
