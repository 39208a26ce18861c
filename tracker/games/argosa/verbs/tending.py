"""The verbs for care, rest and repair."""

from tracker import limits
from tracker.games.argosa.actions import care, rest
from tracker.games.argosa.actions.rest import RestArguments
from tracker.games.argosa.harm import wounds
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.arguments import Who
from tracker.rules.params import best_healer, fixed, flag, healer, helper, number, subject, whole_party
from tracker.rules.ruleset import Option, Param, Verb


def _untreated_wounds(scene: ArgosaScene, args: Who) -> list[Option]:
    found = {}
    for who in scene.many(args.who):
        for wound in who.wounds:
            if wounds.needs_care(scene, wound):
                option = wounds.option_for(scene, wound)
                found[option.id] = option
    return list(found.values())


def _is_alive(scene: ArgosaScene, who: Fighter) -> bool:
    return who.state != "dead"


def _best_apothecary(scene: ArgosaScene, args: Who) -> list[str] | None:
    return best_healer(scene, args.who, lambda who: ("apothecary" in who.skills, Profile(scene, who).score("int")))


def _bandager(scene: ArgosaScene, args: Who) -> list[str] | None:
    """During a fight a bandage takes an action, so it is left to whoever has the turn."""
    if not scene.head.running:
        return _best_apothecary(scene, args)
    patient = scene.one(args.who)
    ally = care.acting_ally(scene, patient) if patient else None
    return [ally.id] if ally else None


def _usual_rest(scene: ArgosaScene, args: RestArguments) -> str:
    if not args.days:
        return "short"
    return "long" if args.days >= rest.WEEK else "sleep"


def _is_short(scene: ArgosaScene, args: RestArguments) -> bool:
    return args.kind == "short"


def _is_sleep(scene: ArgosaScene, args: RestArguments) -> bool:
    return args.kind == "sleep"


_RESTS = fixed(short="two Will checks", sleep="six hours", long="seven safe days")

TENDING = (
    Verb(
        "bandage",
        "one action: pause the bleeding for 10 minutes",
        (subject(suits=care.needs_bandage), healer(_bandager)._replace(offers="")),
        care.bandage,
        key="S",
        group="Care",
    ),
    Verb(
        "stitch",
        "an apothecary ends the bleeding",
        (subject(suits=care.needs_stitches), healer(_best_apothecary)),
        care.stitch,
        key="T",
        group="Care",
    ),
    Verb(
        "treat",
        "give the medical care that an injury needs",
        (
            subject(suits=care.needs_treatment),
            Param(
                "wound",
                "option",
                hint="the injury to treat; if empty, all that need care",
                options=_untreated_wounds,
                if_empty="all",
            ),
            healer(_best_apothecary),
        ),
        care.treat,
        group="Care",
    ),
    Verb("repair", "mend damaged gear and armor", (whole_party(suits=care.needs_repairs),), care.repair, group="Care"),
    Verb(
        "rest",
        "a short rest, sleep or a long rest; days pass for injuries",
        (
            whole_party(fallen=True, suits=_is_alive),
            Param("kind", "option", "word", "the kind of rest", options=_RESTS, suggest=_usual_rest),
            number("days", "how many days pass, with sleep each night", 1, limits.DAYS),
            flag("safe", "the place is safe and comfortable, so 2 hp return each night", when=_is_sleep),
            flag("active", "the days are not spent resting", rare=True),
            flag(
                "kit", "a healer's kit may turn one failed check into a success", when=_is_short, title="healer's kit"
            ),
            flag(
                "abilities",
                "class ability uses are spent, so even the unhurt roll",
                when=_is_short,
                title="abilities spent",
            ),
            helper()._replace(rare=True),
        ),
        rest.rest,
        key="N",
        group="Care",
    ),
    Verb(
        "adventure",
        "begin a new adventure, with full Luck and Rerolls",
        (whole_party(),),
        rest.new_adventure,
        group="Care",
    ),
)
