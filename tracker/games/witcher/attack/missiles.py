"""What a bow is loaded with, and what a shot or a throw uses up."""

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.witcher.harm import weapons
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.items import Ammunition
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.model.log import DETAIL
from tracker.rules.common.mechanisms import stock

STANDARD = "standard"


def ammunition_named(scene: WitcherScene, weapon: Weapon, id: str) -> Ammunition | None:
    if id in ("", STANDARD):
        return None
    ammo = scene.content.row(Ammunition, id)
    if not weapon.shoots:
        raise Refusal(f"Only a bow or a crossbow takes {ammo.title} ammunition, and not the {weapon.title}.")
    return ammo


def loaded(weapon: Weapon, ammo: Ammunition | None) -> Weapon:
    """The weapon as it strikes with this ammunition."""
    if ammo is None:
        return weapon
    return evolve(
        weapon,
        damage=ammo.damage or weapon.damage,
        types=(ammo.type,) if ammo.type else weapon.types,
        traits=(*weapon.traits, *ammo.traits),
        chances=weapon.chances | ammo.chances,
        results=(*weapon.results, *ammo.results),
    )


def stock_name(who: Fighter, weapon: Weapon, kind: str) -> str:
    """A GM may count a kind by its name alone, or as `bodkin arrow` and `bodkin bolt`."""
    names = [f"{kind}-{weapon.ammunition}", kind]
    if kind == STANDARD:
        names.insert(0, weapon.ammunition)
    return next((name for name in names if stock.left(who, name) is not None), names[0])


def use_one(scene: WitcherScene, who: Fighter, weapon: Weapon, ammo: Ammunition | None) -> None:
    if weapon.shoots:
        stock.take(scene, who, stock_name(who, weapon, ammo.id if ammo else STANDARD))
    elif weapon.ammunition:
        stock.take(scene, who, weapon.ammunition)


def after_use(scene: WitcherScene, who: Fighter, weapon: Weapon) -> None:
    """A crossbow is left unloaded. A thrown weapon lies where it lands, unless the stock holds another."""
    held = scene.now(who).weapon(weapon.id) if weapon.missile else None
    if held is None or held.trouble:
        return
    if weapon.missile == "thrown" and not held.is_body and not stock.left(scene.now(who), weapon.ammunition):
        weapons.change(scene, who, held, trouble="dropped")
        scene.say("gear", f"{who.name}'s {held.title} lies where it landed", actor=who, brief=DETAIL)
    elif "slow-reload" in held.traits:
        weapons.change(scene, who, held, trouble="unloaded")
