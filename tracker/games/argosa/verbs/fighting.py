"""Attacks, blows, trauma, checks and the other things done in a fight."""

from tracker.games.argosa.actions import escapes, initiative, morale, moves, reactions
from tracker.games.argosa.attack import action, plan, trauma
from tracker.games.argosa.harm import landing, vitals
from tracker.games.argosa.rows.basics import ATTRIBUTES, DAMAGE_TYPES, Skill
from tracker.games.argosa.rows.gear import Situation, Weapon
from tracker.games.argosa.rows.trauma import tables
from tracker.games.argosa.rows.wording import weapon_text
from tracker.games.argosa.sheet import gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.model.types import Data
from tracker.rules.common.verbs import group_verb
from tracker.rules.params import actor, fixed, flag, number, options_of, rows, subject, target
from tracker.rules.ruleset import Option, Param, Verb


def _first(scene: ArgosaScene, args: Data) -> Fighter | None:
    return next(filter(None, map(scene.find, args.get("who", ()))), None) or scene.acting


def _weapons(scene: ArgosaScene, args: Data) -> list[Option]:
    holders = scene.many(args.get("who", ())) or filter(None, [scene.acting])
    held = [*(each for who in holders for each in who.weapons), scene.content.row(Weapon, "unarmed")]
    return list({each.id: Option(each.id, each.title, weapon_text(each)) for each in held}.values())


def _usual_weapon(scene: ArgosaScene, args: Data) -> str | None:
    who = _first(scene, args)
    return gear.in_hand(scene, who).id if who and len(args.get("who", ())) < 2 else None


def _weapon(scene: ArgosaScene, args: Data) -> Weapon:
    who = _first(scene, args)
    return plan.chosen_weapon(scene, who, args) if who else scene.content.row(Weapon, "unarmed")


def _has_several(scene: ArgosaScene, args: Data) -> bool:
    who = _first(scene, args)
    whole = {"weapon": _weapon(scene, args).id, "attacks": "full"}
    return who is not None and len(plan.routine(scene, who, whole)) > 1


def _usual_attacks(scene: ArgosaScene, args: Data) -> str | None:
    return "full" if _has_several(scene, args) else None


def _tables(scene: ArgosaScene, args: Data) -> list[Option]:
    return [Option(each.id, each.title, each.text, each.aliases) for each in tables(scene.content).values()]


def _checks(scene: ArgosaScene, args: Data) -> list[Option]:
    scores = (Option(id, id) for id in (*ATTRIBUTES, "init", "luck"))
    return [*scores, *options_of(scene.content.all(Skill).values())]


def _is_likely_to_save(scene: ArgosaScene, who: Fighter) -> bool:
    """Once the fighting is done, the Death saves come first."""
    fighting = scene.head.running and any(each.side != "party" and each.state == "up" for each in scene.combatants)
    if fighting or not any(vitals.awaits_death_save(scene, each) for each in scene.combatants):
        return not who.gone
    return vitals.awaits_death_save(scene, who)


def _usual_save(scene: ArgosaScene, args: Data) -> str:
    who = _first(scene, args)
    return "death" if who and vitals.awaits_death_save(scene, who) else "luck"


_ATTRIBUTES = fixed(*ATTRIBUTES)
_MOD = number("mod", "the GM's own modifier", lowest=-100, highest=100, rare=True)
_EDGE = (flag("adv", "two dice, the better", rare=True), flag("disadv", "two dice, the worse", rare=True))
_KNOCKOUT = flag("knockout", "at 0 hp the target lives; -2 to hit unless unarmed", rare=True)
_BY = Param("by", "who", "named", "who dealt it", rare=True)
_CONTESTED = (
    Param("attribute", "option", "word", "Str unless given", options=_ATTRIBUTES, rare=True),
    Param("against", "option", "named", "the rival's attribute, if another", options=_ATTRIBUTES, rare=True),
)

ATTACK = Verb(
    "attack",
    "one action's attacks, from the roll to the trauma",
    (
        actor(many=True),
        target(),
        Param("weapon", "option", "word", options=_weapons, suggest=_usual_weapon),
        Param(
            "attacks",
            "option",
            "word",
            options=fixed(full="every attack of the action", once="just one"),
            suggest=_usual_attacks,
            when=_has_several,
        ),
        flag("adv", "two dice, the higher"),
        flag("disadv", "two dice, the lower"),
        flag("two-handed", "+1 damage", when=lambda scene, args: _weapon(scene, args).hands == "either"),
        flag(
            "instead", "on a Nat 19, the weapon's alternative to trauma", True, lambda s, a: bool(_weapon(s, a).instead)
        ),
        flag("thrown", "throw it", when=lambda s, a: _weapon(s, a).thrown and not _weapon(s, a).ranged),
        flag("melee", "keep it in hand", when=lambda s, a: _weapon(s, a).thrown and _weapon(s, a).ranged),
        Param("situations", "option", "word", "charge, cover, numbers…", many=True, options=rows(Situation)),
        _KNOCKOUT,
        _MOD,
        number("miss", "a miss chance in percent, as in the dark", highest=100, rare=True),
    ),
    reactions.provoking(action.run),
    "a",
    reviewed=True,
)

