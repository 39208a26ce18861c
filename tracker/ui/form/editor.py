"""The input that has the cursor: the text being typed in it, its suggestions, and the entries of a list."""

from collections.abc import Callable
from functools import partial

from tracker import limits
from tracker.text import split_list
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.form.inputs import LINE_BREAK, Entry, Input, Pair, Value, entries_of, split_pair
from tracker.ui.form.offers import Offer, label_of, offers_for
from tracker.ui.form.subjects.records import PartSubject
from tracker.ui.form.subjects.subject import Subject


class Editor:
    def __init__(
        self, subject: Subject, input: Input, open_form: Callable[[Subject], None], shows_offers: bool
    ) -> None:
        self.subject = subject
        self.input = input
        self._open_form = open_form
        # While the suggestions are on show, the arrows walk them, and not the form.
        self._shows_offers = shows_offers
        self._offers: tuple[str, list[Offer]] | None = None
        self._start_afresh()

    def _start_afresh(self) -> None:
        value = self.subject.value(self.input)
        self.edit = LineEdit(value if isinstance(value, str) else "", selected=True)
        self.is_typed = False
        self._walked_to: int | None = None
        # One entry of a list may be picked out, or be in the line to be typed again.
        self.picked: int | None = None
        self.retyped: int | None = None
        self._offers = None

    @property
    def entries(self) -> list[Entry]:
        return entries_of(self.subject.value(self.input))

    @property
    def has_a_typed_number(self) -> bool:
        return self.input.shape.kind == "number" and self.is_typed and bool(self.edit.text)

    # Suggestions

    @property
    def _sought(self) -> str:
        text = self.edit.text.strip() if self.is_typed else ""
        return split_pair(text).name if self.input.shape.kind == "pairs" else text

    def offers(self) -> list[Offer]:
        sought = self._sought
        if self._offers is None or self._offers[0] != sought:
            self._offers = sought, offers_for(self.subject, self.input, sought)
        return self._offers[1]

    def offers_on_show(self) -> list[Offer]:
        is_at_value = self.input.shape.kind == "pairs" and "=" in self.edit.text
        is_hidden = not self._shows_offers or self.input.is_switch or self.picked is not None or is_at_value
        return [] if is_hidden else self.offers()

    @property
    def highlight(self) -> int | None:
        """The place of the offer that Enter would take."""
        if self._walked_to is None and self._sought and self.offers():
            return 0
        return self._walked_to

    def walk(self, step: int) -> bool:
        """Move through the suggestions. Return False if there is none that way, so that the form moves instead."""
        offers = self.offers_on_show()
        if not offers or (step < 0 and self.highlight is None):
            return False
        place = 0 if self.highlight is None else min(self.highlight + step, len(offers) - 1)
        self._walked_to = place if place >= 0 else None
        return True

    def choose(self, place: int) -> bool:
        self._walked_to = place
        return self.enter()

    # What has been typed

    def _chosen(self) -> Offer | None:
        return None if self.highlight is None else self.offers()[self.highlight]

    def _typed_entry(self) -> str | Pair:
        chosen = self._chosen()
        word = chosen.value if chosen else self._sought
        if self.input.shape.kind == "pairs" and word:
            return Pair(word, split_pair(self.edit.text).value)
        return word

    def pending(self) -> Value | None:
        """The value that the input will have once the typing is taken, if there is any typing."""
        if not self.is_typed and self._walked_to is None:
            return None
        entry = self._typed_entry()
        return self._with_entry(entry, self.retyped) if self.input.holds_entries else str(entry)

    def _with_entry(self, entry: Entry, place: int | None) -> list[Entry]:
        """The entries with this one in that place, or else at the end. An empty one takes its place away."""
        entries = self.entries
        if place is None and isinstance(entry, Pair):
            names = [each.name if isinstance(each, Pair) else "" for each in entries]
            place = names.index(entry.name) if entry.name in names else None
            if place is not None and not entry.value:
                return entries
        # Only gear is worth having twice.
        if place is None and entry in entries and self.input.hint.rows and not self.input.carries:
            return entries
        place = len(entries) if place is None else place
        is_plain_optional_part = entry == {} and self.input.shape.can_be_empty
        entries[place : place + 1] = [entry] if entry or is_plain_optional_part else []
        return entries

    def take_typing(self) -> None:
        value = self.pending()
        if value is not None:
            self._set(value)

    def _set(self, value: Value) -> None:
        if value or self.subject.value(self.input):
            self.subject.typed[self.input.id] = value
        # The suggestions have served, and would only cover the fields below.
        self._shows_offers = False
        self._start_afresh()

    def _take_from_form(self, place: int | None, entry: Entry) -> None:
        self.subject.follow_library()
        if self.input.shape.kind == "pairs" and isinstance(entry, str):
            self.start_pair(entry, split_pair(self.edit.text).value)
            if split_pair(self.edit.text).value:
                self.take_typing()
        else:
            self._set(self._with_entry(entry, place) if self.input.holds_entries else str(entry))

    def start_pair(self, name: str, value: str = "") -> None:
        self.edit.set(f"{label_of(self.subject, self.input, name)} = {value}")
        self.is_typed = True
        self._walked_to = self._offers = None

    # Keys

    def enter(self) -> bool:
        """Handle Enter, and return whether the input is done with."""
        chosen = self._chosen()
        if self.picked is not None:
            self.open_entry(self.picked)
        elif self.input.holds_parts:
            self._open_part()
        elif chosen and chosen.opens:
            self._open_form(chosen.opens(partial(self._take_from_form, self.retyped)))
        elif chosen and self.input.shape.kind == "pairs" and not split_pair(self.edit.text).value:
            self.start_pair(chosen.value)
        else:
            is_done = not self.input.holds_entries or not (self.edit.text or chosen or self.retyped is not None)
            self.take_typing()
            return is_done
        return False

    def _open_part(self) -> None:
        if self.input.shape.kind == "part" and self.entries:
            self.open_entry(0)
        else:
            self._open_form(PartSubject(self.subject, self.input, {}, None, partial(self._take_from_form, None)))

    def open_entry(self, place: int) -> None:
        """Edit an entry: a part in a form of its own, and any other in the line."""
        entry = self.entries[place]
        part = self.subject.part_of(self.input, entry)
        if part is not None:
            self._open_form(PartSubject(self.subject, self.input, part, place, partial(self._take_from_form, place)))
            return
        if isinstance(entry, Pair):
            self.start_pair(entry.name, entry.value)
        else:
            self.edit.set(str(entry))
        self.picked, self.retyped, self.is_typed = None, place, True

    def press(self, key: str) -> None:
        if self.input.is_switch and key in ("left", "right", " "):
            self.flip()
        elif self.input.holds_entries and not self.edit.text and self.retyped is None and self._press_on_entries(key):
            return
        elif self.input.holds_parts:
            if key in (" ", "+"):
                self.enter()
        elif key == " " and not self.is_typed and self.offers():
            self._shows_offers = True
        elif key == "," and self.input.holds_entries and not self.input.shape.keeps_commas:
            self.take_typing()
        else:
            before = self.edit.text
            self.edit.press(key)
            if self.edit.text != before or len(key) == 1:
                self._note_typing()

    def _note_typing(self) -> None:
        self.is_typed = self._shows_offers = True
        self._walked_to = self.picked = None

    def flip(self) -> None:
        self.take_typing()
        first, second = self.input.shape.options
        self._set(second if self.subject.value(self.input) == first else first)

    def _press_on_entries(self, key: str) -> bool:
        """Handle a key that picks or removes entries, and return whether it was one."""
        count = len(self.entries)
        if key in ("backspace", "delete") and self.picked is not None:
            self._set(self._with_entry("", self.picked))
        elif key in ("left", "backspace", "delete") and count:
            self.picked = count - 1 if self.picked is None else max(self.picked - 1, 0)
            self._walked_to = None
        elif key == "right" and self.picked is not None:
            self.picked = self.picked + 1 if self.picked + 1 < count else None
        elif key == "ctrl+u":
            self._set([])
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        if self.input.holds_parts:
            return
        if not self.input.holds_entries:
            lines = text.strip().splitlines()
            self._insert((LINE_BREAK if self.input.shape.kind == "prose" else " ").join(lines))
            return
        separators = "\r\n" if self.input.shape.keeps_commas else ",;\t\r\n"
        *finished, last = split_list(text, separators)[: limits.SHEET_LIST + 1] or [""]
        for entry in finished:
            self._insert(entry)
            self.take_typing()
        self._insert(last)

    def _insert(self, text: str) -> None:
        self.edit.insert(text)
        self._note_typing()
