"""Attacks, blows and the other things done in a fight."""

from tracker.games.witcher.actions import items, moves
from tracker.games.witcher.actions.moves import DoArguments
from tracker.games.witcher.attack import action
from tracker.games.witcher.attack.guards import USUAL, against_blows, usual_defense
from tracker.games.witcher.attack.plan import AttackArguments
from tracker.games.witcher.harm import fumbles, landing, vitals, weapons
from tracker.games.witcher.harm.flight import HIGHEST_FALL
from tracker.games.witcher.rows.basics import CreatureClass
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.fumbles import Fumble
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.injuries import Level
from tracker.games.witcher.rows.moves import OtherAction, Strike
from tracker.games.witcher.sheet import talents
from tracker.games.witcher.sheet.fighter import WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.verbs.params import (
    DAMAGE_TYPE,
    DEFENSE_LUCK,
    LUCK,
    MOD,
    SITUATIONS,
    as_second_action,
    extra_action,
    first,
    is_mounted,
    is_person,
    location_options,
    weapon_options,
)
from tracker.games.witcher.verbs.shooting import AMMO, SHOT_DISTANCE
from tracker.games.witcher.verbs.weapon_choice import usual_strike, usual_weapon
from tracker.rules.arguments import Arguments, Who, WhoAndTarget
from tracker.rules.common.verbs import group_verb
from tracker.rules.params import actor, always, fixed, flag, number, options_of, party_member, rows, subject, target
from tracker.rules.ruleset import Option, Param, Verb
from tracker.text import spaced


def _weapon(scene: WitcherScene, args: AttackArguments) -> Weapon | None:
    who = first(scene, args.who) or scene.acting
    return (who.weapon(args.weapon) or weapons.default_weapon(scene, who)) if who else None


def _usual_strike(scene: WitcherScene, args: AttackArguments) -> str:
    return usual_strike(_weapon(scene, args))


def _strikes(scene: WitcherScene, args: Who) -> list[Option]:
    """A strike that needs a talent is offered only to one who has it."""
    who = first(scene, args.who) or scene.acting
    strikes = scene.content.all(Strike).values()
    return options_of(each for each in strikes if who is None or talents.has(scene, who, each.talent))


def _defenses(scene: WitcherScene, args: WhoAndTarget) -> list[Option]:
    """A weapon may name a defense that meets no other blow, such as Resist Magic."""
    physical = against_blows(scene, [who for who in map(scene.find, args.target) if who])
    attacker = first(scene, args.who) or scene.acting
    named = {id for weapon in attacker.weapons for id in weapon.defenses} if attacker else set()
    unusual = [row for row in scene.content.all(Defense).values() if row.spells_only and row.id in named]
    return [
        *options_of([*physical, *unusual]),
        Option(USUAL, "usual defense", "each defender's last; at its roll you can type another"),
    ]


def _usual_defense(scene: WitcherScene, args: AttackArguments) -> str:
    """The defender's last defense, unless it might not serve against this attack."""
    defender, weapon = first(scene, args.target), _weapon(scene, args)
    last = usual_defense(defender) if defender else "dodge"
    has_several_targets = len(set(args.target)) > 1
    is_special_strike = args.strike not in ("", "plain", "fast", "strong", "full")
    is_missile = bool(weapon and weapon.missile)
    needs_talent = any(each.id == last and each.talent for each in scene.content.all(Defense).values())
    is_ruled_out = bool(weapon and weapon.defenses and last not in weapon.defenses)
    if has_several_targets or is_special_strike or needs_talent or is_ruled_out or (is_missile and last != "dodge"):
        return USUAL
    return last


def _attack_as_extra(scene: WitcherScene, args: AttackArguments) -> bool | None:
    """A charge takes the whole turn, and a quick strike takes no action."""
    who = first(scene, args.who)
    strikes = scene.content.all(Strike).values()
    is_charge = any(
        each.whole_turn and (each.id == args.strike or each.monsters_use == args.weapon) for each in strikes
    )
    if who is None or is_charge or "free-attack" in Profile(scene, who).flags:
        return None
    return as_second_action(scene, args.who)


def _other_action_as_extra(scene: WitcherScene, args: DoArguments) -> bool | None:
    row = scene.content.all(OtherAction).get(args.action)
    return as_second_action(scene, args.who) if row and not row.whole_turn and not row.is_free else None


def _defenders_items(scene: WitcherScene, args: AttackArguments) -> list[Option]:
    defender = first(scene, args.target)
    return options_of(defender.weapons) if defender else []


def _has_adrenaline(scene: WitcherScene, args: AttackArguments) -> bool:
    who = first(scene, args.who)
    return bool(who and who.adrenaline)


def _hit_locations(scene: WitcherScene, args: Who) -> list[Option]:
    return [
        *location_options(scene, first(scene, args.who), is_aimed=False),
        Option("everywhere", "everywhere", "each location, as from a bomb"),
    ]


def _aims(scene: WitcherScene, args: WhoAndTarget) -> list[Option]:
    return location_options(scene, first(scene, args.target), is_aimed=True)


def _is_running(scene: WitcherScene, args: DoArguments) -> bool:
    return args.action == "run"


def _is_flying(scene: WitcherScene, args: DoArguments) -> bool:
    return args.action == "fly"


def _fumble_tables(scene: WitcherScene, args: Arguments) -> list[Option]:
    return [Option(id, spaced(id)) for id in dict.fromkeys(row.table for row in scene.content.all(Fumble).values())]


