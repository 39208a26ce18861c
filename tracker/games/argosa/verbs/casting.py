"""The verbs for spells, blessings and their mishaps."""

from tracker.games.argosa.actions.magic import casting, favour
from tracker.games.argosa.actions.magic.casting import CastArguments
from tracker.games.argosa.rows.magic import DARK_MAGIC, HIGHEST_ROLL, REBUKE, Spell
from tracker.games.argosa.rows.phrases import join_present
from tracker.games.argosa.sheet import spellcraft
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.params import actor, flag, number, subject, target
from tracker.rules.ruleset import Option, Param, Verb


def _is_caster(scene: ArgosaScene, who: Fighter) -> bool:
    return spellcraft.is_caster(Profile(scene, who))


def _blesses(scene: ArgosaScene, who: Fighter) -> bool:
    return Profile(scene, who).calling.casts == "blessings"


def _caster(scene: ArgosaScene, args: CastArguments) -> Fighter | None:
    return scene.find(args.who[0]) if args.who else None


def _spell(scene: ArgosaScene, args: CastArguments) -> Spell | None:
    return scene.content.all(Spell).get(args.spell)


def _spells(scene: ArgosaScene, args: CastArguments) -> list[Option]:
    """Every spell and blessing, with those of the caster's sheet first."""
    who = _caster(scene, args)
    own = who.spells if who else ()
    rows = sorted(scene.content.all(Spell).values(), key=lambda row: own.index(row.id) if row.id in own else len(own))
    return [Option(row.id, row.title, join_present(row.range, row.text, by=" · ")) for row in rows]


def _reaches_others(scene: ArgosaScene, args: CastArguments) -> bool:
    spell = _spell(scene, args)
    return spell is None or spell.aim != "self"


def _usual_targets(scene: ArgosaScene, args: CastArguments) -> list[str] | None:
    """Only a spell for a foe starts with an opponent."""
    spell = _spell(scene, args)
    return None if spell and spell.aim == "foe" else []


def _costs(scene: ArgosaScene, args: CastArguments) -> list[tuple[str, str]]:
    who, spell = _caster(scene, args), _spell(scene, args)
    if who is None or spell is None or spell.takes == "nothing":
        return []
    profile = Profile(scene, who)
    left, limit = spellcraft.casts_left(who), spellcraft.daily_limit(profile, spell)
    figures = join_present(
        "" if left is None else f"Uses left: {left}",
        "" if limit is None else f"cast today: {spellcraft.cast_today(who, spell)} of {limit}",
        f"DDM {who.ddm} on {spellcraft.dark_magic_die(who)}",
        by=" · ",
    )
    return [(figures, "warn" if left == 0 else "")]


_TABLES = [Option(DARK_MAGIC, "dark magic", "a spell's mishap", ("ddm",)), Option(REBUKE, "rebuke", "a blessing's")]

CASTING = (
    Verb(
        "cast",
        "cast a spell or a blessing: its use, check, saves and DDM check",
        (
            actor(suits=_is_caster),
            Param("spell", "option", hint="the spell or blessing", required=True, options=_spells),
            target(required=False)._replace(when=_reaches_others, suggest=_usual_targets),
            flag("adv", "the casting check has advantage", rare=True),
            flag("disadv", "the casting check has disadvantage", rare=True),
            number("mod", "your own change to the casting check's target", lowest=None, rare=True),
        ),
        casting.cast,
        key="c",
        sampled=True,
        costs=_costs,
        group="Attacks",
    ),
    Verb(
        "favour",
        "grant a Cultist Favour for keeping a tenet, or take it for breaking one",
        (subject(suits=_blesses), flag("lost", "it has broken a tenet, and loses its Favour")),
        favour.favour,
        group="Other deeds",
    ),
    Verb(
        "mishap",
        "roll or apply a row of Dark & Dangerous Magic or of Divine Rebuke",
        (
            subject(),
            Param("table", "option", hint="the table", required=True, options=lambda scene, args: _TABLES),
            Param("row", "number", hint="the d100; if empty, it is rolled", lowest=1, highest=HIGHEST_ROLL),
            Param("target", "who", "named", "the spell's target, for a row that befalls it", if_empty="the caster"),
        ),
        casting.mishap,
        group="Harm",
    ),
    Verb(
        "ddm",
        "a Dark & Dangerous Magic check with no casting, as for a magic item",
        (subject(), flag("item", "it is for an activated item, so the die is a d20")),
        casting.tally_check,
        title="DDM check",
        group="Rolls",
    ),
)
