"""What a combatant holds and carries, and how it is dropped, damaged or destroyed."""

from collections.abc import Sequence

from tracker.dice.asks import Choice
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import body
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.matching import closeness
from tracker.rules.draft import depends_only_on
from tracker.text import folded, slug

SHIELD = "shield"  # It goes by this name among the items, and among what is dropped.
_FEWEST_SLOTS = 10


def is_dropped(who: Fighter, weapon: Weapon) -> bool:
    return weapon.id in who.dropped


def is_shield_dropped(who: Fighter) -> bool:
    return who.shield and SHIELD in who.dropped


def holds_shield(who: Fighter) -> bool:
    return who.shield and SHIELD not in who.dropped


def is_damaged(who: Fighter, item: str) -> bool:
    return any(wound.item == item for wound in who.wounds)


def is_broken(scene: ArgosaScene, who: Fighter, item: str) -> bool:
    """Whether damage has put the item out of use. Damage to its magic does not."""
    if not who.wounds:
        return False
    return any(wound.item == item and scene.content.row(Trauma, wound.id).item != "magic" for wound in who.wounds)


def hands_needed(weapon: Weapon) -> int:
    if weapon.natural:
        return 1 if weapon.claws else 0
    return 2 if weapon.hands == "two" else 1


def attacks_with(scene: ArgosaScene, who: Fighter, weapon: Weapon) -> int:
    """How many attacks the weapon makes in an action. Claws make half of theirs with one arm."""
    if weapon.claws and body.hands(scene, who) < 2:
        return max(weapon.attacks // 2, 1)
    return weapon.attacks


def is_usable(scene: ArgosaScene, who: Fighter, weapon: Weapon) -> bool:
    return not trouble(scene, who, weapon) and hands_needed(weapon) <= body.hands(scene, who)


def trouble(scene: ArgosaScene, who: Fighter, weapon: Weapon) -> str:
    """The word for what has befallen the weapon. It is empty if nothing has."""
    if is_dropped(who, weapon):
        return "dropped"
    return "damaged" if is_broken(scene, who, weapon.title) else ""


@depends_only_on("weapons", "dropped", "wounds")
def usable_weapons(scene: ArgosaScene, who: Fighter) -> Sequence[Weapon]:
    return [weapon for weapon in who.weapons if is_usable(scene, who, weapon)]


def default_weapon(scene: ArgosaScene, who: Fighter) -> Weapon:
    return next(iter(usable_weapons(scene, who)), None) or scene.content.row(Weapon, "unarmed")


def in_hand(scene: ArgosaScene, who: Fighter) -> Weapon:
    """The weapon that the fighter last attacked with, or its first usable one."""
    last = who.weapon(who.habits.get("weapon", ""))
    return last if last and is_usable(scene, who, last) else default_weapon(scene, who)


def melee_weapon(scene: ArgosaScene, who: Fighter) -> Weapon:
    held = (each for each in (in_hand(scene, who), *usable_weapons(scene, who)) if each.thrown or not each.ranged)
    return next(held, None) or scene.content.row(Weapon, "unarmed")


def battle_gear(who: Fighter) -> list[str]:
    """The items in the first half of the fighter's slots: weapons, then the shield, then the rest."""
    items = [weapon.title for weapon in who.weapons if not weapon.natural]
    if who.shield:
        items.append(SHIELD)
    items += who.gear
    slots = max(who.unhurt_score("str"), _FEWEST_SLOTS)
    return list(dict.fromkeys(items))[: slots // 2]


def is_magic(who: Fighter, item: str) -> bool:
    magic_items = [folded(each).replace("armour", "armor") for each in who.magic]
    return closeness(item, magic_items).is_whole_name


def pick_item(scene: ArgosaScene, who: Fighter, kind: str) -> str:
    """Pick the item that a trauma strikes. An undamaged one is preferred."""
    if kind == "armor":
        return "armor"
    items = list(who.magic) if kind == "magic" else battle_gear(who)
    candidates = [item for item in items if not is_damaged(who, item)] or items
    if not candidates:
        scene.remind(f"{who.name}'s sheet lists no such item: pick one at random", who)
        return ""
    return scene.choose(Choice("item", tuple(candidates), f"which of {who.name}'s items"))


def disarm(scene: ArgosaScene, who: Fighter) -> None:
    who = scene.now(who)
    weapon = in_hand(scene, who)
    if weapon.natural:
        scene.say("note", f"{who.name} holds no weapon to lose", target=who)
        return
    scene.update(who, dropped=(*who.dropped, weapon.id))
    scene.say("note", f"{who.name} loses the {weapon.title}", target=who, told=True)


def drop_shield(scene: ArgosaScene, who: Fighter) -> None:
    scene.update(who, dropped=(*scene.now(who).dropped, SHIELD))
    scene.say("note", f"{who.name} loses the shield", target=who, told=True)


def destroy(scene: ArgosaScene, who: Fighter, item: str) -> None:
    who = scene.now(who)
    if item == SHIELD and who.shield:
        scene.update(who, shield=False, ac=None if who.ac is None else who.ac - 1)
    scene.update(
        who,
        weapons=tuple(each for each in who.weapons if each.title != item),
        gear=tuple(each for each in who.gear if each != item),
        magic=tuple(each for each in who.magic if folded(each) != folded(item)),
        wounds=tuple(each for each in who.wounds if each.item != item),
        dropped=tuple(id for id in who.dropped if id != slug(item)),
    )
    scene.say("note", f"{who.name}'s {item} is destroyed", target=who, told=True)


def destroy_all(scene: ArgosaScene, who: Fighter) -> None:
    kept = tuple(each for each in scene.now(who).weapons if each.natural)
    scene.update(who, weapons=kept, gear=(), magic=(), armor="", shield=False, helmet=False)
