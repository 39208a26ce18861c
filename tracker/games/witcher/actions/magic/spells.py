"""Which spell a command means: a listed one, one of its ways, or one that was made up at the table."""

from collections.abc import Mapping

from attrs import evolve

from tracker import limits
from tracker.errors import Refusal
from tracker.games.witcher.rows.basics import DamageType
from tracker.games.witcher.rows.consequences import Consequence
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.sheet.checks import BonusArguments
from tracker.games.witcher.sheet.fighter import Fighter, OwnSpell, WitcherScene
from tracker.model.casting import Casting
from tracker.model.plain import from_plain
from tracker.rules.arguments import Ids
from tracker.text import listed, quoted, sentence_case, slug

UNLISTED = "unlisted"
NO_DEFENSE = "undefended"
MOST_SIGN_STA = 7


class CastArguments(BonusArguments):
    spell: str = ""
    way: str = ""
    undoes: str = ""
    sta: int | None = None
    defense: str = ""
    by: Ids = ()
    dice: str = ""
    type: DamageType = ""
    effect: str = ""
    rounds: int | None = None
    name: str = ""
    keep: bool = False
    aim: str = ""
    situations: tuple[str, ...] = ()
    defense_mod: int = 0
    defense_luck: int = 0


def open_to(scene: WitcherScene, caster: Fighter | None) -> Mapping[str, Spell]:
    """Every spell that this caster can be told to cast, with those that it made up."""
    own = {each.id: _as_row(scene, each) for each in caster.own_spells} if caster else {}
    return {**scene.content.all(Spell), **own} if own else scene.content.all(Spell)


def spell_of(scene: WitcherScene, caster: Fighter, args: CastArguments) -> Spell:
    """The spell as this command casts it."""
    if args.spell == UNLISTED:
        return _as_row(scene, _made_up(scene, args))
    spell = open_to(scene, caster).get(args.spell) or scene.content.row(Spell, args.spell)
    return _with_dice(spell.in_way(way_of(spell, args)), args.dice)


def spell_behind(scene: WitcherScene, kept: Casting) -> Spell:
    return _with_dice(scene.content.row(Spell, kept.id).in_way(kept.way), kept.dice)


def _with_dice(spell: Spell, dice: str) -> Spell:
    return evolve(spell, damage=dice) if dice and spell.damage else spell


def way_of(spell: Spell, args: CastArguments) -> str:
    """The way that is named, or else the one that costs the Stamina given, or else the first."""
    if args.way or not spell.ways:
        return args.way
    priced = {way.sta: way.id for way in spell.ways if way.sta}
    if not priced or not args.sta:
        return spell.ways[0].id
    if args.sta not in priced:
        raise Refusal(f"{sentence_case(spell.title)} takes {listed(map(str, priced))} STA, not {args.sta}.")
    return priced[args.sta]


def power_of(spell: Spell, args: CastArguments) -> int:
    """The Stamina that is put into the spell, before any focus."""
    power = args.sta or spell.sta
    if spell.sign and not power:
        power = 1
    if spell.sign and power > MOST_SIGN_STA:
        raise Refusal(f"A sign takes 1 to {MOST_SIGN_STA} STA, not {power}.")
    if not power and not spell.innate:
        raise Refusal(f"{sentence_case(spell.title)} has no listed cost: give its Stamina (sta).")
    return power


def _made_up(scene: WitcherScene, args: CastArguments) -> OwnSpell:
    """A counter is the target's choice on the day, and so is no part of the spell."""
    defense = scene.content.all(Defense).get(args.defense)
    return OwnSpell(
        id=UNLISTED,
        name=args.name or "an unlisted spell",
        sta=args.sta or 0,
        defense=defense.id if defense and not defense.counter else "",
        dice=args.dice,
        type=args.type,
        effect=args.effect,
        rounds=args.rounds or 0,
    )


def _as_row(scene: WitcherScene, own: OwnSpell) -> Spell:
    results = (Consequence(effect=own.effect, rounds=str(own.rounds or "")),) if own.effect else ()
    defenses: tuple[str, ...] = (own.defense,) if own.defense else ()
    if defenses and not scene.content.row(Defense, own.defense).spells_only:
        # Quen counts only against a spell that can be blocked.
        defenses += ("block",)
    return Spell(
        id=own.id,
        name=own.name,
        text=own.summary,
        sta=own.sta,
        range="any",
        damage=own.dice,
        type=own.type,
        defenses=defenses,
        results=results,
    )


def keep_on_sheet(scene: WitcherScene, caster: Fighter, args: CastArguments) -> None:
    """Put the unlisted spell on the caster's sheet. It replaces one of the same name."""
    if args.spell != UNLISTED:
        raise Refusal("Only an unlisted spell is kept in this way. A listed one goes in the sheet's spells.")
    if not slug(args.name):
        raise Refusal('A spell needs a name to be kept under, as in name="Ice Lance".')
    if scene.content.find(Spell, args.name):
        raise Refusal(f"There is a listed spell called {quoted(args.name)}: keep this one under another name.")
    named = from_plain(OwnSpell, {"id": args.name, "name": args.name})
    own = evolve(_made_up(scene, args), id=named.id, name=named.name)
    others = [each for each in scene.now(caster).own_spells if each.id != own.id]
    if len(others) >= limits.SHEET_LIST:
        raise Refusal(f"A sheet holds at most {limits.SHEET_LIST} spells of its own.")
    scene.update(caster, own_spells=(*others, own))
    scene.say("note", f"{own.name} is kept on {caster.name}'s sheet", actor=caster)
