"""What `?` says inside a prompt."""

from tracker.commands.usage import usage
from tracker.text import sentence_case
from tracker.ui.drawing.spans import Line, labelled, wrapped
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
    args, fields = form.args(), []
    for param in form.params:
        offered = ", ".join(each.id for each in param.options_for(form.scene, args)) if param.options else ""
        hint = form.fields[param.name].hint if param.name in form.fields else param.hint
        fields.append((form.label(param), ": ".join(filter(None, (hint, offered)))))
    return [
        *wrapped([(f"{sentence_case(form.verb.summary)}.", "bold")], width),
        *labelled(HOW_TO_TYPE, width, "key"),
        [],
        *labelled(fields, width, "info"),
        [],
        *wrapped([(f"On the : line it is {usage(form.verb)}", "muted")], width),
    ]
