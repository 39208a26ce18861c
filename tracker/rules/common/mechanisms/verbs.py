"""The commands of the shared mechanisms."""

from typing import Any

from tracker import limits
from tracker.model.combatant import Combatant
from tracker.rules.arguments import Who
from tracker.rules.common.mechanisms import (
    abilities,
    casting_commands,
    castings,
    clock,
    departures,
    own_effects,
    stock,
    typed_stock,
    uses,
    views,
)
from tracker.rules.common.mechanisms.abilities import UseArguments
from tracker.rules.common.mechanisms.own_effects import ModifyArguments
from tracker.rules.params import actor, number, subject, target
from tracker.rules.ruleset import Option, Param, Scene, Verb

# Every game's lines may give these answers.
MECHANISM_ROLLS = {
    "tend": "yes or no: try to end bleeding and the like before time passes",
    "react": "yes or no: use a trigger that is optional",
}

_MOST_HOURS = limits.DAYS * 24

TIME_PASSING = (
    number("minutes", "the minutes that pass", highest=_MOST_HOURS * 60),
    number("hours", "the hours that pass", highest=_MOST_HOURS),
    number("days", "the days that pass", highest=limits.DAYS),
)
CLOCK_DURATION = (
    number("minutes", "how many minutes it lasts", lowest=1),
    number("hours", "how many hours it lasts", lowest=1, highest=_MOST_HOURS, rare=True),
)


def _attack_once_there_is_a_number(scene: Scene[Any], args: ModifyArguments) -> str | None:
    return None if args.by is None else "attack"


def _keeps_something_up(scene: Scene[Any], who: Combatant) -> bool:
    return bool(who.castings)


def _is_inside_an_area(scene: Scene[Any], who: Combatant) -> bool:
    return any(casting.area and who.id in casting.under for _, casting in castings.in_play(scene))


def _latest_area(scene: Scene[Any], args: Who) -> str | None:
    return next((casting.id for _, casting in reversed(castings.in_play(scene)) if casting.area), None)


def _area_around(scene: Scene[Any], args: Who) -> str | None:
    areas = (casting for _, casting in castings.in_play(scene) if casting.area)
    return next((casting.id for casting in areas if set(args.who) & set(casting.under)), None)


def _first_usable(scene: Scene[Any], args: Who) -> str | None:
    who = scene.one(args.who)
    held = uses.abilities_of(scene, who) if who else []
    rows = [each.row for each in held if each.row.id != each.row.pool]
    with_results = [row for row in rows if row.results or row.lasting]
    return next((row.id for row in with_results or [row for row in rows if row.uses]), None)


def _only_holder(scene: Scene[Any], args: UseArguments) -> list[str] | None:
    """While it is nobody's turn, naming an ability that only one combatant has names its user too."""
    if scene.acting or not args.ability:
        return None
    present = (who for who in scene.combatants if not who.gone)
    holders = [who.id for who in present if any(each.row.id == args.ability for each in uses.abilities_of(scene, who))]
    return holders if len(holders) == 1 else None


def _likely_ally(scene: Scene[Any], args: UseArguments) -> list[str] | None:
    """For an ability that helps: the ally whose turn it is, or else the one who is worst off."""
    who, row = scene.one(args.who), scene.content.all(scene.viewer.ability_row).get(args.ability)
    if who is None or row is None or not row.for_allies:
        return None
    allies = [each for each in scene.combatants if each.side == who.side and not each.gone and each.id != who.id]
    return [min(allies, key=lambda each: (each.id != scene.head.acting, each.hp / each.max_hp), default=who).id]


def _takes_a_target(scene: Scene[Any], args: UseArguments) -> bool:
    row = scene.content.all(scene.viewer.ability_row).get(args.ability)
    return row is None or row.needs_target or bool(row.lasting and row.lasting.area)


def _countable_items(scene: Scene[Any], args: Who) -> list[Option]:
    """What the first of them counts already comes before all else that the game's rules use up."""
    who = scene.one(args.who) or scene.viewer.blank()
    carried = uses.carried(scene, who)
    others = [id for id in scene.rules.mechanisms.stock_names(scene, who) if stock.name_in(carried, id) not in carried]
    hints = {id: f"{who.name} has {count}" for id, count in carried.items()}
    return [Option(id, views.stock_title(scene, id), hints.get(id, "")) for id in (*carried, *others)]


_AREA = Param("spell", "option", hint="the spell whose area it is", required=True, options=casting_commands.areas)

WAIT = Verb(
    "wait",
    "let time pass for all: timed effects run their course",
    TIME_PASSING,
    clock.wait,
    "P",
    "pass time",
    group="Turns",
)

MECHANISM_VERBS = (
    Verb(
        "modify",
        "give an effect of your own, such as +2 to attack for 3 rounds",
        (
            subject(),
            Param(
                "what",
                "option",
                "named",
                "the number that it changes",
                options=own_effects.targets,
                suggest=_attack_once_there_is_a_number,
                title="changes",
            ),
            number("by", "how much that number changes, such as +2", lowest=None),
            number("rounds", "how many of its bearer's turns it lasts", lowest=1),
            *CLOCK_DURATION,
            Param("name", "text", hint="what the card calls it"),
            Param("tick", "amount", "named", "the damage that it deals as each turn opens", rare=True),
            number("temp-hp", "the temporary HP that it gives", lowest=1, rare=True, title="temporary HP"),
            Param(
                "changes",
                "text",
                "named",
                "any changes, such as ref=-1 max-hp=+5",
                rare=True,
                gathers=True,
                title="more",
            ),
            Param("until", "who", "named", "it ends as this combatant's next turn opens", rare=True),
            Param("through", "who", "named", "it ends as this combatant's next turn closes", rare=True),
        ),
        own_effects.modify,
        "y",
        group="Harm",
    ),
    Verb(
        "stock",
        "count arrows, potions or anything else",
        (
            subject(fallen=True),
            Param(
                "items",
                "text",
                hint="arrow 20 sets a count, arrow +5 changes it, arrow none ends it",
                required=True,
                options=_countable_items,
            ),
        ),
        typed_stock.change_stock,
        "i",
        group="Combatants",
    ),
    WAIT,
    Verb("flee", "leave the fight by running away", (subject(),), departures.flee, "V"),
    Verb("surrender", "leave the fight by giving up", (subject(),), departures.surrender, "Y"),
    Verb(
        "use",
        "use an ability: its cost, its roll and its results",
        (
            actor()._replace(suggest=_only_holder),
            Param(
                "ability",
                "option",
                hint="the ability to use",
                required=True,
                options=abilities.options,
                suggest=_first_usable,
            ),
            target(required=False)._replace(when=_takes_a_target, suggest=_likely_ally),
            number("mod", "your modifier on its roll", lowest=None, rare=True, title="modifier"),
        ),
        abilities.use,
        "A",
        "ability",
        reviewed=True,
        sampled=True,
        adds_combatants=True,
    ),
    Verb(
        "drop",
        "end a casting that is kept up, and all that it gave",
        (
            subject(suits=_keeps_something_up),
            Param(
                "spell", "option", hint="the casting to end; all of them unless given", options=casting_commands.kept_up
            ),
        ),
        casting_commands.drop,
        "O",
    ),
    Verb(
        "enter",
        "go into a lasting area",
        (subject(), _AREA._replace(suggest=_latest_area)),
        casting_commands.enter,
        "[",
    ),
    Verb(
        "leave",
        "go out of a lasting area",
        (subject(suits=_is_inside_an_area), _AREA._replace(suggest=_area_around)),
        casting_commands.leave,
        "]",
    ),
)
