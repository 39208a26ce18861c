"""What each key does among a prompt's words, so that `gb7` and `22t` need no key between their parts."""

from tracker.text import folded
from tracker.ui.prompt.words import NUMERIC, WordsForm


def press_in_words(form: WordsForm, key: str) -> bool:
    """False for a digit that belongs to no field: it is the first roll."""
    _split_off_a_word(form, key)
    text = form.edit.text
    if key in ("tab", "shift+tab") or (key in ("left", "right") and not text):
        form.advance(1 if key in ("tab", "right") else -1)
    elif key in ("up", "down"):
        _move_highlight(form, 1 if key == "down" else -1)
    elif key in ("backspace", "delete") and not text:
        form.chosen[form.focus.name], form.highlight = None, None
    elif len(key) > 1 or form.focus.kind == "text":
        _edit_text(form, key)
    elif key == " ":
        _space(form)
    elif key == "," and form.is_searching:
        filled = form.accept() or form.focus
        form.chosen.setdefault(filled.name, form.values().get(filled.name))
        form.focus, form.adding = filled, True
    elif not form.is_searching:
        _continue_number(form, key)
    elif key in "0123456789" or (key in "+-" and (not text or _is_whole_word(form))):
        return _begin_number(form, key)
    else:
        _edit_text(form, key)
    return True


def _edit_text(form: WordsForm, key: str) -> None:
    if key == " " and form.focus.name in form.fields and form.edit.text.isdigit():
        form.advance()
    elif form.edit.press(key):
        form.highlight = None


def _move_highlight(form: WordsForm, step: int) -> None:
    candidates = form.candidates()
    if not candidates:
        form.advance(step)
        return
    held = form.values(with_typing=False).get(form.focus.name)
    resting = (
        0 if form.edit.text else next((at for at, each in enumerate(candidates) if each.value == held), -(step > 0))
    )
    form.highlight = ((resting if form.highlight is None else form.highlight) + step) % len(candidates)


def _is_whole_word(form: WordsForm) -> bool:
    candidate, typed = form.current(), folded(form.edit.text)
    return candidate is not None and typed in (candidate.handle, *candidate.spellings)


def _begins_a_name(form: WordsForm, text: str) -> bool:
    return any(each.label.casefold().startswith(text.casefold()) for each in form.candidates())


def _split_off_a_word(form: WordsForm, key: str) -> None:
    """`nekker ` may yet become Nekker Chief. Once it cannot, Nekker is taken, and the rest typed anew."""
    head, _, tail = form.edit.text.rpartition(" ")
    if not head or len(key) > 1 or not form.is_searching or _begins_a_name(form, form.edit.text + key):
        return
    if key in " ," and tail:
        return
    form.edit.set(head)
    form.advance()
    form.edit.set(tail)


def _space(form: WordsForm) -> None:
    """Inside a name such as Grave Hag it is a letter; anywhere else it moves on."""
    candidate, text = form.current(), form.edit.text
    if text and _begins_a_name(form, f"{text} ") and not (candidate and candidate.handle == folded(text)):
        _edit_text(form, " ")
    elif form.edit.text or form.highlight is not None:
        form.advance()
    elif form.focus.kind == "flag":
        form.chosen[form.focus.name] = not form.chosen.get(form.focus.name)


def _continue_number(form: WordsForm, key: str) -> None:
    text = form.edit.text
    if key == "d" and form.focus.kind == "number":
        form.focus = next((param for param in form.relevant() if param.kind == "amount"), form.focus)
    if key in "0123456789" or (form.focus.kind == "amount" and key in "d+-*/()"):
        form.edit.press(key)
        return
    # `22t`: a letter ends the number and begins a word. A `d` that looked like dice is that word's first.
    form.edit.set(text.removesuffix("d"))
    form.advance()
    form.edit.set(("d" if text.endswith("d") else "") + key)


def _begin_number(form: WordsForm, key: str) -> bool:
    typed, candidate = folded(form.edit.text), form.current()
    in_a_name = any(each.startswith(typed + key) for c in form.candidates() for each in c.spellings) if typed else False
    if in_a_name and not (candidate and candidate.handle == typed):
        _edit_text(form, key)
        return True
    form.accept()
    numeric = [param for param in form.relevant() if param.kind in NUMERIC]
    if key in "+-":
        wanted = [param for param in numeric if param.lowest is None]
    elif form.verb.reviewed:
        wanted = [param for param in numeric if param.kind == "amount" and param.name not in form.chosen]
    else:
        wanted = [param for param in numeric if param.place == "position" or not param.rare]
    if form.focus not in numeric and not wanted:
        return key in "+-"
    form.focus = form.focus if form.focus in numeric and (key not in "+-" or not wanted) else wanted[0]
    form.edit.set(key)
    return True