FIGHTING = (
    ATTACK,
    group_verb(ATTACK),
    Verb(
        "hit",
        "a blow that has landed, with the checks that it sets off",
        (
            subject(),
            Param("amount", "amount", hint="a number, or dice such as 2d6+1", required=True),
            Param("type", "option", "word", options=fixed(*DAMAGE_TYPES), rare=True),
            _KNOCKOUT,
            _BY,
        ),
        reactions.provoking(landing.hit),
        "b",
        "blow",
    ),
    Verb(
        "trauma",
        "apply a row of a trauma table, with its save and sub-rolls",
        (
            subject(),
            Param("table", "option", required=True, options=_tables),
            Param("row", "number", hint="empty: rolled", lowest=1),
            Param("die", "amount", "named", "the dice for the row, such as 1d8+4", rare=True),
            _BY,
            Param("damage-dice", "amount", "named", "the weapon's damage, for a row that repeats it", rare=True),
            number("hours", "how long the drug itself lasts", highest=240, rare=True),
        ),
        trauma.run,
    ),
    Verb(
        "save",
        "a Luck save, or the Death save of a PC at 0 hp",
        (
            subject(suits=_is_likely_to_save),
            Param("save", "option", required=True, options=fixed("luck", "death"), suggest=_usual_save),
            Param("attribute", "option", "word", options=_ATTRIBUTES, when=lambda _, args: args.get("save") != "death"),
            *_EDGE,
            _MOD,
        ),
        moves.save,
        "s",
    ),
    Verb(
        "check",
        "roll under an attribute; with several, a group check",
        (
            subject(),
            Param("skill", "option", hint="an attribute or a skill", required=True, options=_checks),
            Param("about", "option", "word", "a skill, or what it is for", many=True, options=rows(Skill), rare=True),
            flag("skilled", "+1 for a skill that the sheet lacks", rare=True),
            flag("ability", "it activates a class ability, so a Reroll is allowed", rare=True),
            *_EDGE,
            _MOD,
            number("dc", "a score to roll under in place of its own", rare=True),
        ),
        moves.check,
        "R",
    ),
    Verb("contest", "both check; the larger margin wins", (actor(), target(many=False), *_CONTESTED), moves.contest),
    Verb(
        "exploit",
        "after a damaging hit: a Minor Exploit's contest, or a Major one's Luck roll",
        (
            actor(),
            target(many=False),
            Param("exploit", "option", required=True, options=fixed(*moves.MINOR_EXPLOITS, "major")),
            *_CONTESTED,
        ),
        moves.exploit,
    ),
    Verb(
        "shake",
        "try the check that ends a condition or a wound",
        (
            subject(suits=escapes.has_something_to_shake),
            Param("effect", "option", required=True, options=escapes.shakeable),
            Param("by", "who", "named", "an ally who tries in its place, or the foe who resists", rare=True),
        ),
        escapes.shake,
        "X",
    ),
    Verb(
        "do",
        "dodge, stand, reload or pick up a weapon",
        (
            actor(many=True),
            Param("action", "option", required=True, options=fixed(**{id: d[1] for id, d in moves.DEEDS.items()})),
        ),
        moves.do,
        "o",
        "other action",
    ),
    Verb("fall", "a fall of up to Close range: 3d6, and Blunt trauma unless it saves", (subject(),), moves.fall),
    Verb("terrify", "those of 2 HD or less pass a Will check, or flee", (subject(),), moves.terrify),
    Verb(
        "surprise",
        "before the start: give a side a free round",
        (Param("side", "option", hint="the ambushers", required=True, options=fixed("party", "foes")),),
        initiative.surprise,
    ),
    Verb(
        "morale",
        "a Will check for each kind of monster; those who fail flee",
        (
            subject(suits=morale.can_break)._replace(suggest=morale.due),
            Param("leader", "who", "named", "adds their Cha modifier", rare=True),
            flag("surrender", "they give up in place of fleeing", rare=True),
            _MOD,
        ),
        morale.run,
        "m",
    ),
    Verb(
        "rally",
        "an action and a Cha (Leadership) check bring back one who fled",
        (actor(), Param("ally", "who", hint="whom", required=True, many=True, fallen=True)),
        morale.rally,
    ),
    Verb("retreat", "the party's group Luck check to get away", (_MOD,), morale.retreat),
)
