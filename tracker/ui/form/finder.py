"""The line that goes to a field by its name."""

from typing import NamedTuple

from tracker.matching import closeness
from tracker.text import folded
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.form.inputs import Input, Pair, entries_of
from tracker.ui.form.offers import Offer, listed_offers, starting_with
from tracker.ui.form.subjects.subject import Subject

_TAKES_A_NUMBER = ("number", "dice", "word")


class Place(NamedTuple):
    input: Input
    # It is one name in a list of pairs, such as a skill.
    name: str
    offer: Offer


class Finder:
    def __init__(self, subject: Subject) -> None:
        self.edit = LineEdit()
        self.highlight = 0
        self._subject = subject

    def places(self) -> list[Place]:
        text = self.edit.text.strip()
        if not text:
            return []
        places = self._all_places()
        named = sorted((each for each in places if _fits(text, each)), key=lambda each: closeness(text, _names(each)))
        abbreviated = [each for each in places if each not in named and _is_abbreviated(text, each)]
        return [*named, *abbreviated]

    def _all_places(self) -> list[Place]:
        subject = self._subject
        places = [Place(each, "", Offer(each.id, each.label, each.hint.hint)) for each in subject.inputs()]
        for each in subject.inputs():
            if each.shape.kind == "pairs":
                held = {pair.name: pair.value for pair in entries_of(subject.value(each)) if isinstance(pair, Pair)}
                for offer in sorted(listed_offers(subject, each), key=lambda offer: offer.value not in held):
                    detail = f"{each.label}: {held.get(offer.value, 'none')}"
                    places.append(Place(each, offer.value, offer._replace(detail=detail)))
        return places

    @property
    def chosen(self) -> Place | None:
        places = self.places()
        return places[min(self.highlight, len(places) - 1)] if places else None

    def place_for_a_number(self) -> Place | None:
        """The highlighted place or, if that takes no number, the next one that does."""
        places = self.places()[self.highlight :]
        return next((each for each in places if each.name or each.input.shape.kind in _TAKES_A_NUMBER), self.chosen)

    def press(self, key: str) -> None:
        if key in ("up", "down"):
            step = 1 if key == "down" else -1
            self.highlight = max(min(self.highlight + step, len(self.places()) - 1), 0)
        elif self.edit.press(key):
            self.highlight = 0


def _names(place: Place) -> tuple[str, ...]:
    return place.offer.value, place.offer.label, *(() if place.name else place.input.aliases)


def _fits(text: str, place: Place) -> bool:
    return bool(starting_with(text, [Offer(name, name) for name in _names(place)]))


def _is_abbreviated(text: str, place: Place) -> bool:
    return _joins_starts_of(folded(text), [folded(word) for word in place.offer.label.split()])


def _joins_starts_of(text: str, words: list[str]) -> bool:
    """Whether the text is the starts of some of the words, in order, as `spll` is of SP left leg."""
    if not text or not words:
        return not text
    first, *rest = words
    lengths = [length for length in range(len(text) + 1) if first.startswith(text[:length])]
    return any(_joins_starts_of(text[length:], rest) for length in lengths)
