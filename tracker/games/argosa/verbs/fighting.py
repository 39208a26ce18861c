"""The verbs for blows, trauma, checks and the other things that are done in a fight."""

from tracker.games.argosa.actions import called_checks, escapes, initiative, morale, moves, reactions
from tracker.games.argosa.actions.called_checks import SaveArguments
from tracker.games.argosa.attack import trauma
from tracker.games.argosa.harm import vitals
from tracker.games.argosa.rows.basics import ATTRIBUTES, DAMAGE_TYPES, THREATS, Skill
from tracker.games.argosa.rows.trauma import tables
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.verbs.attacking import ATTACK, COUNTS_AS, KNOCKOUT, MOD, first_named
from tracker.games.argosa.verbs.rescuing import RESCUE
from tracker.rules.arguments import Arguments, Who
from tracker.rules.common.verbs import group_verb
from tracker.rules.params import actor, fixed, flag, number, options_of, rows, subject, target
from tracker.rules.ruleset import Option, Param, Verb


def _table_options(scene: ArgosaScene, args: Arguments) -> list[Option]:
    return [Option(table.id, table.title, table.text, table.aliases) for table in tables(scene.content).values()]


def _check_options(scene: ArgosaScene, args: Arguments) -> list[Option]:
    scores = [Option(id, id) for id in called_checks.SCORES]
    return scores + options_of(scene.content.all(Skill).values())


def _is_likely_to_save(scene: ArgosaScene, who: Fighter) -> bool:
    """Once the fighting is done, the Death saves come first."""
    fighting = scene.head.running and any(each.side != "party" and each.state == "up" for each in scene.combatants)
    if fighting or not any(vitals.awaits_death_save(scene, each) for each in scene.combatants):
        return not who.gone
    return vitals.awaits_death_save(scene, who)


def _usual_save(scene: ArgosaScene, args: SaveArguments) -> str:
    who = first_named(scene, args)
    return "death" if who and vitals.awaits_death_save(scene, who) else "luck"


def _first_fled_ally(scene: ArgosaScene, args: Who) -> list[str] | None:
    who = first_named(scene, args)
    return [each.id for each in scene.combatants if who and each.side == who.side and each.state == "fled"][:1] or None


def _is_luck_save(scene: ArgosaScene, args: SaveArguments) -> bool:
    return args.save != "death"


_ATTRIBUTE_OPTIONS = fixed(*ATTRIBUTES)
_EDGE = (
    flag("adv", "advantage: roll two dice, and keep the better", rare=True, title="advantage"),
    flag("disadv", "disadvantage: roll two dice, and keep the worse", rare=True, title="disadvantage"),
)
_ACTION_OPTIONS = fixed(**{id: action.hint for id, action in moves.LESSER_ACTIONS.items()})
_BY = Param("by", "who", "named", "who dealt the harm", rare=True)
_ATTRIBUTE = Param(
    "attribute", "option", "word", "the attribute to check; Str unless given", options=_ATTRIBUTE_OPTIONS, rare=True
)
_AGAINST = Param(
    "against",
    "option",
    "named",
    "the attribute that the target checks, if it is another",
    options=_ATTRIBUTE_OPTIONS,
    rare=True,
)


