"""Care, rest and repair."""

from tracker import limits
from tracker.games.argosa.actions import care, rest
from tracker.games.argosa.harm import wounds
from tracker.games.argosa.sheet.fighter import ArgosaScene
from tracker.model.types import Data
from tracker.rules.params import always, fixed, flag, helper, number, subject
from tracker.rules.ruleset import Option, Param, Verb


def _untreated(scene: ArgosaScene, args: Data) -> list[Option]:
    held = (zip(who.wounds, wounds.options(scene, who), strict=True) for who in scene.many(args.get("who", ())))
    return list({o.id: o for pairs in held for wound, o in pairs if wounds.needs_care(scene, wound)}.values())


def _party(scene: ArgosaScene, args: Data) -> list[str] | None:
    return [who.id for who in scene.combatants if who.side == "party" and who.state != "dead"] or None


def _is_short(scene: ArgosaScene, args: Data) -> bool:
    return args.get("kind") == "short"


_HELPER = helper()._replace(rare=True)
_RESTS = fixed(short="two Will checks", sleep="six hours", long="seven safe days")

TENDING = (
    Verb(
        "bandage",
        "one action: pause the bleeding for 10 minutes",
        (subject(suits=care.needs_bandage), _HELPER),
        care.bandage,
        "S",
    ),
    Verb("stitch", "an apothecary ends the bleeding", (subject(suits=care.needs_stitches), _HELPER), care.stitch, "T"),
    Verb(
        "treat",
        "give the medical care that an injury needs",
        (subject(suits=care.needs_treatment), Param("wound", "option", hint="empty: all", options=_untreated), _HELPER),
        care.treat,
    ),
    Verb("repair", "mend damaged gear and armor", (subject(suits=care.needs_repairs),), care.repair),
    Verb(
        "rest",
        "a short rest, sleep or a long rest; days pass for injuries",
        (
            subject(fallen=True)._replace(suggest=_party),
            Param("kind", "option", "word", options=_RESTS, suggest=always("short")),
            number("days", "that pass, with sleep each night", 1, limits.DAYS)._replace(
                when=lambda _, args: args.get("kind") != "short"
            ),
            flag("safe", "somewhere safe and comfortable: 2 hp a night", when=lambda _, a: a.get("kind") == "sleep"),
            flag("active", "the days are not spent resting", rare=True),
            flag("kit", "a healer's kit may turn one failed check", when=_is_short),
            flag("abilities", "class ability uses are spent, so even the unhurt roll", when=_is_short),
            _HELPER,
        ),
        rest.run,
        "N",
    ),
    Verb("adventure", "begin a new adventure, with full Luck and Rerolls", (subject(),), rest.new_adventure),
)
