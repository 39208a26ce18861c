import pytest

from tracker.text import cell_number, decimal_number, folded_key


@pytest.mark.parametrize(
    ("cell", "number"),
    [("8", 8), ("'8", 8), ("8,00", 8), ("8.0000", 8), ("−3", -3), ("1.2E+01", 12), ("8.000", None), ("8.5", None)],
)
def test_a_cell_is_a_whole_number_unless_it_is_a_fraction_or_may_be_thousands(cell, number):
    assert cell_number(cell) == number


@pytest.mark.parametrize(("text", "number"), [("0,5", 0.5), (" −1.25 ", -1.25), ("3", 3), ("nan", None), ("", None)])
def test_a_decimal_number_may_have_a_point_or_a_comma(text, number):
    assert decimal_number(text) == number


def test_a_key_is_compared_without_case_or_punctuation():
    assert folded_key("SP (Head)") == folded_key("sp.head") == "sphead"
