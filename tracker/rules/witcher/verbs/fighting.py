"""Attacks, blows, spells, bombs and the other things done in a fight."""

from tracker.model.types import Data
from tracker.rules.shared_verbs import group_verb
from tracker.rules.verb import (
    Option,
    Options,
    Param,
    Verb,
    actor,
    always,
    fixed,
    flag,
    number,
    options_of,
    rows,
    subject,
    target,
)
from tracker.rules.witcher import actions, arms, attack, blows, fumbles, items, magic, mounts, vitals
from tracker.rules.witcher.defense import USUAL
from tracker.rules.witcher.fighter import Battle
from tracker.rules.witcher.rows.basics import CreatureClass
from tracker.rules.witcher.rows.consequences import EffectRule, Fumble
from tracker.rules.witcher.rows.gear import Item, Weapon
from tracker.rules.witcher.rows.injuries import Level
from tracker.rules.witcher.rows.moves import Action, Defense, Spell, Strike
from tracker.rules.witcher.verbs.params import (
    DAMAGE_TYPE,
    DC,
    DEFENSE_LUCK,
    EXTRA,
    LUCK,
    MOD,
    SITUATIONS,
    first,
    is_mounted,
    locations_of,
    weapons,
)


def _usual_weapon(scene: Battle, args: Data) -> str | None:
    who = first(scene, args) or scene.acting
    if who is None or len(args.get("who", ())) > 1:
        return None
    last = next((each for each in arms.in_hand(who) if each.id == who.habits.get("weapon")), None)
    return (last or arms.default_weapon(scene, who)).id


def _weapon(scene: Battle, args: Data) -> Weapon | None:
    who = first(scene, args) or scene.acting
    return who.weapon(args.get("weapon", "")) if who else None


def _usual_strike(scene: Battle, args: Data) -> str:
    weapon = _weapon(scene, args)
    return "full" if weapon and weapon.attacks > 1 else "plain"


def _defenses(scene: Battle, args: Data) -> list[Option]:
    physical = (each for each in scene.content.all(Defense).values() if not each.spells_only)
    return [*options_of(physical), Option(USUAL, USUAL, "each defender's last")]


def _usual_defense(scene: Battle, args: Data) -> str:
    defender, weapon = first(scene, args, "target"), _weapon(scene, args)
    last = defender.habits.get("defense", "dodge") if defender else "dodge"
    plain = args.get("strike", "plain") in ("plain", "fast", "strong", "full")
    return (
        USUAL
        if len(set(args.get("target", ()))) > 1 or not plain or (weapon and weapon.missile and last != "dodge")
        else last
    )


def _defenders_items(scene: Battle, args: Data) -> list[Option]:
    defender = first(scene, args, "target")
    return options_of(defender.weapons) if defender else []


def _has_adrenaline(scene: Battle, args: Data) -> bool:
    who = first(scene, args)
    return bool(who and who.adrenaline)


def _items(use: str) -> Options:
    return lambda scene, args: options_of(each for each in scene.content.all(Item).values() if each.use == use)


def _spells(scene: Battle, args: Data) -> list[Option]:
    who = first(scene, args)
    ordered = sorted(scene.content.all(Spell).values(), key=lambda each: not (who and each.id in who.spells))
    return [Option(each.id, each.title, f"{each.sta or 'n'} STA · {each.text}") for each in ordered]


def _spell(scene: Battle, args: Data) -> Spell | None:
    return scene.content.all(Spell).get(args.get("spell", ""))


def _is_unlisted(scene: Battle, args: Data) -> bool:
    return args.get("spell") == magic.UNLISTED


def _reaches_others(scene: Battle, args: Data) -> bool:
    spell = _spell(scene, args)
    return not spell or spell.range != "self"