DEFENSE = Param("defense", "option", "word", "how the target defends", options=_defenses, suggest=_usual_defense)
AIM = Param("aim", "option", "word", "the location aimed at; without one, it is rolled", options=_aims, if_empty="none")
CHARGE = (
    number("meters", "the length of a mounted charge, which adds 1d6 for every 2 meters")._replace(
        when=is_mounted, aliases=("of the charge",)
    ),
    flag("gallop", "a mounted charge at full speed, which adds 5d6", when=is_mounted),
)
_COVER = number("cover", "the stopping power of what the target is behind", rare=True)

ATTACK = Verb(
    "attack",
    "one whole attack: the rolls, location, armor, criticals and saves",
    (
        actor(many=True),
        target(),
        Param(
            "weapon",
            "option",
            "word",
            "one of the attacker's weapons, or a punch or a kick",
            options=weapon_options,
            suggest=usual_weapon,
            keeps_pick=True,
            if_empty="each one's own",
        ),
        Param("strike", "option", "word", "the kind of attack", options=_strikes, suggest=_usual_strike),
        AIM,
        DEFENSE,
        SHOT_DISTANCE,
        AMMO,
        *CHARGE,
        number("adrenaline", f"adrenaline dice spent on damage, at {vitals.ADRENALINE_COST} STA each")._replace(
            when=_has_adrenaline, spent=True
        ),
        MOD,
        SITUATIONS._replace(rare=True),
        extra_action(_attack_as_extra),
        LUCK,
        DAMAGE_TYPE._replace(rare=True),
        flag("thrown", "throw a melee weapon, with Athletics", rare=True),
        flag("melee", "swing a throwing weapon", rare=True),
        flag("nonlethal", "deal non-lethal damage, with a weapon that allows it", rare=True),
        _COVER,
        number("attackers", "how many face the target in melee, if it is outnumbered", lowest=1, rare=True)._replace(
            aliases=("outnumbered",)
        ),
        Param(
            "with",
            "option",
            "named",
            "what the target blocks or parries with",
            options=_defenders_items,
            rare=True,
            title="defends with",
        ),
        Param("behind", "who", "named", "the target's human shield", rare=True),
        number("defense-mod", "the GM's own modifier to the defense", lowest=None, rare=True, title="defense modifier"),
        DEFENSE_LUCK,
    ),
    action.attack,
    "a",
    reviewed=True,
    group="Attacks",
)

FIGHTING = (
    ATTACK,
    group_verb(ATTACK),
    Verb(
        "hit",
        "a blow that has landed, through armor and resistance",
        (
            subject(),
            Param("amount", "amount", hint="the damage as rolled, silver dice included", required=True),
            Param(
                "location",
                "option",
                "word",
                "where the blow lands; if empty, it is rolled",
                options=_hit_locations,
                if_empty="rolled",
            ),
            Param(
                "level",
                "option",
                "word",
                "the level of the critical, if the blow is one",
                options=rows(Level),
                title="critical",
            ),
            Param(
                "metal",
                "option",
                "word",
                "what the blow is dealt with",
                options=fixed("steel", "silver", "meteorite", "magic"),
                suggest=always("steel"),
            ),
            DAMAGE_TYPE,
            flag("nonlethal", "the damage comes off Stamina", rare=True),
            Param(
                "traits",
                "option",
                "word",
                "the traits of the weapon",
                many=True,
                options=fixed("armor-piercing", "improved-piercing", "ablating", "balanced", "crushing"),
                rare=True,
            ),
            Param(
                "oil",
                "option",
                "named",
                "the class of creature that the blade is oiled against",
                options=rows(CreatureClass),
                rare=True,
            ),
            _COVER,
            Param("by", "who", "named", "who struck the blow", rare=True),
        ),
        landing.hit,
        "b",
        "blow",
        group="Attacks",
    ),
    Verb(
        "do",
        "run, actively dodge, aim, recover, stand, ready a weapon, draw fast or fly",
        (
            actor(many=True),
            Param("action", "option", hint="what the combatant does", required=True, options=rows(OtherAction)),
            Param(
                "footing",
                "option",
                "word",
                "slippery ground, on which a runner may fall",
                many=True,
                options=fixed("ice", "snow"),
                when=_is_running,
            ),
            number("height", "how many meters up it flies", highest=HIGHEST_FALL)._replace(when=_is_flying),
            extra_action(_other_action_as_extra),
        ),
        moves.do,
        "o",
        "other action",
    ),
    Verb(
        "ambush",
        "roll the ambushers' Stealth against their targets' Awareness",
        (actor(many=True, suits=is_person), target(), MOD, LUCK),
        moves.ambush,
        reviewed=True,
        group="Turns",
    ),
    Verb(
        "adrenaline",
        "spend adrenaline dice on temporary HP",
        (
            party_member(many=False),
            Param("dice", "number", hint="how many adrenaline dice to spend", lowest=1, highest=100, suggest=always(1)),
        ),
        items.adrenaline_to_hp,
    ),
    Verb(
        "fumble",
        "apply a row of a fumble table",
        (
            subject(),
            Param("table", "option", hint="the fumble table", required=True, options=_fumble_tables),
            Param("row", "number", hint="the number on the table; if empty, it is rolled", lowest=1, if_empty="rolled"),
        ),
        fumbles.apply_fumble,
        group="Harm",
    ),
)
