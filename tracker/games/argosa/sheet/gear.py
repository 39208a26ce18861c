"""What a combatant holds and carries, and how it is dropped, damaged or destroyed."""

from tracker.dice.asks import Choice
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.text import folded


def trouble(who: Fighter, weapon: Weapon) -> str:
    if weapon.id in who.dropped:
        return "dropped"
    return "damaged" if who.wounds and any(wound.item == weapon.title for wound in who.wounds) else ""


def usable(who: Fighter) -> list[Weapon]:
    return [weapon for weapon in who.weapons if not trouble(who, weapon)]


def default_weapon(scene: ArgosaScene, who: Fighter) -> Weapon:
    return next(iter(usable(who)), None) or scene.content.row(Weapon, "unarmed")


def in_hand(scene: ArgosaScene, who: Fighter) -> Weapon:
    """The one that it last attacked with."""
    last = who.weapon(who.habits.get("weapon", ""))
    return last if last and not trouble(who, last) else default_weapon(scene, who)


def melee_weapon(scene: ArgosaScene, who: Fighter) -> Weapon:
    held = (each for each in (in_hand(scene, who), *usable(who)) if each.thrown or not each.ranged)
    return next(held, None) or scene.content.row(Weapon, "unarmed")


def battle_gear(who: Fighter) -> list[str]:
    """The first half of its slots: weapons, then the shield, then the rest."""
    items = [*(each.title for each in who.weapons if not each.natural), *["shield"] * who.shield, *who.gear]
    return list(dict.fromkeys(items))[: max(who.stats.get("str", 10), 10) // 2]


def is_magic(who: Fighter, item: str) -> bool:
    return folded(item) in (folded(each).replace("armour", "armor") for each in who.magic)


def pick(scene: ArgosaScene, who: Fighter, kind: str) -> str:
    if kind == "armor":
        return "armor"
    items = list(who.magic) if kind == "magic" else battle_gear(who)
    sound = [item for item in items if all(wound.item != item for wound in who.wounds)] or items
    if not sound:
        scene.remind(f"{who.name}'s sheet lists no such item: pick one at random", who)
        return ""
    return scene.choose(Choice("item", tuple(sound), f"which of {who.name}'s items"))


def disarm(scene: ArgosaScene, who: Fighter) -> None:
    who = scene.now(who)
    weapon = in_hand(scene, who)
    if weapon.natural:
        scene.say("note", f"{who.name} holds no weapon to lose", target=who)
        return
    scene.update(who, dropped=(*who.dropped, weapon.id))
    scene.say("note", f"{who.name} loses the {weapon.title}", target=who, told=True)


def destroy(scene: ArgosaScene, who: Fighter, item: str) -> None:
    who = scene.now(who)
    if item == "shield" and who.shield:
        scene.update(who, shield=False, ac=None if who.ac is None else who.ac - 1)
    scene.update(
        who,
        weapons=tuple(each for each in who.weapons if each.title != item),
        gear=tuple(each for each in who.gear if each != item),
        magic=tuple(each for each in who.magic if folded(each) != folded(item)),
        wounds=tuple(each for each in who.wounds if each.item != item),
    )
    scene.say("note", f"{who.name}'s {item} is destroyed", target=who, told=True)


def destroy_all(scene: ArgosaScene, who: Fighter) -> None:
    kept = tuple(each for each in scene.now(who).weapons if each.natural)
    scene.update(who, weapons=kept, gear=(), magic=(), armor="", shield=False, helmet=False)
