"""The verbs for care, rest and repair."""

from tracker import limits
from tracker.games.argosa.actions import care, rest
from tracker.games.argosa.actions.rest import RestArguments
from tracker.games.argosa.harm import wounds
from tracker.games.argosa.sheet.fighter import ArgosaScene
from tracker.rules.arguments import Arguments, Who
from tracker.rules.params import always, fixed, flag, helper, number, subject
from tracker.rules.ruleset import Option, Param, Verb


def _untreated_wounds(scene: ArgosaScene, args: Who) -> list[Option]:
    found = {}
    for who in scene.many(args.who):
        for wound in who.wounds:
            if wounds.needs_care(scene, wound):
                option = wounds.option_for(scene, wound)
                found[option.id] = option
    return list(found.values())


def _living_party(scene: ArgosaScene, args: Arguments) -> list[str] | None:
    return [who.id for who in scene.combatants if who.side == "party" and who.state != "dead"] or None


def _is_short(scene: ArgosaScene, args: RestArguments) -> bool:
    return args.kind == "short"


def _is_sleep(scene: ArgosaScene, args: RestArguments) -> bool:
    return args.kind == "sleep"


def _can_take_days(scene: ArgosaScene, args: RestArguments) -> bool:
    return args.kind != "short"


_HELPER = helper()._replace(rare=True)
_RESTS = fixed(short="two Will checks", sleep="six hours", long="seven safe days")

TENDING = (
    Verb(
        "bandage",
        "one action: pause the bleeding for 10 minutes",
        (subject(suits=care.needs_bandage), _HELPER),
        care.bandage,
        key="S",
    ),
    Verb(
        "stitch", "an apothecary ends the bleeding", (subject(suits=care.needs_stitches), _HELPER), care.stitch, key="T"
    ),
    Verb(
        "treat",
        "give the medical care that an injury needs",
        (
            subject(suits=care.needs_treatment),
            Param(
                "wound", "option", hint="the injury to treat; if empty, all that need care", options=_untreated_wounds
            ),
            _HELPER,
        ),
        care.treat,
    ),
    Verb("repair", "mend damaged gear and armor", (subject(suits=care.needs_repairs),), care.repair),
    Verb(
        "rest",
        "a short rest, sleep or a long rest; days pass for injuries",
        (
            subject(fallen=True)._replace(suggest=_living_party),
            Param("kind", "option", "word", "the kind of rest", options=_RESTS, suggest=always("short")),
            number("days", "how many days pass, with sleep each night", 1, limits.DAYS)._replace(when=_can_take_days),
            flag("safe", "the place is safe and comfortable, so 2 hp return each night", when=_is_sleep),
            flag("active", "the days are not spent resting", rare=True),
            flag("kit", "a healer's kit may turn one failed check into a success", when=_is_short),
            flag("abilities", "class ability uses are spent, so even the unhurt roll", when=_is_short),
            _HELPER,
        ),
        rest.rest,
        key="N",
    ),
    Verb("adventure", "begin a new adventure, with full Luck and Rerolls", (subject(),), rest.new_adventure),
)
