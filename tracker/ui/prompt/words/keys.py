"""What each key does among a prompt's words, so that `gb7` and `22t` need no key between their parts."""

from string import digits

from tracker.matching import begins_with, closeness, from_each_word, plurals_of, without_accents
from tracker.rules.ruleset import Param
from tracker.text import folded
from tracker.ui.prompt.latin import as_latin
from tracker.ui.prompt.words.candidates import Candidate
from tracker.ui.prompt.words.stage import NUMERIC_KINDS, AmbiguousWord, WordsForm
from tracker.ui.prompt.words.units import counts_time

_SIGNS = "+-"
_DICE_SYMBOLS = "d+-*/()"


def press_in_words(form: WordsForm, key: str) -> bool:
    """Handle a key. Return False for a digit that belongs to no parameter, because it begins the first roll."""
    _split_off_finished_word(form, key)
    text = form.edit.text
    if key in ("tab", "shift+tab") or (key in ("left", "right") and not text):
        form.advance(1 if key in ("tab", "right") else -1)
    elif key in ("up", "down"):
        _move_highlight(form, 1 if key == "down" else -1)
    elif key in ("backspace", "delete") and not text:
        form.empty_the_focus()
    elif len(key) == 1 and form.completion:
        _type_after_a_name(form, key)
    elif len(key) > 1 or form.focus.kind == "text":
        _edit_text(form, key)
    elif key == "=" and (named := form.param_typed_in_full):
        form.edit.set("")
        form.go_to(named)
    elif key == " ":
        _press_space(form)
    elif key == "," and form.is_searching:
        _press_comma(form)
    elif not form.is_searching:
        _continue_number(form, key)
    elif _begins_number(form, key):
        return _begin_number(form, key)
    else:
        _edit_text(form, key)
    return True


def _edit_text(form: WordsForm, key: str) -> None:
    if key == " " and form.focus.name in form.arguments.fields and form.edit.text.isdigit():
        form.advance()
    elif form.edit.press(key):
        form.highlight = None


def _type_after_a_name(form: WordsForm, key: str) -> None:
    """`swal2` and `swal+1` count Swallows. After a space the name stands as typed, since anything can be counted."""
    text = form.edit.text
    if form.edit.cursor < len(text) or (key in digits and _digit_is_part_of_the_entry(form)):
        _edit_text(form, key)
    elif key == " " and form.highlight is not None:
        form.complete_name()
    elif key in f"{digits}+" and (form.highlight is not None or not text.endswith((" ", " -"))):
        # A hyphen could have been part of the name, until a digit followed it.
        sign = "-" if text.endswith("-") else ""
        form.complete_name()
        form.edit.insert(sign + key)
    elif key == "-" and form.highlight is not None:
        form.complete_name()
        form.edit.insert(key)
    else:
        _edit_text(form, key)


def _digit_is_part_of_the_entry(form: WordsForm) -> bool:
    """It is in `100 crowns`, where the count comes first, and after `mk` if a name such as `mk2 bomb` is offered."""
    if form.highlight is not None:
        return False
    entry = form.edit.text.rpartition(",")[2].strip().lower()
    last_word = entry.rpartition(" ")[2]
    names = (name.lower() for candidate in form.candidates() for name in candidate.names)
    return entry.isdigit() or any(last_word + digit in name for name in names for digit in digits)


def _move_highlight(form: WordsForm, step: int) -> None:
    candidates = form.candidates()
    if not candidates:
        form.advance(step)
        return
    start = _highlight_start(form, candidates, step)
    form.highlight = (start + step) % len(candidates)


def _highlight_start(form: WordsForm, candidates: list[Candidate], step: int) -> int:
    if form.highlight is not None:
        return form.highlight
    if form.edit.text and not form.rivals():
        return 0
    held = form.values(with_typing=False).get(form.focus.name)
    for index, candidate in enumerate(candidates):
        if candidate.value == held and not form.edit.text:
            return index
    # With nothing chosen yet, Down goes to the first candidate and Up to the last.
    return -1 if step > 0 else 0


def _is_whole_handle(form: WordsForm) -> bool:
    candidate = form.current_candidate()
    return candidate is not None and candidate.handle == folded(form.word)


def _is_whole_name(form: WordsForm) -> bool:
    candidate = form.current_candidate()
    return candidate is not None and closeness(form.word, (*candidate.names, *_plurals(candidate))).is_whole_name


def _begins_a_label(form: WordsForm, text: str) -> bool:
    """Spaces count here, unlike in matching a name, because the question is whether a space belongs to the label."""
    labels = [words for each in form.candidates() for words in (*from_each_word(each.label), *_plurals(each))]
    return any(begins_with(label, text) or begins_with(label, as_latin(text)) for label in labels)


def _plurals(candidate: Candidate) -> list[str]:
    return plurals_of(candidate.label) if candidate.param.is_a_sheet else []


def _continues_a_name(form: WordsForm, key: str) -> bool:
    """Whether the key is part of a name, as the 1 is in Ghoul 12. After a whole handle it never is."""
    if not folded(form.edit.text) or _is_whole_handle(form):
        return False
    start = without_accents(form.word) + key
    names = [name for candidate in form.candidates() for name in candidate.names]
    return any(without_accents(name).startswith(start) for name in names)


