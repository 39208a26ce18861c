"""The fields of a Witcher sheet that hold its weapons, spells and armor."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.witcher.forms.typed_gear import G, read_gear
from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.gear import Armor, Weapon
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.sheet import armor
from tracker.games.witcher.sheet.body import plan_locations
from tracker.games.witcher.sheet.fighter import Fighter, OwnSpell, WitcherScene
from tracker.model.plain import from_plain
from tracker.model.types import Count
from tracker.rules.fields import list_entries
from tracker.rules.ruleset import Field
from tracker.text import quoted, slug


def _read_checked(scene: WitcherScene, kind: type[G], value: Any, held: Sequence[G]) -> tuple[G, ...]:
    pieces = read_gear(scene.content, kind, value, held)
    for piece in pieces:
        scene.rules.check_row(scene.content, piece)
        if piece.problem():
            raise Refusal(piece.problem())
    return pieces


def _write_weapons(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    return evolve(who, weapons=_read_checked(scene, Weapon, value, who.weapons))


def _write_shield(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    shields = _read_checked(scene, Weapon, value, who.weapons)
    for shield in shields:
        if not shield.shield:
            raise Refusal(f"{shield.title} is not a shield.")
    return evolve(who, weapons=(*(each for each in who.weapons if not each.shield), *shields))


def _write_armor(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    named = list_entries(value)
    listed = {each: scene.content.find(Weapon, each) for each in named if isinstance(each, str)}
    shields = [name for name, weapon in listed.items() if weapon and weapon.shield]
    pieces = _read_checked(scene, Armor, [each for each in named if each not in shields], who.armor)
    armor.check_layers(pieces)
    return evolve(_write_shield(scene, who, shields) if shields else who, armor=pieces)


def with_typed_armor(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    """The fighter in armor that was typed over its sheet's plain SP.

    A person changes into it, and a monster wears it over its hide.
    """
    who = _write_armor(scene, who, value)
    if who.creature != "humanoid":
        return who
    covered = [each for each in plan_locations(scene, who) if any(armor.piece_sp(piece, each) for piece in who.armor)]
    return _with_own_sp(who, covered, 0, as_new=True)


def _with_own_sp(who: Fighter, locations: list[Location], value: Any, as_new: bool) -> Fighter:
    sp = from_plain(Count, value)
    own = who.sp | {each.id: sp for each in locations}
    most = who.max_sp | {each.id: sp if as_new else max(sp, who.max_sp.get(each.id, 0)) for each in locations}
    most = {id: each for id, each in most.items() if each}
    return evolve(who, sp={id: each for id, each in own.items() if each or id in most}, max_sp=most)


def _write_natural_sp(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    return _with_own_sp(who, plan_locations(scene, who), value, as_new=True)


def _write_natural_sp_at(location: Location, scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    return _with_own_sp(who, [location], value, as_new=True)


def _write_sp(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    return _write_natural_sp(scene, evolve(who, armor=(), sp={}, max_sp={}), value)


def _write_sp_at(location: Location, scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    """A lower SP is taken as wear, so that `repair` restores it. The fighter's own SP makes up any difference."""
    wanted = from_plain(Count, value)
    now = _sp_at(location, who)
    if now >= wanted:
        after_wear = partial(armor.with_wear_point_by_point, who, location)
        worn = after_wear(bisect_left(range(now), True, key=lambda wear: _sp_at(location, after_wear(wear)) <= wanted))
        if _sp_at(location, worn) == wanted:
            return worn
        # Layers lose more than a point at a time, so wear alone cannot reach this number.
        return _with_own_sp(armor.without_pieces_at(who, location), [location], wanted, as_new=False)
    from_pieces = _sp_at(location, who) - who.sp.get(location.id, 0)
    return _with_own_sp(who, [location], wanted - from_pieces, as_new=False)


