"""The commands that every game has."""

from typing import Any

from tracker import limits
from tracker.model.types import Data
from tracker.rules.arguments import Arguments
from tracker.rules.common import adjustments, arrivals, effects, roster, session_commands, turn_order, turns
from tracker.rules.common.mechanisms.verbs import CLOCK_DURATION, MECHANISM_VERBS, TIME_PASSING
from tracker.rules.common.settings import change_settings
from tracker.rules.content import Content, from_content_alone
from tracker.rules.params import always, fixed, flag, number, options_of, subject
from tracker.rules.ruleset import Option, Param, Scene, Verb
from tracker.text import listed

_POOL_TITLES = {"hp": "HP", "sta": "Stamina", "resolve": "Resolve"}


def _pools(scene: Scene[Any], args: Arguments) -> list[Option]:
    return [Option(pool, _POOL_TITLES.get(pool, pool)) for pool in scene.viewer.pools]


def _has_several_pools(scene: Scene[Any], args: Arguments) -> bool:
    return len(scene.viewer.pools) > 1


def _effects(scene: Scene[Any], args: Arguments) -> list[Option]:
    return options_of(scene.content.all(scene.viewer.effect_row).values())


@from_content_alone
def _every_sheet(content: Content) -> list[Option]:
    def glance(sheet: Data) -> str:
        hit_points = f"{sheet['hp']} HP" if "hp" in sheet else ""
        hit_dice = f"HD {sheet['hd']}" if sheet.get("hd") else ""
        return " · ".join(str(each) for each in (sheet.get("side"), sheet.get("class"), hit_dice, hit_points) if each)

    return [Option(id, sheet["name"], glance(sheet)) for id, sheet in content.sheets.items()]


def _sheets(scene: Scene[Any], args: Arguments) -> list[Option]:
    sheets, absent = scene.content.sheets, roster.absent_characters(scene)
    party = [Option("party", "party", listed((sheets[id]["name"] for id in absent), "and"))] if absent else []
    return party + _every_sheet(scene.content)


def _first_waiting(scene: Scene[Any], args: Arguments) -> list[str] | None:
    return [who.id for who in scene.combatants if turn_order.is_waiting(scene, who)][:1] or None


def _has_something_to_clear(scene: Scene[Any], who: Any) -> bool:
    return bool(who.effects or scene.rules.wounds(scene, who))


def group_verb(attack: Verb) -> Verb:
    """`group` takes the words of the game's own attack, so each game lists it among its verbs."""
    params = tuple(param for param in attack.params if param.name != "who")
    summary = "the acting group's whole turn: each member attacks the next target in the list"
    return Verb(
        "group",
        summary,
        params,
        turns.group_turn,
        "g",
        "group turn",
        reviewed=True,
        sampled=True,
        whole_group=True,
        costs=turns.group_plan,
        takes=attack.record,
        passes_turn=True,
        group="Attacks",
    )


_CHANGE = (
    subject(),
    Param("amount", "amount", hint="how many points: a number, or dice such as 2d6+1", required=True),
    Param(
        "pool",
        "option",
        "word",
        "which points change; hit points unless given",
        options=_pools,
        suggest=always("hp"),
        when=_has_several_pools,
        title="points",
    ),
)
_ROUNDS = number("rounds", "how many of its bearer's turns it lasts", lowest=1)

