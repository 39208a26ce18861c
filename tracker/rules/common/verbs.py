"""The commands that every game has."""

from typing import Any

from tracker import limits
from tracker.model.types import Data
from tracker.rules.common import adjustments, effects, roster, turns
from tracker.rules.common.settings import change_settings
from tracker.rules.draft import Scene
from tracker.rules.verb import Option, Param, Verb, always, fixed, flag, number, options_of, subject
from tracker.text import listed


def _pools(scene: Scene[Any], args: Data) -> list[Option]:
    return [Option(pool, pool) for pool in scene.rules.pools]


def _effects(scene: Scene[Any], args: Data) -> list[Option]:
    return options_of(scene.content.all(scene.rules.effect_row).values())


def _sheets(scene: Scene[Any], args: Data) -> list[Option]:
    def glance(sheet: Data) -> str:
        return " · ".join(f"{key} {sheet[key]}" for key in ("side", "class", "hp") if key in sheet)

    sheets, absent = scene.content.sheets, roster.absent_characters(scene)
    party = [Option("party", "party", listed((sheets[id]["name"] for id in absent), "and"))] if absent else []
    return party + [Option(id, sheet["name"], glance(sheet)) for id, sheet in sheets.items()]


def _first_waiting(scene: Scene[Any], args: Data) -> list[str] | None:
    return [who.id for who in scene.combatants if turns.is_waiting(scene, who)][:1] or None


def _has_something_to_clear(scene: Scene[Any], who: Any) -> bool:
    return bool(who.effects or scene.rules.wounds(scene, who))


def group_verb(attack: Verb) -> Verb:
    """`group` takes the words of the game's own attack, so each game lists it among its verbs."""
    params = tuple(param for param in attack.params if param.name != "who")
    summary = "the acting group's whole turn: each member attacks the next target in the list"
    return Verb("group", summary, params, turns.group_turn, "g", "group turn", reviewed=True)


_CHANGE = (
    subject(),
    Param("amount", "amount", hint="a number, or dice such as 2d6+1", required=True),
    Param("pool", "option", "word", options=_pools, suggest=always("hp"), when=lambda s, _: len(s.rules.pools) > 1),
)
_ROUNDS = number("rounds", "turns of its victim that it lasts", lowest=1)

SHARED_VERBS = (
    Verb("start", "begin round 1", (), turns.start, title="initiative"),
    Verb("next", "pass the turn, with all that is due", (), turns.next_turn, "n"),
    Verb("damage", "take points off, past armor and resistance", _CHANGE, adjustments.damage, "d"),
    Verb("heal", "give points back, up to the maximum", _CHANGE, adjustments.heal, "h"),
    Verb(
        "effect",
        "give an effect",
        (subject(), Param("effect", "option", required=True, options=_effects), _ROUNDS),
        adjustments.give_effect,
        "e",
    ),
    Verb(
        "clear",
        "remove an effect, a reminder or a wound",
        (
            subject(fallen=True, suits=_has_something_to_clear),
            Param("what", "option", required=True, options=adjustments.clearable),
        ),
        adjustments.clear,
        "x",
    ),
    Verb(
        "remind",
        "put a named reminder of your own on a card",
        (subject(), Param("text", "text", hint="shown as each of its turns opens", required=True), _ROUNDS),
        effects.add_reminder,
        "E",
    ),
    Verb(
        "add",
        "add from the bestiary or the library",
        (
            Param("count", "number", hint="how many", lowest=1, highest=limits.COMBATANTS, suggest=always(1)),
            Param("template", "option", required=True, options=_sheets),
            Param("fields", "fields", "named"),
        ),
        roster.add,
        "+",
    ),
    Verb(
        "create",
        "make a new character",
        (Param("name", "text", required=True), Param("fields", "fields", "named")),
        roster.create,
        "C",
        "new character",
    ),
    Verb("set", "edit a sheet", (subject(fallen=True), Param("fields", "fields", "named", required=True)), roster.edit),
    Verb("remove", "take combatants out of the fight", (subject(fallen=True),), roster.remove, "-"),
    Verb("rule", "change a setting", (Param("fields", "fields", "named", required=True),), change_settings),
    Verb("delay", "the acting one waits until later in the round", (), turns.delay, "w"),
    Verb(
        "act",
        "end this turn and give a waiting combatant its own",
        (Param("who", "who", required=True, suggest=_first_waiting),),
        turns.act,
        "W",
    ),
    Verb(
        "move",
        "change the order for good",
        (
            subject(fallen=True),
            Param("where", "option", required=True, options=fixed("before", "after")),
            Param("other", "who", required=True),
        ),
        turns.move,
    ),
    Verb("end", "close the fight, and say who needs care", (), turns.end, "Z"),
    Verb(
        "roll",
        "roll any dice",
        (Param("dice", "amount", hint="such as 3d6+2", required=True),),
        adjustments.roll,
        "r",
    ),
    Verb(
        "bring",
        "copy the party or the foes from another fight",
        (
            Param("side", "option", required=True, options=fixed("party", "foes")),
            Param("fight", "text", hint="its name", required=True),
        ),
        roster.bring,
    ),
    Verb("undo", "take back the last action", (), None, "u"),
    Verb("redo", "bring back what was undone", (), None, "ctrl+r"),
    Verb("update", "accept what has changed in the library into this fight", (), None),
    Verb(
        "keep",
        "save a combatant's sheet to the library",
        (
            subject(fallen=True),
            flag("replace", "write over a sheet of the same name"),
            Param("name", "text", "named", "to save it under"),
        ),
        None,
    ),
)