def _spell_defenses(scene: Battle, args: Data) -> list[Option]:
    spell = _spell(scene, args)
    ordered = sorted(scene.content.all(Defense).values(), key=lambda each: not (spell and each.id in spell.defenses))
    return [
        *options_of(ordered),
        Option(magic.NO_DEFENSE, magic.NO_DEFENSE, "a willing target, or a spell with no defense"),
    ]


def _usual_spell_defense(scene: Battle, args: Data) -> str | None:
    spell = _spell(scene, args)
    return "dodge" if _is_unlisted(scene, args) else spell.defenses[0] if spell and spell.defenses else None


def _usual_cost(scene: Battle, args: Data) -> int | None:
    spell = _spell(scene, args)
    return (spell.sta or 1) if spell else None


def _hit_locations(scene: Battle, args: Data) -> list[Option]:
    return [*locations_of("who")(scene, args), Option("everywhere", "everywhere", "each location, as from a bomb")]


def _fumble_tables(scene: Battle, args: Data) -> list[Option]:
    return [Option(id, id) for id in dict.fromkeys(row.table for row in scene.content.all(Fumble).values())]


_DEFENSE = Param("defense", "option", "word", options=_defenses, suggest=_usual_defense)
_AIM = Param("aim", "option", "word", "unaimed, the location is rolled", options=locations_of("target", "aim"))
_CHARGE = (
    number("meters", "of the charge: a d6 for each 2")._replace(when=is_mounted),
    flag("gallop", "a charge at full speed: 5d6", when=is_mounted),
)
_COVER = number("cover", "the SP of what the target is behind", rare=True)

ATTACK = Verb(
    "attack",
    "one whole attack: the rolls, location, armor, criticals and saves",
    (
        actor(many=True),
        target(),
        Param("weapon", "option", "word", options=weapons, suggest=_usual_weapon),
        Param("strike", "option", "word", options=rows(Strike), suggest=_usual_strike),
        _AIM,
        _DEFENSE,
        *_CHARGE,
        number("adrenaline", f"dice spent on damage, {vitals.ADRENALINE_COST} STA each")._replace(when=_has_adrenaline),
        MOD,
        SITUATIONS._replace(rare=True),
        EXTRA,
        LUCK,
        DAMAGE_TYPE._replace(rare=True),
        flag("thrown", "throw a melee weapon, with Athletics", rare=True),
        flag("nonlethal", "with a weapon that allows it", rare=True),
        _COVER,
        number("attackers", "how many face the target in melee", lowest=1, rare=True),
        Param("with", "option", "named", "what the target blocks or parries with", options=_defenders_items, rare=True),
        Param("behind", "who", "named", "the target's human shield", rare=True),
        number("defense-mod", "the GM's own modifier to the defense", lowest=None, rare=True),
        DEFENSE_LUCK,
    ),
    attack.attack,
    "a",
    reviewed=True,
)

