"""One game's pages of commands, fields and settings, from its ruleset."""

from typing import Any

from scripts.reference.markdown import code, code_list, table
from tracker.commands.usage import usage
from tracker.games import registry
from tracker.model.fight import Fight
from tracker.rules.fields import field_text, new_combatant
from tracker.rules.ruleset import Field, Option, Param, Scene, Verb
from tracker.storage.library.shipped import layered_content
from tracker.text import sentence_case


def _empty_scene(game: str) -> Scene[Any]:
    """A fight with nobody in it and no library, so that the pages list only what comes with the tracker."""
    return Scene(registry.rulebook(game), Fight(ruleset=game), layered_content(game))


def _heading(game: str, topic: str) -> str:
    return f"# {registry.reference(game).title}: {topic}"


def _notice(game: str) -> str:
    return f"> {registry.reference(game).notice}"


def commands_page(game: str) -> list[str]:
    scene = _empty_scene(game)
    verbs = sorted(scene.rules.verbs, key=lambda verb: verb.name)
    blocks = [
        _heading(game, "commands"),
        "Type these after `:` in the app, or in a script. [The command language](../command-language.md) says how a\n"
        "line is read. In a usage line, capitals stand for a value of yours, and brackets mark what is optional.",
        table(("Command", "What it does"), [(f"[`{verb.name}`](#{verb.name})", verb.summary) for verb in verbs]),
        "## Rolls and choices",
        "Give any of these on a line as `name=value`. The tracker rolls those that you leave out.",
        table(("Name", "Meaning"), [(code(name), meaning) for name, meaning in scene.rules.rolls.items()]),
        "## Words of an attack",
        *_attack_words(scene),
        "## Each command",
        "`WHO` is the combatant who acts, or to whom the command applies. `TARGET` is the one that it is aimed at.\n"
        "Most commands take several of either, joined by commas.",
    ]
    for verb in verbs:
        blocks += _verb_section(scene, verb)
    return [*blocks, _notice(game)]


def _explained_options(scene: Scene[Any]) -> dict[str, list[Option]]:
    """The attack's lists of words that have explanations, by parameter. Other commands share these lists."""
    offered = {param.name: param.options_for(scene, {}) for param in scene.rules.attack.params if param.options}
    return {name: options for name, options in offered.items() if len(options) > 1 and options[0].hint}


def _attack_words(scene: Scene[Any]) -> list[str]:
    blocks = []
    for name, options in _explained_options(scene).items():
        rows = [(code(option.id), option.hint) for option in options]
        blocks += [f"### Words for {name}", table(("Word", "Meaning"), rows)]
    return blocks


def _verb_section(scene: Scene[Any], verb: Verb) -> list[str]:
    blocks = [f"### {verb.name}", code(usage(verb)), f"{sentence_case(verb.summary)}."]
    if verb.whole_group:
        attack = scene.rules.attack.name
        return [*blocks, f"Its parameters are those of [`{attack}`](#{attack})."]
    # A parameter with a role is a WHO or a TARGET, which the page explains once.
    rows = [(code(param.name), param.hint, _values(scene, param)) for param in verb.params if not param.role]
    if rows:
        blocks.append(table(("Parameter", "Meaning", "Values"), rows))
    return blocks


def _values(scene: Scene[Any], param: Param) -> str:
    if param.form == "settings":
        return "any of the [settings](settings.md)"
    if param.form:
        return "any of the [fields](fields.md)"
    # A text takes any value, and its options only complete a name.
    if not param.options or param.kind == "text":
        return ""
    options = param.options_for(scene, {})
    # A list that depends on the combatant, such as its weapons, has at most its fallback in an empty fight.
    if len(options) < 2:
        return ""
    for name, shared in _explained_options(scene).items():
        if options == shared:
            return f"the [words for {name}](#words-for-{name})"
    return code_list(option.id for option in options)


def listed_fields(game: str) -> list[Field]:
    """One field for each row of the page. They are a shipped sheet's, since some exist only for the gear it has."""
    scene = _empty_scene(game)
    equipped = new_combatant(scene, next(iter(scene.content.sheets.values())))
    return list({field.listed_as or field.id: field for field in scene.rules.fields(scene, equipped)}.values())


def fields_page(game: str) -> list[str]:
    scene = _empty_scene(game)
    blank = scene.rules.blank()
    sections: dict[str, list[Field]] = {}
    for field in listed_fields(game):
        sections.setdefault(field.section, []).append(field)
    unlisted = sections.pop("", [])
    blocks = [
        _heading(game, "fields"),
        "These are the fields of a sheet. Use them with `create`, `add` and `set`, as a spreadsheet's columns, and in\n"
        "[library files](library.md). Some of a blank sheet's values follow from others.\n"
        f"[The rules page](../../rules/{game}.md#telling-the-tracker-what-happens) says more about them.",
    ]
    for section, fields in sections.items():
        blocks += [f"## {section}", _field_table(fields, blank)]
    if unlisted:
        blocks += ["## Other fields", "The sheet's form does not list these, but you can type them."]
        blocks.append(_field_table(unlisted, blank))
    return [*blocks, _notice(game)]


def _field_table(fields: list[Field], blank: Any) -> str:
    headings = ("Field", "Meaning", "Values", "Other names", "On a blank sheet")
    return table(headings, [_field_row(field, blank) for field in fields])


def _field_row(field: Field, blank: Any) -> tuple[str, ...]:
    if field.listed_as:
        return code(field.listed_as), field.hint, "", "", ""
    other_names = code_list(alias for alias in field.aliases if alias.lower().replace(" ", "-") != field.id)
    return code(field.id), field.hint, code_list(field.options), other_names, field_text(field.read(blank))


def settings_page(game: str) -> list[str]:
    rows = []
    for setting in registry.ruleset(game).settings:
        values = "<br>".join(f"{code(value)}: {meaning}" for value, meaning in setting.values.items())
        rows.append((code(setting.id), setting.title, values))
    return [
        _heading(game, "settings"),
        "Press `,` in the app, or type `rule NAME=VALUE`. Settings are saved with the fight. The first value of each\n"
        "is the default.",
        table(("Setting", "About", "Values"), rows),
        _notice(game),
    ]
