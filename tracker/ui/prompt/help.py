"""What `?` says inside a prompt."""

from tracker.commands.usage import usage
from tracker.rules.ruleset import Param
from tracker.text import sentence_case
from tracker.ui.drawing.spans import Line, labelled_lines, wrap_line
from tracker.ui.prompt.words.stage import WordsForm

HOW_TO_TYPE = (
    ("letters", "a handle from the cards, a name, any option or a field's name, in any order"),
    ("Space", "takes the highlighted one; a comma adds another name"),
    ("digits", "the amount, or the first roll: for example, d gb7 Enter takes 7 from gb"),
    ("Tab ↑↓", "the next field; choose in it. Backspace empties it"),
    ("a click", "goes to a field, or takes a suggestion"),
    ("=", "compare the odds of an attack's options, or see all those of a spell or a group's turn"),
)
HOW_TO_ROLL = (
    ("a number", "the total, as the player calls it"),
    ("Tab", "type the die instead, and the tracker adds the rest"),
    ("3 5 2", "an example of several dice, one by one"),
    ("6f7", "an example of a fumble: the total is 6, and the fumble die showed 7"),
    ("23n19", "an example of a total, 23, with its natural roll, 19"),
    ("23v19", "an example of two rolls at once: this one is 23, and the next is 19"),
    ("block 17", "an example of changing the defense, and giving its total"),
    ("Enter", "on an empty roll, the tracker rolls it"),
    ("Shift+Tab", "back to any roll or result, to type over it"),
    ("!", "roll all that is left, and apply it"),
    (">", "see the rolls without applying them"),
)


def words_help(form: WordsForm, width: int) -> list[Line]:
    params = [(param.label, _describe_param(form, param)) for param in form.params]
    return [
        *wrap_line([(f"{sentence_case(form.verb.summary)}.", "bold")], width),
        *labelled_lines(HOW_TO_TYPE, width, "key"),
        [],
        *labelled_lines(params, width, "info"),
        [],
        *wrap_line([(f"On the : line it is {usage(form.verb)}", "muted")], width),
    ]


def _describe_param(form: WordsForm, param: Param) -> str:
    hint = form.arguments.fields[param.name].hint if param.name in form.arguments.fields else param.hint
    options = param.options_for(form.scene, form.args()) if param.options else []
    offered = ", ".join(option.label for option in options)
    return f"{hint}: {offered}" if hint and offered else hint or offered


def rolls_help(width: int) -> list[Line]:
    return labelled_lines(HOW_TO_ROLL, width, "key")
