"""What `?` says inside a prompt."""

from tracker.commands.usage import usage
from tracker.rules.ruleset import Param
from tracker.text import sentence_case
from tracker.ui.drawing.spans import Line, labelled_lines, wrap_line
from tracker.ui.prompt.words import WordsForm

HOW_TO_TYPE = (
    ("letters", "a handle from the cards, a name, any option or a field's name, in any order"),
    ("Space", "takes the highlighted one; a comma adds another name"),
    ("digits", "the amount, or the first roll: d gb7 Enter takes 7 from gb"),
    ("Tab ↑↓", "the next field; choose in it. Backspace empties it"),
    ("=", "in an attack: compare the odds of each option"),
)
HOW_TO_ROLL = (
    ("23", "the total, as the player calls it"),
    ("Tab", "type the die instead, and the tracker adds the rest"),
    ("3 5 2", "several dice, one by one"),
    ("Enter", "on an empty roll, the tracker rolls it"),
    ("Shift+Tab", "back to any roll or result, to type over it"),
    ("!", "roll all that is left, and apply it"),
    (">", "see the rolls without applying them"),
)


def words_help(form: WordsForm, width: int) -> list[Line]:
    params = [(form.label(param), _describe_param(form, param)) for param in form.params]
    return [
        *wrap_line([(f"{sentence_case(form.verb.summary)}.", "bold")], width),
        *labelled_lines(HOW_TO_TYPE, width, "key"),
        [],
        *labelled_lines(params, width, "info"),
        [],
        *wrap_line([(f"On the : line it is {usage(form.verb)}", "muted")], width),
    ]


def _describe_param(form: WordsForm, param: Param) -> str:
    hint = form.fields[param.name].hint if param.name in form.fields else param.hint
    options = param.options_for(form.scene, form.args()) if param.options else []
    offered = ", ".join(option.id for option in options)
    return f"{hint}: {offered}" if hint and offered else hint or offered


def rolls_help(width: int) -> list[Line]:
    return labelled_lines(HOW_TO_ROLL, width, "key")
