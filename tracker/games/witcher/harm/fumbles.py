"""A fumble's row, found and applied."""

from collections.abc import Iterable
from typing import TypeVar

from tracker.dice.asks import Choice, Roll
from tracker.errors import Refusal
from tracker.games.witcher.harm import consequences, vitals, weapons
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.rows.consequences import Consequence
from tracker.games.witcher.rows.fumbles import Fumble, Mishap, rows_by_roll
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.spells import Element
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.arguments import Who
from tracker.rules.content import Content, from_content_alone
from tracker.text import spaced

T = TypeVar("T", Fumble, Mishap)

_FOCUS_BURST = Consequence(note="the focus bursts; anyone within 2 m takes the same", damage="1d10", hits="everywhere")


@from_content_alone
def _fumble_for(content: Content, table: str, roll: int) -> Fumble:
    return row_for(content.all(Fumble).values(), table, roll)


def row_for(rows: Iterable[T], table: str, roll: int) -> T:
    """The row that a roll picks. The last row takes every higher roll."""
    by_roll = rows_by_roll(rows, table)
    row = by_roll.get(min(roll, max(by_roll, default=0)))
    if row is None:
        raise Refusal(f"The {table} table has no row {roll}.")
    return row


def attack_table(weapon: Weapon) -> str:
    if weapon.missile:
        return "ranged"
    return "unarmed" if weapon.is_body else "melee"


def fumble(scene: WitcherScene, who: Fighter, table: str, roll: int, weapon: Weapon | None = None) -> Fumble:
    row = _fumble_for(scene.content, table, roll)
    scene.count_for_odds("mishap", who)
    if scene.now(who).gone:
        return row
    if not scene.quiet:
        text = f"{who.name} fumbles ({spaced(table)} {roll}): {row.title}"
        told = f"{who.name} fumbles: {row.title}"
        scene.say("fumble", text, row.text, actor=who, told=told, brief=f"FUMBLE, {row.title}")
    with scene.occasion("fumble", who):
        consequences.apply(scene, who, row.results, Cause(weapon=weapon))
    return row


def magic_fumble(scene: WitcherScene, caster: Fighter, roll: int, element: str) -> bool:
    """Apply a caster's fumble, and say whether the spell still works."""
    row = fumble(scene, caster, "magic", roll)
    vitals.lose_hp(scene, caster, roll, cause="backlash")
    focus = next((each for each in weapons.in_hand(caster) if each.focus), None)
    if row.bursts_focus and (focus or caster.amulet):
        consequences.apply(scene, caster, [_FOCUS_BURST], Cause(weapon=focus))
    # The element comes last, so that the burst cannot end a stun from the same fumble.
    if row.spell_fails:
        elemental_effect(scene, caster, element)
    return not row.spell_fails


def elemental_effect(scene: WitcherScene, caster: Fighter, element: str) -> None:
    elements = scene.content.all(Element)
    if caster.is_priest or element not in elements:
        element = scene.choose(Choice("element", tuple(elements), "the element that lashes back"))
    consequences.apply(scene, caster, elements[element].results)


class FumbleArguments(Who):
    table: str = ""
    row: int | None = None


def apply_fumble(scene: WitcherScene, args: FumbleArguments) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        roll = args.row or scene.roll(Roll("extra", "1d10", "fumble die", who.id)).total
        if args.table == "magic":
            magic_fumble(scene, who, roll, "mixed")
        else:
            suited = (each for each in who.weapons if bool(each.missile) == (args.table == "ranged"))
            fumble(scene, who, args.table, roll, next(suited, None))
