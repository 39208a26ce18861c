"""Parameters that several of the Witcher's commands share."""

from tracker.games.witcher.harm import weapons as arms
from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.rows.moves import Situation
from tracker.games.witcher.rows.wording import weapon_text
from tracker.games.witcher.sheet.body import locations as hittable
from tracker.games.witcher.sheet.body import weak_spots
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.model.types import Data
from tracker.rules.params import fixed, flag, number, rows
from tracker.rules.ruleset import Option, Options, Param

MOD = number("mod", "the GM's own modifier to the roll", lowest=None)
LUCK = number("luck", "points of LUCK spent on the roll", rare=True)._replace(spent=True)
DEFENSE_LUCK = number("defense-luck", "points of LUCK that the defender spends", rare=True)._replace(spent=True)
DC = number("dc", "the total to beat")
EXTRA = flag("extra", "an extra action: -3, and it costs Stamina", rare=True)
SIDE = Param("side", "option", "word", options=fixed("left", "right"), rare=True)
SITUATIONS = Param("situations", "option", "word", "range, light, footing, cover", many=True, options=rows(Situation))
DAMAGE_TYPE = Param(
    "type", "option", "word", options=fixed("slashing", "piercing", "bludgeoning", "fire", "elemental", "acid")
)


def first(scene: WitcherScene, args: Data, name: str = "who") -> Fighter | None:
    return scene.find(next(iter(args.get(name, ())), ""))


def is_person(scene: WitcherScene, who: Fighter) -> bool:
    """Not a horse or a cart, which throw no bombs and win no arguments."""
    return not who.ram


def is_mounted(scene: WitcherScene, args: Data) -> bool:
    who = first(scene, args) or scene.acting
    return bool(who and who.mount)


def weapons(scene: WitcherScene, args: Data) -> list[Option]:
    who = first(scene, args) or scene.acting
    choices = arms.choices(scene, who) if who else []
    # Its last word names a weapon too, where no other shares it: `falchion`, `bow`.
    nouns = [each.id.rpartition("-")[2] for each in choices]
    return [
        Option(
            each.id, each.title, weapon_text(scene.content, each), (noun,) * (nouns.count(noun) == 1 and noun.isalpha())
        )
        for each, noun in zip(choices, nouns, strict=True)
    ]


def locations_of(victim: str, lead: str = "") -> Options:
    """The victim's own come first; the rest are still understood, so that a refusal can say why."""

    def options(scene: WitcherScene, args: Data) -> list[Option]:
        who = first(scene, args, victim)
        own = [*hittable(scene, who), *weak_spots(scene, who)] if who else []
        ordered = [*own, *(each for each in scene.content.all(Location).values() if each not in own)]
        return [
            Option(
                each.id, each.title, f"{f'{each.aim} to hit, ' * bool(lead)}damage {each.damage}", _aliases(each, lead)
            )
            for each in ordered
        ]

    return options


def _aliases(location: Location, lead: str) -> tuple[str, ...]:
    short = [f"{location.side[0]}{location.part[0]}"] if location.part in ("arm", "leg") else []
    names = [location.id, *short, *(["wing"] if location.part == "tail" else [])]
    return (*names[1:], *(f"{lead} {name}" for name in names if lead))