# The session and the screen give these verbs a way in of their own, so each has a name to be known by.
START = Verb("start", "begin round 1", (), turns.start, title="initiative", passes_turn=True, group="Turns")
NEXT = Verb("next", "pass the turn, with all that is due", (), turns.next_turn, "n", passes_turn=True, group="Turns")
ADD = Verb(
    "add",
    "add from the bestiary or the library",
    (
        Param("count", "number", hint="how many to add", lowest=1, highest=limits.COMBATANTS, suggest=always(1)),
        Param(
            "template",
            "option",
            hint="the monster or character to add",
            required=True,
            options=_sheets,
            title="monster or character",
            is_a_sheet=True,
        ),
        Param("fields", "fields", "named", "changes to its sheet", form="added sheet"),
    ),
    roster.add,
    "+",
    adds_combatants=True,
    group="Combatants",
)
SET = Verb(
    "set",
    "edit a sheet",
    (subject(fallen=True), Param("fields", "fields", "named", "the new values", required=True, form="sheet")),
    roster.edit,
    group="Combatants",
)
RULE = Verb(
    "rule",
    "change a setting",
    (Param("fields", "fields", "named", "the new values", required=True, form="settings"),),
    change_settings,
    group="Fights",
)
MOVE = Verb(
    "move",
    "change the order for good",
    (
        subject(fallen=True),
        Param(
            "where",
            "option",
            hint="which side of the other combatant it goes",
            required=True,
            options=fixed("before", "after"),
        ),
        Param("other", "who", hint="the combatant that it is put next to", required=True),
    ),
    turns.move,
    group="Turns",
)
BRING = Verb(
    session_commands.BRING,
    "copy the party or the foes from another fight",
    (
        Param("side", "option", hint="the side to copy", required=True, options=fixed("party", "foes")),
        Param("fight", "text", hint="the name of the other fight", required=True),
        *TIME_PASSING,
    ),
    arrivals.bring,
    adds_combatants=True,
    reads_another_fight=True,
    group="Combatants",
)
UNDO = Verb(session_commands.UNDO, "take back the last action", (), None, "u", group="Log")
REDO = Verb(session_commands.REDO, "bring back what was undone", (), None, "ctrl+r", group="Log")
UPDATE = Verb(
    session_commands.UPDATE, "accept what has changed in the library into this fight", (), None, "U", group="Combatants"
)
KEEP = Verb(
    session_commands.KEEP,
    "save a combatant's sheet to the library",
    (
        subject(fallen=True),
        flag("replace", "write over a sheet of the same name"),
        Param("name", "text", "named", "the name to save it under, if not its own"),
    ),
    None,
    takes=session_commands.KeepArguments,
    group="Combatants",
)

SHARED_VERBS = (
    START,
    NEXT,
    Verb("damage", "take points off, past armor and resistance", _CHANGE, adjustments.damage, "d", group="Harm"),
    Verb("heal", "give points back, up to the maximum", _CHANGE, adjustments.heal, "h", group="Harm"),
    Verb(
        "effect",
        "give an effect",
        (
            subject(),
            Param("effect", "option", hint="the effect to give", required=True, options=_effects),
            _ROUNDS,
            *CLOCK_DURATION,
        ),
        adjustments.give_effect,
        "e",
        group="Harm",
    ),
    Verb(
        "clear",
        "remove an effect, a reminder or a wound",
        (
            subject(fallen=True, suits=_has_something_to_clear),
            Param(
                "what",
                "option",
                hint="the effect, reminder or wound to remove",
                required=True,
                options=adjustments.clearable,
            ),
        ),
        adjustments.clear,
        "x",
        group="Harm",
    ),
    Verb(
        "remind",
        "put a named reminder of your own on a card",
        (
            subject(),
            Param("text", "text", hint="the reminder, shown as each of its bearer's turns opens", required=True),
            _ROUNDS,
        ),
        effects.add_reminder,
        "E",
        group="Harm",
    ),
    *MECHANISM_VERBS,
    ADD,
    Verb(
        "create",
        "make a new character",
        (
            Param("name", "text", hint="the character's name", required=True),
            Param("fields", "fields", "named", "what its sheet holds", form="new sheet"),
        ),
        roster.create,
        "C",
        "new character",
        group="Combatants",
    ),
    SET,
    Verb("remove", "take combatants out of the fight", (subject(fallen=True),), roster.remove, "-", group="Combatants"),
    RULE,
    Verb(
        "delay", "the acting one waits until later in the round", (), turns.delay, "w", passes_turn=True, group="Turns"
    ),
    Verb(
        "act",
        "end this turn and give a waiting combatant its own",
        (Param("who", "who", hint="the waiting combatant who acts now", required=True, suggest=_first_waiting),),
        turns.act,
        "W",
        passes_turn=True,
        group="Turns",
    ),
    MOVE,
    Verb("end", "close the fight, and say who needs care", (), turns.end, "Z", passes_turn=True, group="Turns"),
    Verb(
        "roll",
        "roll any dice",
        (Param("dice", "amount", hint="the dice to roll, such as 3d6+2", required=True),),
        adjustments.roll,
        "r",
        group="Rolls",
    ),
    BRING,
    UNDO,
    REDO,
    UPDATE,
    KEEP,
)
