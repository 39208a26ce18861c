"""What each key does among a prompt's rolls, apart from those that leave them."""

from string import digits

from tracker.dice.asks import Roll
from tracker.errors import Refusal
from tracker.ui.prompt.latin import as_latin
from tracker.ui.prompt.rolls.stage import RollsForm, can_be_die_or_total


def press_in_rolls(form: RollsForm, key: str) -> None:
    step, text = form.step, form.edit.text
    if step is None:
        if key.isdigit():
            raise Refusal("No roll is waiting for that number. Shift+Tab goes back to change one.")
        return
    if form.asks_if_it_was_the_die and (key == "tab" or as_latin(key) == "y"):
        form.take_as_the_die()
    elif key == "tab" and isinstance(step.ask, Roll) and can_be_die_or_total(step.ask):
        form.toggle_die_or_total(step.ask)
    elif key in ("tab", "down") or (key == "right" and not text):
        form.move(1)
    elif as_latin(key) == "v" and text[-1:].isdigit():
        # The `v` of `23v19` goes on from one roll to the next.
        form.move(1)
    elif key in ("backspace", "delete") and not text:
        form.forget_answer(step)
    elif as_latin(key) in (",", *digits) and form.switch_roll():
        # In `block,17` and `block 17`, the number is the total of the block.
        form.edit.set(key if key in digits else "")
    else:
        form.edit.press(key)