def _split_off_finished_word(form: WordsForm, key: str) -> None:
    """`nekker ` may yet become Nekker Chief. Once it cannot, Nekker is taken, and the rest is typed anew."""
    head, _, tail = form.edit.text.rpartition(" ")
    if not head or len(key) > 1 or not form.is_searching or _begins_a_label(form, form.edit.text + key):
        return
    if key in " ," and tail:
        return
    if form.focus.catch_all and _is_part_of_a_made_up_name(form, tail + key):
        return
    typed = form.edit.text
    form.edit.set(head)
    if form.focus.is_a_sheet and (
        form.name_to_make or (key.isalpha() and not _is_option_of_next_field(form, tail + key))
    ):
        # `grave robber` and `guard dog` are sheets to be made, but `ogre boss` is an Ogre with a rank.
        form.edit.set(typed)
        return
    try:
        form.advance()
    except AmbiguousWord:
        # The space stays, so that no later letter runs on into the word.
        form.edit.set(typed)
        raise
    form.edit.set(tail)


def _is_part_of_a_made_up_name(form: WordsForm, word: str) -> bool:
    """`Ice Lance` is one name, but in `Ice ga` and `Ice Ghoul` the second word is the target."""
    return word[0].isupper() and not any(begins_with(who.name, word) for who in form.scene.combatants)


def _is_made_up(form: WordsForm) -> bool:
    candidate = form.current_candidate()
    return candidate is not None and bool(candidate.unknown_word)


def _is_option_of_next_field(form: WordsForm, word: str) -> bool:
    field = form.arguments.fields.get(form.neighbour_of(form.focus, 1).name)
    return field is not None and folded(word) in field.options


def _press_space(form: WordsForm) -> None:
    """Inside a name such as Grave Hag a space is a letter. Anywhere else it moves on, or toggles a flag."""
    text = form.edit.text
    may_begin_a_new_name = form.focus.is_a_sheet and bool(text) and (bool(form.name_to_make) or _is_whole_name(form))
    may_go_on = may_begin_a_new_name or _is_made_up(form)
    if may_go_on or (text and _begins_a_label(form, f"{text} ") and not _is_whole_handle(form)):
        _edit_text(form, " ")
    elif text or form.highlight is not None:
        form.advance()
    elif form.focus.kind == "flag":
        form.toggle_flag()


def _press_comma(form: WordsForm) -> None:
    """A comma keeps the list as it stands, even one that was only suggested, and waits for another name."""
    filled = form.accept() or form.focus
    form.arguments.chosen.setdefault(filled.name, form.values().get(filled.name))
    form.focus = filled
    form.is_adding_to_list = True


def _continue_number(form: WordsForm, key: str) -> None:
    text = form.edit.text
    if as_latin(key) == "d":
        key = "d"
    if key == "d" and form.focus.kind == "number":
        # A `d` makes it dice, which only an amount can hold.
        form.focus = next((param for param in form.relevant_params() if param.kind == "amount"), form.focus)
    # `1.5h` is refused whole, so that it cannot pass for one hour or for five.
    is_fraction = key in ".," and counts_time(form.focus)
    if key in digits or is_fraction or (form.focus.kind == "amount" and key in _DICE_SYMBOLS):
        form.edit.press(key)
        return
    # In `22t`, a letter ends the number and begins a word. A last `d` that looked like dice is that word's start.
    form.edit.set(text.removesuffix("d"))
    form.advance()
    form.edit.set("d" + key if text.endswith("d") else key)


def _begins_number(form: WordsForm, key: str) -> bool:
    """A sign in the middle of a word is part of the word, as in `two-handed`."""
    if key in digits:
        return not _continues_a_name(form, key)
    if key in _SIGNS:
        is_between_words = (
            not form.edit.text or _is_whole_handle(form) or _is_whole_name(form) or _ends_a_short_word(form)
        )
        return is_between_words and not _continues_a_name(form, key)
    return False


def _ends_a_short_word(form: WordsForm) -> bool:
    """In `att+2` the sign follows the first letters of a word, where no name could have a hyphen."""
    is_listed = form.current_candidate() is not None and not _is_made_up(form)
    return is_listed and not form.focus.is_a_sheet and not _begins_a_label(form, f"{form.edit.text} ")


def _begin_number(form: WordsForm, key: str) -> bool:
    """Return False if the key is a digit that no parameter takes."""
    form.accept()
    param = _param_for_number(form, key)
    if param is None:
        return key in _SIGNS
    form.focus = param
    form.edit.set(key)
    return True


def _param_for_number(form: WordsForm, key: str) -> Param | None:
    """A sign prefers a parameter that can be negative. A digit prefers the one that has the focus."""
    numeric = [param for param in form.relevant_params() if param.kind in NUMERIC_KINDS]
    focused = [form.focus] if form.focus in numeric else []
    if key in _SIGNS:
        choices = [param for param in numeric if param.lowest is None] + focused
    elif form.verb.reviewed:
        choices = focused + [
            param for param in numeric if param.kind == "amount" and param.name not in form.arguments.chosen
        ]
    else:
        choices = focused + [param for param in numeric if param.place == "position" or not param.rare]
    return choices[0] if choices else None