FIGHTING = (
    ATTACK,
    group_verb(ATTACK),
    Verb(
        "hit",
        "a blow that has landed, with the checks that it sets off",
        (
            subject(),
            Param("amount", "amount", hint="the damage: a number, or dice such as 2d6+1", required=True),
            Param(
                "type",
                "option",
                "word",
                "the type of damage",
                options=fixed(*DAMAGE_TYPES),
                rare=True,
                title="damage type",
            ),
            KNOCKOUT,
            COUNTS_AS,
            _BY,
        ),
        reactions.hit,
        key="b",
        title="blow",
        group="Attacks",
    ),
    Verb(
        "trauma",
        "apply a row of a trauma table, with its save and sub-rolls",
        (
            subject(),
            Param("table", "option", hint="the trauma table", required=True, options=_table_options),
            Param("row", "number", hint="the number on the table; if empty, it is rolled", lowest=1, if_empty="rolled"),
            Param("die", "amount", "named", "the dice for the row, such as 1d8+4", rare=True),
            _BY,
            Param("damage-dice", "amount", "named", "the weapon's damage, for a row that repeats it", rare=True),
            number("hours", "how many hours a toxin's drug lasts", highest=240, rare=True),
        ),
        trauma.inflict,
        group="Harm",
    ),
    Verb(
        "save",
        "a Luck save, or the Death save of a PC at 0 hp",
        (
            subject(suits=_is_likely_to_save),
            Param(
                "save",
                "option",
                hint="the save to make",
                required=True,
                options=fixed("luck", "death"),
                suggest=_usual_save,
            ),
            Param(
                "attribute",
                "option",
                "word",
                "the attribute whose modifier is added to a Luck save",
                options=_ATTRIBUTE_OPTIONS,
                when=_is_luck_save,
            ),
            Param(
                "against",
                "option",
                "named",
                "what it is against, for those who resist that",
                options=fixed(*THREATS),
                when=_is_luck_save,
                rare=True,
            ),
            *_EDGE,
            MOD,
        ),
        called_checks.save,
        key="s",
        group="Rolls",
    ),
    Verb(
        "check",
        "roll under an attribute; with several, a group check",
        (
            subject(),
            Param("skill", "option", hint="an attribute or a skill", required=True, options=_check_options),
            Param(
                "about",
                "option",
                "word",
                "a skill that helps, or what the check is for",
                many=True,
                options=rows(Skill),
                rare=True,
            ),
            flag("skilled", "give +1 for a skill that the sheet does not list", rare=True),
            flag("ability", "the check activates a class ability, so a Reroll is allowed", rare=True),
            *_EDGE,
            MOD,
            number("dc", "a score to roll under in place of its own", rare=True, title="score"),
        ),
        called_checks.check,
        key="R",
        group="Rolls",
    ),
    Verb(
        "contest",
        "two combatants check, and the larger margin wins",
        (actor(), target(many=False), _ATTRIBUTE, _AGAINST),
        called_checks.contest,
        group="Rolls",
    ),
    Verb(
        "exploit",
        "after a damaging hit: a Minor Exploit's contest, or a Major one's Luck roll",
        (
            actor(),
            target(many=False),
            Param(
                "exploit",
                "option",
                hint="one of the Minor Exploits, or a Major one",
                required=True,
                options=fixed(
                    *moves.MINOR_EXPLOITS, random="an NPC's d6", major="a PC's Luck roll, and you rule what it does"
                ),
            ),
            _ATTRIBUTE._replace(hint="the attribute to check; unless given, Str, or Dex to disarm or blind"),
            _AGAINST,
        ),
        moves.exploit,
        group="Attacks",
    ),
    RESCUE,
    Verb(
        "shake",
        "try the check that ends a condition or a wound",
        (
            subject(suits=escapes.has_something_to_shake),
            Param(
                "effect", "option", hint="the condition or wound to end", required=True, options=escapes.shake_options
            ),
            Param("by", "who", "named", "an ally who tries in its place, or the foe who resists", rare=True),
        ),
        escapes.shake,
        key="X",
        group="Harm",
    ),
    Verb(
        "do",
        "dodge, stand, reload, pick up a weapon or restock",
        (
            actor(many=True),
            Param("action", "option", hint="what the combatant does", required=True, options=_ACTION_OPTIONS),
        ),
        moves.do,
        key="o",
        title="other action",
    ),
    Verb(
        "fall",
        "a fall of up to Close range: 3d6, and Blunt trauma unless it saves",
        (subject(),),
        moves.fall,
        group="Harm",
    ),
    Verb("terrify", "those of 2 HD or less pass a Will check, or flee", (subject(),), moves.terrify),
    Verb(
        "surprise",
        "before the start: give a side a free round",
        (
            Param(
                "side", "option", hint="the side that springs the ambush", required=True, options=fixed("party", "foes")
            ),
        ),
        initiative.surprise,
        group="Turns",
    ),
    Verb(
        "morale",
        "a Will check for each kind of monster; those who fail flee",
        (
            subject(suits=morale.can_break)._replace(suggest=morale.those_due),
            Param("leader", "who", "named", "a leader, whose Cha modifier is added", rare=True),
            flag("surrender", "those who fail give up, and do not flee", rare=True),
            MOD,
        ),
        morale.check_morale,
        key="m",
        group="Rolls",
    ),
    Verb(
        "rally",
        "an action and a Cha (Leadership) check bring back one who fled",
        (
            actor(),
            Param(
                "ally",
                "who",
                hint="the ally who has fled",
                required=True,
                many=True,
                fallen=True,
                suggest=_first_fled_ally,
            ),
        ),
        morale.rally,
    ),
    Verb("retreat", "the party's group Luck check to get away", (MOD,), morale.retreat),
)
