"""Finding a misspelled name in a formula before it is played."""

from collections.abc import Collection

from tracker.errors import Refusal, nearest
from tracker.model.formulas import Formula, names_in
from tracker.model.plain import values_of_type
from tracker.rules.hooks import ORIGIN_NUMBERS
from tracker.text import quoted


def check_formulas(record: object, sheet_numbers: Collection[str]) -> None:
    """Refuse a row or a sheet with a formula that names an unknown number."""
    known = (*ORIGIN_NUMBERS, *sheet_numbers)
    for formula in values_of_type(Formula, record):
        for name in names_in(formula):
            if name not in known:
                raise Refusal(f"A formula cannot name {quoted(name)}.{nearest(name, known)}")
