"""The diagrams of sets, outcomes and probabilities, built from the examples in the guide."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from django.core.management import CommandError
from pydantic import TypeAdapter

from lessons.content.files import read_yaml
from lessons.figures import base
from lessons.figures.network_layout import arrange
from lessons.rendering.scope import Scope
from tests.lessons.authoring import GUIDE

EXAMPLES = re.search(r"```yaml\n(club:.*?)```", GUIDE, re.DOTALL)[1]
NAMES = re.findall(r"^(\w+):", EXAMPLES, re.MULTILINE)


@pytest.fixture
def build(tmp_path):
    def built(name, old="", new=""):
        assert old in EXAMPLES
        file = tmp_path / "figures.yaml"
        file.write_text(EXAMPLES.replace(old, new, 1), encoding="utf-8")
        figures = TypeAdapter(dict[str, base.AnyFigure]).validate_python(read_yaml(file))
        return Scope("en", figures=figures).figure(name)

    return built


def add_to_reading(draft, examples):
    indented = "".join(f"  {line}\n" for line in examples.splitlines())
    draft.edit("reading.yaml", "figures:\n", f"figures:\n{indented}")
    draft.edit("reading.md", "", "".join(f"\n::figure {name}\n" for name in NAMES))


def test_the_examples_in_the_guide_pass_the_check_and_reach_the_page(draft, client):
    add_to_reading(draft, EXAMPLES)
    draft.check()

    assert client.get("/lessons/late-buses/").text.count("<figure") == len(NAMES) + 1


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("club", {"a": "8", "b": "10", "all": "24"}),
        ("dice", {"all": "24", "kept": "12", "marked": "3"}),
        ("machines", {"x_product": "0.012", "total": "0.032", "y_posterior": "5/8"}),
        ("draws", {"red_blue": "1/2", "red_blue_product": "3/10", "blue_product": "2/5"}),
        ("heads", {"bar3": "6/16", "marked": "5/16", "mean": "2"}),
        ("lawn", {"rain": "0.2", "wet_yes_no": "0.8", "wet_no_yes": "0.9"}),
    ],
)
def test_cells_hold_what_is_worked_out_on_paper(build, name, expected):
    cells = build(name).cells()

    assert {cell: cells[cell] for cell in expected} == {
        cell: Fraction(value) for cell, value in expected.items()
    }


@pytest.mark.parametrize("for_paper", [False, True])
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("club", "a_b: 3", "a_b: 3000"),
        ("dice", "mark: row + column = 7\n  keep: row > 3", "mark: row = 2\n  keep: row < 3"),
        ("machines", "likelihood: 0.02", "likelihood: 1/700"),
        ("draws", "p: 2/5", "p: 1/70"),
        ("heads", "choose(4, k) / 2^4", "k^2 / 30"),
        ("lawn", "0.99, 0.8", "1/3, 0"),
    ],
)
def test_hidden_cells_leave_no_trace(build, name, old, new, for_paper):
    def drawn(figure, hidden):
        return base.draw(replace(figure, hidden=frozenset(hidden)), "en", "p", for_paper=for_paper)

    one, other = build(name), build(name, old, new)

    assert drawn(one, ()) != drawn(other, ())
    assert drawn(one, one.cells()) == drawn(other, other.cells())


@pytest.mark.parametrize("name", NAMES)
def test_every_number_is_drawn_and_spoken_in_the_readers_language(build, name):
    figure = build(name)
    drawing = base.draw(figure, "fr", "p")
    shown = list(ElementTree.fromstring(drawing.markup).itertext())

    for value in figure.cells().values():
        text = str(value) if name == "draws" else f"{float(value):g}".replace(".", ",")
        assert text in shown
        assert f": {text}." in drawing.description


def places_on_the_axis(build, values):
    """Where each value is written, and where the mean's pointer is, if there is one."""
    chart = replace(build("heads", "values: 0 to 4", f"values: {values}"), before=())
    drawing = ElementTree.fromstring(base.draw(chart, "en", "p").markup)
    written = {text.text: float(text.get("x")) for text in drawing.iter("text")}
    pointers = re.findall(r'"M([\d.]+) [\d.]+l7 11h', ElementTree.tostring(drawing, "unicode"))
    return [written[str(value)] for value in values], [float(x) for x in pointers[:1]]


def test_uneven_values_stand_along_a_ruler_and_balance_at_the_mean(build):
    places, [pointer] = places_on_the_axis(build, [10, 12, 14, 20, 26])

    unit = (places[-1] - places[0]) / 16
    assert [(x - places[0]) / unit for x in places] == pytest.approx([0, 2, 4, 10, 16], abs=0.01)
    # (10 + 4 × 12 + 6 × 14 + 4 × 20 + 26) / 16 is 15.5.
    assert (pointer - places[0]) / unit == pytest.approx(5.5, abs=0.01)


@pytest.mark.parametrize("values", [[10, 11, 12, 13, 500], [10, 14, 12, 20, 26]])
def test_values_that_fit_no_ruler_are_all_named_and_have_no_pointer(build, values):
    places, pointers = places_on_the_axis(build, values)

    assert [b - a for a, b in pairwise(places)] == pytest.approx([places[1] - places[0]] * 4)
    assert pointers == []


def test_a_negative_mean_keeps_its_sign(build):
    figure = build("heads", "values: 0 to 4", "values: [-1/3, -1, 0, 0.5, -2]")

    # (-1/3 - 4 + 0 + 2 - 2) / 16 is -13/48.
    assert "≈\u202f−0.271" in base.draw(figure, "en", "p").texts


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (", neither: 9", "", "give a number for each of these regions"),
        ("shade: [a_only", "shade: [c_only", "there is no region “c_only”"),
        ("show: row + column", "show: row + value", "no number is called “value”"),
        ("values: 1 to 6", "values: 1 to 20", "a side has from 1 to 13 values"),
        ("likelihood: 0.02", "likelihood: 2", "a probability outside 0 to 1: x_likelihood"),
        ("p: 2/5", "p: 1/5", "the branches red, blue add up to 4/5"),
        ("values: 0 to 4", "values: 0 to 5", "6 values with 5 chances"),
        ("0.9, 0]", "0.9]", "need 4 chances"),
        ("Rain, chances: [0.2]", "Rain, parents: [wet]", "the arrows go round"),
    ],
)
def test_an_authors_slip_is_named(draft, old, new, message):
    add_to_reading(draft, EXAMPLES.replace(old, new, 1))

    with pytest.raises(CommandError, match=message):
        draft.check()


def test_a_network_is_ordered_so_that_arrows_do_not_cross():
    rows, _arrows = arrange({"a": [], "b": [], "of_b": ["b"], "of_a": ["a"]})

    assert rows == [["a", "b"], ["of_a", "of_b"]]


def test_an_arrow_that_skips_a_row_is_given_a_gap_in_it():
    rows, arrows = arrange({"a": [], "b": ["a"], "c": ["a", "b"]})

    (gap,) = set(rows[1]) - {"b"}
    assert ["a", gap, "c"] in arrows