FIGHTING = (
    ATTACK,
    group_verb(ATTACK),
    Verb(
        "hit",
        "a blow that has landed, through armor and resistance",
        (
            subject(),
            Param("amount", "amount", hint="as rolled, silver dice included", required=True),
            Param("location", "option", "word", "empty, it is rolled", options=_hit_locations),
            Param("level", "option", "word", "of a critical", options=rows(Level)),
            Param(
                "metal",
                "option",
                "word",
                options=fixed("steel", "silver", "meteorite", "magic"),
                suggest=always("steel"),
            ),
            DAMAGE_TYPE,
            flag("nonlethal", "it comes off Stamina", rare=True),
            Param(
                "traits",
                "option",
                "word",
                many=True,
                options=fixed("armor-piercing", "improved-piercing", "ablating", "balanced", "crushing"),
                rare=True,
            ),
            Param("oil", "option", "named", "the class that it is made for", options=rows(CreatureClass), rare=True),
            _COVER,
            Param("by", "who", "named", "who struck it", rare=True),
        ),
        blows.hit,
        "b",
        "blow",
    ),
    Verb(
        "cast",
        "a sign or a spell; an unlisted one takes its cost, defense and dice",
        (
            actor(),
            Param("spell", "option", required=True, options=_spells),
            target(required=False)._replace(when=_reaches_others),
            number("sta", "Stamina put into it", lowest=1, highest=1000)._replace(suggest=_usual_cost),
            Param(
                "defense", "option", "word", options=_spell_defenses, suggest=_usual_spell_defense, when=_reaches_others
            ),
            Param("dice", "amount", "named", "its damage, or the HP that a ritual restores", rare=True),
            DAMAGE_TYPE._replace(when=_is_unlisted),
            Param("effect", "option", "named", options=rows(EffectRule), when=_is_unlisted),
            number("rounds", "that its effect lasts", lowest=1)._replace(when=_is_unlisted),
            Param("name", "text", "named", when=_is_unlisted),
            MOD,
            _AIM._replace(rare=True),
            EXTRA,
            LUCK,
            DEFENSE_LUCK,
        ),
        magic.cast,
        "m",
        "magic",
        reviewed=True,
    ),
    Verb(
        "throw",
        "throw a bomb at everyone named",
        (
            actor(),
            Param("bomb", "option", required=True, options=_items("bomb")),
            target(),
            SITUATIONS,
            DC,
            MOD,
            EXTRA,
            LUCK,
        ),
        items.throw,
        "B",
        "bomb",
        reviewed=True,
    ),
    Verb(
        "blast",
        "a bomb or a trap goes off, with no throw",
        (subject(), Param("bomb", "option", required=True, options=_items("bomb"))),
        items.blast,
    ),
    Verb(
        "do",
        "run, actively dodge, aim, recover, stand, ready a weapon or draw fast",
        (
            actor(many=True),
            Param("action", "option", required=True, options=rows(Action)),
            Param(
                "footing",
                "option",
                "word",
                many=True,
                options=fixed("ice", "snow"),
                when=lambda _, args: args.get("action") == "run",
            ),
        ),
        actions.do,
        "o",
        "other action",
    ),
    Verb("ambush", "Stealth against Awareness", (actor(many=True), target(), MOD, LUCK), actions.ambush, reviewed=True),
    Verb(
        "drink",
        "drink a potion",
        (subject(), Param("potion", "option", required=True, options=_items("potion"))),
        items.drink,
    ),
    Verb(
        "oil",
        "oil a blade against one class",
        (
            subject(many=False),
            Param("against", "option", required=True, options=rows(CreatureClass)),
            Param("weapon", "option", "word", options=weapons),
        ),
        items.oil,
    ),
    Verb(
        "adrenaline",
        "spend adrenaline dice on temporary HP",
        (subject(many=False), Param("dice", "number", lowest=1, highest=100, suggest=always(1))),
        items.adrenaline_to_hp,
    ),
    Verb(
        "fumble",
        "apply a row of a fumble table",
        (subject(), Param("table", "option", required=True, options=_fumble_tables), Param("row", "number", lowest=1)),
        fumbles.apply_fumble,
    ),
    Verb(
        "mount",
        "get on a mount or a vehicle",
        (subject(), Param("mount", "who", required=True), flag("bareback", "no saddle: Control -2")),
        mounts.mount,
    ),
    Verb("dismount", "get off", (subject(),), mounts.dismount),
    Verb(
        "control",
        "a Control check for a maneuver",
        (
            actor(),
            Param("maneuver", "option", "word", options=fixed(*mounts.MANEUVERS), suggest=always("swerve")),
            DC,
            MOD,
            LUCK,
        ),
        mounts.control,
        reviewed=True,
    ),
    Verb(
        "ram",
        "ram with a mount or a vehicle",
        (actor(), target(), *_CHARGE, _DEFENSE, MOD, SITUATIONS._replace(rare=True), LUCK),
        attack.ram,
        reviewed=True,
    ),
)
