"""Parameters that several of the Witcher's commands share."""

from collections.abc import Callable, Iterable

from tracker.games.witcher.harm import weapons
from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.rows.defenses import Situation
from tracker.games.witcher.rows.wording.weapons import weapon_text
from tracker.games.witcher.sheet import turn
from tracker.games.witcher.sheet.body import locations, weak_spots
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.arguments import Ids, Who
from tracker.rules.content import R
from tracker.rules.params import fixed, flag, number, rows
from tracker.rules.ruleset import Option, Param, Suggest

MOD = number("mod", "the GM's own modifier to the roll", lowest=None, title="modifier")
LUCK = number("luck", "points of LUCK spent on the roll", rare=True)._replace(spent=True)
DEFENSE_LUCK = number(
    "defense-luck", "points of LUCK that the defender spends", rare=True, title="defender's luck"
)._replace(spent=True)
DC = number("dc", "the total to beat", title="DC to beat")
EXTRA = flag("extra", "it is an extra action, which is at -3 and costs Stamina", rare=True, title="extra action")
SIDE = Param(
    "side",
    "option",
    "word",
    "which limb, if both have the wound",
    options=fixed("left", "right"),
    rare=True,
    title="limb",
)
SITUATIONS = Param(
    "situations", "option", "word", "the range, light, footing and cover", many=True, options=rows(Situation)
)
DAMAGE_TYPE = Param(
    "type",
    "option",
    "word",
    "the type of damage",
    options=fixed("slashing", "piercing", "bludgeoning", "fire", "elemental", "acid"),
    title="damage type",
)


def first(scene: WitcherScene, ids: Ids) -> Fighter | None:
    """The first of these combatants. Unlike `scene.one`, it does not refuse one who has left the fight."""
    return scene.find(ids[0]) if ids else None


def as_second_action(scene: WitcherScene, actors: Ids) -> bool | None:
    """Suggest the extra action to those who have all acted, and still have it left."""
    found = [who for who in map(scene.find, actors) if who]
    if found and all(turn.has_acted(scene, who) and turn.has_extra_action(scene, who) for who in found):
        return True
    return None


def _after_acting(scene: WitcherScene, args: Who) -> bool | None:
    return as_second_action(scene, args.who)


def extra_action(suggest: Suggest = _after_acting) -> Param:
    """The flag, for a verb that is an action. A verb that is not always one gives its own suggestion."""
    return EXTRA._replace(suggest=suggest, follows_turn=True)


def stocked_first(choices: Iterable[R], count_of: Callable[[R], int | None]) -> list[Option]:
    """The rows as options. Those that are in stock come first, and each that is counted says how many are left."""
    options = []
    for row, count in sorted(((row, count_of(row)) for row in choices), key=lambda pair: not pair[1]):
        label = row.title if count is None else f"{row.title} ×{count}"
        options.append(Option(row.id, label, row.text, (row.title,)))
    return options


def is_person(scene: WitcherScene, who: Fighter) -> bool:
    """Whether it is anything but a mount or a vehicle, which throw no bombs and win no arguments."""
    return not who.ram


def is_mounted(scene: WitcherScene, args: Who) -> bool:
    who = first(scene, args.who) or scene.acting
    return bool(who and who.mount)


def weapon_options(scene: WitcherScene, args: Who) -> list[Option]:
    """A weapon's last word names it too, such as `falchion` or `bow`, if no other weapon shares that word."""
    who = first(scene, args.who) or scene.acting
    choices = weapons.choices(scene, who) if who else []
    nouns = [each.id.rpartition("-")[2] for each in choices]
    options = []
    for weapon, noun in zip(choices, nouns, strict=True):
        aliases = (noun,) if nouns.count(noun) == 1 and noun.isalpha() else ()
        options.append(Option(weapon.id, weapon.title, weapon_text(scene.content, weapon), aliases))
    return options


def location_options(scene: WitcherScene, victim: Fighter | None, is_aimed: bool) -> list[Option]:
    """The victim's own locations come first. The rest are still understood, so that a refusal can say why."""
    own = [*locations(scene, victim), *weak_spots(scene, victim)] if victim else []
    others = [each for each in scene.content.all(Location).values() if each not in own]
    return [_location_option(each, is_aimed) for each in (*own, *others)]


def _location_option(location: Location, is_aimed: bool) -> Option:
    aliases = []
    if location.part in ("arm", "leg"):
        aliases.append(f"{location.side[0]}{location.part[0]}")
    if location.part == "tail":
        aliases.append("wing")
    hint = f"damage {location.damage}"
    if is_aimed:
        aliases += [f"aim {name}" for name in (location.id, *aliases)]
        hint = f"{location.aim} to hit, {hint}"
    return Option(location.id, location.title, hint, tuple(aliases))