def _sp_fields(scene: WitcherScene, who: Fighter) -> list[Field]:
    """`natural` lies beneath the pieces and adds to them. `sp` is the whole stopping power, whatever is worn."""
    everywhere = plan_locations(scene, who)
    spots = [each for each in scene.content.all(Location).values() if each.weak_spot]

    def read_sp(who: Fighter) -> int | None:
        found = {armor.stopping_power(who, each) for each in everywhere}
        return found.pop() if len(found) == 1 else None

    def read_natural_sp(who: Fighter) -> int | None:
        found = {who.max_sp.get(each.id) for each in everywhere}
        return found.pop() if len(found) == 1 else None

    fields = [
        Field(
            "natural", "", read_natural_sp, _write_natural_sp, "the SP of its hide everywhere, which adds to any armor"
        )
    ]
    for location in (*everywhere, *spots):
        write = partial(_write_natural_sp_at, location)
        hint = f"the SP of its hide on the {location.title}"
        fields.append(Field(f"natural.{location.id}", "", lambda who: None, write, hint))
    fields.append(
        Field("sp", "Armor", read_sp, _write_sp, "one SP for every location, in place of any pieces of armor")
    )
    for location in (*everywhere, *spots):
        section = "Armor" if location in everywhere or location.id in who.max_sp else ""
        write = partial(_write_sp_at, location)
        hint = f"the whole SP on the {location.title} now"
        fields.append(Field(f"sp.{location.id}", section, partial(_sp_at, location), write, hint))
    return fields


def _sp_at(location: Location, who: Fighter) -> int:
    return armor.stopping_power(who, location)


def _reliability_field(weapon: Weapon) -> Field:
    def read(who: Fighter) -> int | None:
        return (who.weapon(weapon.id) or weapon).reliability

    def write(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
        points = from_plain(Count, value)
        changed = (
            evolve(each, reliability=points, max_reliability=max(points, each.max_reliability or 0))
            if each.id == weapon.id
            else each
            for each in who.weapons
        )
        return evolve(who, weapons=tuple(changed))

    return Field(
        f"reliability.{weapon.id}",
        "Weapons",
        read,
        write,
        "the reliability that this weapon has left",
        aliases=(f"reliability.{weapon.title}",),
        listed_as="reliability.WEAPON",
    )


def _write_spells(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    return evolve(who, spells=tuple(scene.content.row(Spell, slug(str(each))).id for each in list_entries(value)))


def _write_own_spells(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    return evolve(who, own_spells=tuple(_own_spell(scene, who, each) for each in list_entries(value)))


def _own_spell(scene: WitcherScene, who: Fighter, entry: Any) -> OwnSpell:
    """A name keeps a spell that the sheet has. A library file gives the whole of one, as a table."""
    if isinstance(entry, dict):
        spell = from_plain(OwnSpell, {"id": entry.get("name", "")} | entry)
        for kind, id in ((Defense, spell.defense), (EffectRule, spell.effect)):
            if id:
                scene.content.require(kind, id)
        return spell
    held = next((each for each in who.own_spells if each.id == slug(str(entry))), None)
    if held is None:
        raise Refusal(f"{quoted(str(entry))} is not on this sheet. Cast it as an unlisted spell, with the word keep.")
    return held


def _titles(name: str) -> Any:
    return lambda who: [each.title for each in getattr(who, name)]


_GEAR = (
    Field(
        "weapons",
        "Weapons",
        _titles("weapons"),
        _write_weapons,
        "its weapons, such as dagger, or Cleaver 3d6+1 slashing",
        aliases=("weapon",),
        catalog=Weapon,
    ),
    Field(
        "shield",
        "",
        lambda who: [each.title for each in who.weapons if each.shield],
        _write_shield,
        "its shield, which is then listed among its weapons",
    ),
    Field(
        "spells",
        "Magic",
        lambda who: who.spells,
        _write_spells,
        "the spells that are offered first when it casts",
        catalog=Spell,
    ),
    Field(
        "own-spells",
        "Magic",
        lambda who: [each.name for each in who.own_spells],
        _write_own_spells,
        "the spells that it made up and kept; leave one out to forget it",
    ),
    Field(
        "armor",
        "Armor",
        _titles("armor"),
        _write_armor,
        "its armor, such as brigandine, or Hauberk 14 body",
        aliases=("armour",),
        catalog=Armor,
    ),
)


def fields(scene: WitcherScene, who: Fighter) -> list[Field]:
    return [*_GEAR, *map(_reliability_field, who.weapons), *_sp_fields(scene, who)]
