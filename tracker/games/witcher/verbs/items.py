"""Bombs, traps, potions, oils and other alchemy. Each list starts with what is carried."""

from tracker.games.witcher.actions import alchemy, bombs, items
from tracker.games.witcher.actions.alchemy import DoseArguments
from tracker.games.witcher.actions.bombs import BlastArguments
from tracker.games.witcher.actions.items import OilArguments
from tracker.games.witcher.rows.basics import CreatureClass
from tracker.games.witcher.rows.items import Item
from tracker.games.witcher.sheet.body import creature_class
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.verbs.params import (
    DC,
    LUCK,
    MOD,
    SITUATIONS,
    extra_action,
    first,
    is_person,
    stocked_first,
    weapon_options,
)
from tracker.games.witcher.verbs.shooting import BOMB_DISTANCE
from tracker.games.witcher.verbs.weapon_choice import best_weapon
from tracker.rules.arguments import Who
from tracker.rules.common.mechanisms import stock
from tracker.rules.params import actor, party_member, subject, target
from tracker.rules.ruleset import Option, Param, Verb


def _of_use(scene: WitcherScene, *uses: str) -> list[Item]:
    return [each for each in scene.content.all(Item).values() if each.use in uses]


def _options(rows: list[Item], owner: Fighter | None) -> list[Option]:
    return stocked_first(rows, lambda item: stock.left(owner, item.id) if owner else None)


def _item(name: str, use: str, hint: str) -> Param:
    """A prompt opens on the first one that is carried, and is not at work already."""

    def options(scene: WitcherScene, args: Who) -> list[Option]:
        return _options(_of_use(scene, use), first(scene, args.who))

    def first_carried(scene: WitcherScene, args: Who) -> str | None:
        who = first(scene, args.who)
        if who is None:
            return None
        carried = (each for each in _of_use(scene, use) if stock.left(who, each.id) and not each.purges)
        return next((each.id for each in carried if not any(who.effect(one.effect) for one in each.results)), None)

    return Param(name, "option", hint=hint, required=True, options=options, suggest=first_carried)


def _devices(scene: WitcherScene, args: BlastArguments) -> list[Option]:
    return _options([*_of_use(scene, "trap"), *_of_use(scene, "bomb")], first(scene, args.by))


def _oils(scene: WitcherScene, args: OilArguments) -> list[Option]:
    who = first(scene, args.who)
    kinds = scene.content.all(CreatureClass).values()
    options = stocked_first(kinds, lambda kind: stock.left(who, items.oil_in_stock(who, kind)) if who else None)
    # A class's own text tells of the creature, and not of the oil.
    return [option._replace(hint="") for option in options]


def _carries_oil(scene: WitcherScene, who: Fighter) -> bool:
    return any(stock.left(who, items.oil_in_stock(who, kind)) for kind in scene.content.all(CreatureClass).values())


def _may_have_oil(scene: WitcherScene, who: Fighter) -> bool:
    """If nobody on its side counts oils, anybody may have some."""
    friends = (each for each in scene.combatants if each.side == who.side and not each.gone)
    return is_person(scene, who) and (
        _carries_oil(scene, who) or not any(_carries_oil(scene, each) for each in friends)
    )


def _first_foe_of_class(scene: WitcherScene, args: OilArguments) -> Fighter | None:
    """The first opponent that is up, and of the class named if one is."""
    who = first(scene, args.who)
    foes = (each for each in scene.combatants if who and each.side != who.side and each.state == "up")
    return next((each for each in foes if args.against in ("", creature_class(scene, each).id)), None)


def _likely_oil(scene: WitcherScene, args: OilArguments) -> str | None:
    """The oil for the first foe, or with no foe in sight, the first that is carried."""
    if foe := _first_foe_of_class(scene, args):
        return creature_class(scene, foe).id
    who, kinds = first(scene, args.who), scene.content.all(CreatureClass).values()
    return next((kind.id for kind in kinds if who and stock.left(who, items.oil_in_stock(who, kind))), None)


def _weapon_to_oil(scene: WitcherScene, args: OilArguments) -> str | None:
    who = first(scene, args.who)
    if who is None:
        return None
    foe, kind = _first_foe_of_class(scene, args), scene.content.all(CreatureClass).get(args.against)
    if foe is None and kind and kind.weak_to == "silver":
        # A blade is oiled before its foe is in sight, so there is no attack to weigh.
        return next((weapon.id for weapon in who.weapons if weapon.silver), best_weapon(scene, who, None))
    return best_weapon(scene, who, foe)


def _likely_setter(scene: WitcherScene, args: BlastArguments) -> list[str] | None:
    """One who carries the trap, on the other side from its victim."""
    victim = first(scene, args.who)
    others = (who for who in scene.combatants if victim and who.side != victim.side)
    return next(([who.id] for who in others if args.bomb and stock.left(who, args.bomb)), None)


def _likely_giver(scene: WitcherScene, args: DoseArguments) -> list[str] | None:
    """While it is nobody's turn, it is a member of the party who carries the item, or any such."""
    if scene.acting:
        return None
    wanted = [args.item] if args.item else [item.id for item in _of_use(scene, "dose")]
    party = (who for who in scene.combatants if who.side == "party" and who.state == "up")
    return next(([who.id] for who in party if any(stock.left(who, id) for id in wanted)), None)


def _the_giver(scene: WitcherScene, args: DoseArguments) -> list[str] | None:
    return list(args.who) or None


ITEMS = (
    Verb(
        "throw",
        "throw a bomb or a flask at everyone named",
        (
            actor(suits=is_person),
            _item("bomb", "bomb", "the kind of bomb"),
            target(),
            SITUATIONS,
            BOMB_DISTANCE,
            DC,
            MOD,
            extra_action(),
            LUCK,
        ),
        bombs.throw,
        "B",
        "bomb",
        reviewed=True,
        sampled=True,
        group="Attacks",
    ),
    Verb(
        "blast",
        "a trap or a bomb goes off, with no throw",
        (
            subject(),
            Param("bomb", "option", hint="the kind of trap or bomb", required=True, options=_devices, title="device"),
            Param(
                "by",
                "who",
                "named",
                "who set it; it comes from that one's stock",
                title="set by",
                if_empty="nobody",
                suggest=_likely_setter,
            ),
        ),
        bombs.blast,
        sampled=True,
        group="Attacks",
    ),
    Verb(
        "drink",
        "drink a potion or a decoction",
        (party_member(suits=is_person), _item("potion", "potion", "the potion to drink"), extra_action()),
        alchemy.drink,
        "D",
    ),
    Verb(
        "dose",
        "use clotting powder, numbing herbs, a venom or the like on somebody",
        (
            actor(suits=is_person)._replace(suggest=_likely_giver),
            _item("item", "dose", "what is used"),
            target(required=False)._replace(hint="who is given it; if empty, the user", suggest=_the_giver),
            extra_action(),
        ),
        alchemy.give_dose,
        group="Care",
    ),
    Verb(
        "oil",
        "oil a blade against one class",
        (
            party_member(many=False, suits=_may_have_oil),
            Param(
                "against",
                "option",
                hint="the class of creature that the oil harms",
                required=True,
                options=_oils,
                suggest=_likely_oil,
            ),
            Param("weapon", "option", "word", "the weapon to oil", options=weapon_options, suggest=_weapon_to_oil),
        ),
        items.oil,
    ),
)
