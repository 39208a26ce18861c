"""What an input offers as it is typed: its words and rows, and making a row that is missing."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tracker.matching import closeness, without_accents
from tracker.rules.content import Row
from tracker.text import quoted, spaced
from tracker.ui.drawing.spans import join_with_dots
from tracker.ui.form.hints import noun_for
from tracker.ui.form.inputs import Entry, Input, part_summary, split_pair
from tracker.ui.form.subjects.records import PartSubject
from tracker.ui.form.subjects.rows import RowSubject
from tracker.ui.form.subjects.subject import Subject

_BETWEEN_WORDS = re.compile(r"[\s/.\-]+")
# A row is told from its neighbours by these fields, if it has them.
_TELLING_FIELDS = ("damage", "sp", "covers", "stat", "attribute")

Take = Callable[[Entry], None]


class Offer(NamedTuple):
    value: str
    label: str
    detail: str = ""
    # Choosing it opens a form for the subject that this makes, which hands its entry to the function given.
    opens: Callable[[Take], Subject] | None = None


def _kinds_offered(subject: Subject, input: Input) -> list[type[Row]]:
    by_name = {kind.KIND: kind for kind in subject.rules.kinds}
    return [by_name[name] for name in input.hint.rows if name in by_name]


def listed_offers(subject: Subject, input: Input) -> list[Offer]:
    offers = [Offer(word, spaced(word)) for word in (*input.shape.options, *input.hint.words)]
    for kind in _kinds_offered(subject, input):
        offers += [Offer(row.id, row.title, _detail(row)) for row in subject.content.all(kind).values()]
    if input.hint.modifiers:
        targets = sorted(subject.rules.modifier_targets(subject.content), key=lambda word: (len(word), word))
        offers += [Offer(word, spaced(word)) for word in targets]
    likely = subject.likely_words(input)
    if input.hint.open:
        offered = {offer.value for offer in offers}
        offers += [Offer(spaced(word), spaced(word)) for word in likely if word not in offered]
    return sorted(offers, key=lambda offer: offer.value not in likely)


def _detail(row: Row) -> str:
    telling = {name: getattr(row, name) for name in _TELLING_FIELDS if getattr(row, name, None)}
    return join_with_dots(part_summary(telling), " ".join(row.text.split()))


def label_of(subject: Subject, input: Input, word: str) -> str:
    """The title of the row that a word names, or else the word."""
    for kind in _kinds_offered(subject, input):
        row = subject.content.all(kind).get(word)
        if row:
            return row.title
    return word


def starting_with(text: str, offers: list[Offer]) -> list[Offer]:
    """The offers that the text names or begins, and then those in which each typed word begins a word."""
    starts = [without_accents(word) for word in text.split()]
    whole, begun, others = [], [], []
    for offer in offers:
        fit = closeness(text, (offer.value, offer.label))
        words = [without_accents(word) for word in _BETWEEN_WORDS.split(offer.label)]
        if fit.is_whole_name:
            whole.append(offer)
        elif fit.is_whole_or_start:
            begun.append(offer)
        elif all(any(word.startswith(start) for word in words) for start in starts):
            others.append(offer)
    # A row's id may be spelled as another's title, and then the id is the one that was meant.
    return [*sorted(whole, key=lambda offer: offer.value != text), *begun, *others]


def offers_for(subject: Subject, input: Input, text: str) -> list[Offer]:
    listed = listed_offers(subject, input)
    if not text or not listed:
        return listed
    offers = starting_with(text, listed)
    if offers and closeness(text, (offers[0].value, offers[0].label)).is_whole_name:
        return offers
    if input.hint.open:
        completed = offers or _offers_with_a_number(subject, input, text, listed)
        is_complete = any(offer.value == text for offer in completed)
        return completed if is_complete else [*completed, Offer(text, text, "as typed")]
    if not offers:
        readings = [Offer(entry, entry, detail) for entry, detail in subject.readings_of(input, text)]
        offers = readings or _offers_with_a_number(subject, input, text, listed)
    # Text with a figure in it describes a piece of gear, and is no name for a new row.
    has_a_figure = any(word[0].isdigit() for word in text.split())
    return offers if has_a_figure else [*offers, *_offers_to_make(subject, input, text)]


def _offers_with_a_number(subject: Subject, input: Input, text: str, listed: list[Offer]) -> list[Offer]:
    """Some lists take a number after a name, such as an ability's rank. The name still completes."""
    name, number = split_pair(text)
    if input.carries or not (name and number.isdigit()):
        return []
    offers = [
        Offer(f"{each.label} {number}", f"{each.label} {number}", each.detail) for each in starting_with(name, listed)
    ]
    return offers if offers and subject.readings_of(input, offers[0].value) else []


def _offers_to_make(subject: Subject, input: Input, name: str) -> list[Offer]:
    kinds = _kinds_offered(subject, input)
    if not kinds:
        return []
    noun = noun_for(subject.rules.id, kinds[0])
    start = {"name": name} | subject.start_of_new_row(input)

    def new_row(take: Take) -> Subject:
        return RowSubject(subject.controller, kinds[0], start, take)

    def new_part(take: Take) -> Subject:
        return PartSubject(subject, input, start, None, take)

    for_the_library = Offer(name, f"Make {quoted(name)}…", f"new {noun} for your library", new_row)
    for_this_sheet = Offer(name, f"Describe {quoted(name)}…", f"{noun} for this sheet alone", new_part)
    return [for_this_sheet, for_the_library] if input.carries else [for_the_library]
