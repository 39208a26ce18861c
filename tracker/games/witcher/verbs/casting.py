"""Signs, spells, invocations and monsters' powers."""

from contextlib import suppress

from tracker.errors import Refusal
from tracker.games.witcher.actions.magic import casting, costs, counters, dimeritium, spells
from tracker.games.witcher.actions.magic.spells import NO_DEFENSE, UNLISTED, CastArguments
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.rows.wording.spells import cost_text
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.verbs.fighting import AIM
from tracker.games.witcher.verbs.params import (
    DAMAGE_TYPE,
    DEFENSE_LUCK,
    LUCK,
    MOD,
    SITUATIONS,
    as_second_action,
    extra_action,
    first,
)
from tracker.model.formulas import filled_in
from tracker.rules.params import actor, flag, number, options_of, rows, subject, target
from tracker.rules.ruleset import Option, Param, Verb
from tracker.text import listed, spaced

_UNLISTED_DEFENSES = ("dodge", "block", "resist-magic")

# Which spell


def _as_extra(scene: WitcherScene, args: CastArguments) -> bool | None:
    spell = scene.content.all(Spell).get(args.spell)
    return None if spell and spell.whole_turn else as_second_action(scene, args.who)


def _spells(scene: WitcherScene, args: CastArguments) -> list[Option]:
    """The sheet's spells come first, in its order, and then the others of the caster's own kind of magic."""
    who = first(scene, args.who)
    on_sheet = [*who.spells, *(each.id for each in who.own_spells)] if who else []
    own_kind = _kind_cast_by(who) if who else ""

    def lateness(spell: Spell) -> tuple[int, bool, str]:
        place = on_sheet.index(spell.id) if spell.id in on_sheet else len(on_sheet)
        return place, spell.kind != own_kind, spell.id

    ordered = sorted(spells.open_to(scene, who).values(), key=lateness)
    return [Option(each.id, each.title, _spell_hint(each)) for each in ordered]


def _kind_cast_by(who: Fighter) -> str:
    if "witcher" in (who.creature, who.profession):
        return "sign"
    return "invocation" if who.is_priest else "spell"


def _spell_hint(spell: Spell) -> str:
    cost = "" if spell.innate or spell.id == UNLISTED else cost_text(spell)
    return " · ".join(filter(None, (cost, spell.text)))


def _row(scene: WitcherScene, args: CastArguments) -> Spell | None:
    return spells.open_to(scene, first(scene, args.who)).get(args.spell)


def _spell(scene: WitcherScene, args: CastArguments) -> Spell | None:
    """The spell, in the way that is chosen so far."""
    row = _row(scene, args)
    return row.in_way(args.way) if row else None


def _is_unlisted(scene: WitcherScene, args: CastArguments) -> bool:
    return args.spell == UNLISTED


def _takes_dice(scene: WitcherScene, args: CastArguments) -> bool:
    spell = _spell(scene, args)
    return _is_unlisted(scene, args) or bool(spell and spell.heals_as_typed)


def _ways(scene: WitcherScene, args: CastArguments) -> list[Option]:
    row = _row(scene, args)
    return [Option(way.id, spaced(way.id), f"{way.sta} STA" if way.sta else "") for way in (row.ways if row else ())]


def _has_ways(scene: WitcherScene, args: CastArguments) -> bool:
    return bool(_ways(scene, args))


def _usual_way(scene: WitcherScene, args: CastArguments) -> str | None:
    row = _row(scene, args)
    with suppress(Refusal):
        return spells.way_of(row, args) if row else None
    return None


def _is_dispel(scene: WitcherScene, args: CastArguments) -> bool:
    spell = _row(scene, args)
    return spell is not None and spell.undoes == "one-beaten"


def _running(scene: WitcherScene, args: CastArguments) -> list[Option]:
    who = first(scene, args.target) if _is_dispel(scene, args) else None
    marks = {each.mark.id: each.mark for each in counters.running_on(scene, who)} if who else {}
    return [Option(each.id, each.name, f"cast at {each.total} for {each.cost} STA") for each in marks.values()]


def _first_running(scene: WitcherScene, args: CastArguments) -> str | None:
    return next((each.id for each in _running(scene, args)), None)


# At whom


def _reaches_others(scene: WitcherScene, args: CastArguments) -> bool:
    spell = _spell(scene, args)
    return not spell or spell.range != "self" or spell.is_attack


def _usual_targets(scene: WitcherScene, args: CastArguments) -> list[str] | None:
    """With None, the prompt offers an opponent."""
    spell, caster = _spell(scene, args), first(scene, args.who)
    if spell is None or caster is None or spell.id == UNLISTED:
        return None
    if inside := _last_inside(scene, caster, spell):
        return inside
    if spell.undoes == "one-beaten":
        return _likeliest_to_dispel(scene, caster)
    if spell.on_self:
        return [caster.id]
    return None if spell.is_attack or spell.results or spell.must_beat or spell.innate else []


def _last_inside(scene: WitcherScene, caster: Fighter, spell: Spell) -> list[str]:
    """Those who are in the area if it still stands, or else those who were named when it was last cast."""
    standing = next((each for each in reversed(caster.castings) if each.id == spell.id and each.area), None)
    present = [who for who in scene.combatants if not who.gone]
    if standing:
        return [who.id for who in present if who.id in standing.under]
    return [who.id for who in present if who.habits.get(casting.inside_habit(spell)) == caster.id]


def _likeliest_to_dispel(scene: WitcherScene, caster: Fighter) -> list[str] | None:
    """An opponent who keeps up a spell comes before a friend who bears one."""
    bearers = [who for who in scene.combatants if not who.gone and counters.running_on(scene, who)]
    bearers.sort(key=lambda who: (not (who.castings and who.side != caster.side), who.side != caster.side))
    return [bearers[0].id] if bearers else None


def _spell_defenses(scene: WitcherScene, args: CastArguments) -> list[Option]:
    """Every defense, with those that the spell allows first, and then the counters."""
    spell = _spell(scene, args)
    allowed = spell.defenses if spell else ()
    if _is_unlisted(scene, args):
        allowed = _UNLISTED_DEFENSES
    ordered = sorted(scene.content.all(Defense).values(), key=lambda each: (each.id not in allowed, not each.counter))
    return [*options_of(ordered), Option(NO_DEFENSE, NO_DEFENSE, "a willing target, or a spell with no defense")]


def _usual_spell_defense(scene: WitcherScene, args: CastArguments) -> str | None:
    """A friend does not defend unless the GM says so."""
    spell, caster = _spell(scene, args), first(scene, args.who)
    defenses = spell.defenses if spell else ()
    if _is_unlisted(scene, args):
        defenses = _UNLISTED_DEFENSES
    if not defenses:
        return None
    sides = {each.side for each in scene.combatants if each.id in args.target}
    return NO_DEFENSE if caster and sides == {caster.side} else defenses[0]


# At what cost


def _usual_cost(scene: WitcherScene, args: CastArguments) -> int | None:
    spell = _spell(scene, args)
    return (spell.sta or 1) if spell and not spell.innate and not _is_dispel(scene, args) else None


def _power(scene: WitcherScene, args: CastArguments, spell: Spell) -> int:
    if _is_dispel(scene, args) and not args.sta:
        with suppress(Refusal):
            return counters.half(counters.to_undo(scene, scene.many(args.target), args.undoes).mark.cost)
    return args.sta or spell.sta


def _costs(scene: WitcherScene, args: CastArguments) -> list[tuple[str, str]]:
    spell, caster = _spell(scene, args), first(scene, args.who)
    power = _power(scene, args, spell) if spell and not spell.innate else 0
    if spell is None or caster is None or not power:
        return []
    cost = costs.cost_of(scene, caster, power)
    text = f"Costs {cost.sta} of {caster.sta} Stamina"
    if spell.lasting and spell.lasting.upkeep:
        upkeep = filled_in(spell.lasting.upkeep, lambda name: power)
        text += f", then {'1' if upkeep == '0' else upkeep} a round"
    text += f" · Vigor {Profile(scene, caster).vigor().value}"
    if cost.spent_earlier:
        text += f", {cost.spent_earlier} used this round"
    lines = [(f"! {text} · {cost.over_vigor} over it costs {cost.hp} HP", "warn") if cost.hp else (text, "")]
    if active := casting.other_active_spells(caster, spell):
        lines.append((f"! Keeping up {listed(active, 'and')}, so it should cast nothing else", "warn"))
    return lines


_CAST = Verb(
    "cast",
    "cast a spell, a sign or an invocation; for an unlisted one, give its cost, defense and dice",
    (
        actor(),
        Param(
            "spell",
            "option",
            hint="the spell or power; make one up by any other name, such as Ice Lance",
            required=True,
            options=_spells,
            catch_all=(UNLISTED, "name"),
        ),
        target(required=False)._replace(when=_reaches_others, suggest=_usual_targets),
        Param(
            "way",
            "option",
            "word",
            "which of the spell's uses is meant",
            options=_ways,
            suggest=_usual_way,
            when=_has_ways,
        ),
        Param(
            "undoes",
            "option",
            "word",
            "the running spell that a Dispel is to end",
            options=_running,
            suggest=_first_running,
            when=_is_dispel,
        ),
        number("sta", "the Stamina spent on the spell", lowest=1, highest=1000, title="Stamina")._replace(
            suggest=_usual_cost
        ),
        Param(
            "defense",
            "option",
            "word",
            "how the target defends, or counters the spell",
            options=_spell_defenses,
            suggest=_usual_spell_defense,
            when=_reaches_others,
        ),
        Param(
            "dice",
            "amount",
            "named",
            "the damage, in place of any that is listed, or the HP that a ritual restores",
            when=_takes_dice,
        ),
        DAMAGE_TYPE._replace(when=_is_unlisted),
        Param(
            "effect",
            "option",
            "named",
            "the effect that an unlisted spell gives",
            options=rows(EffectRule),
            when=_is_unlisted,
        ),
        number("rounds", "how many rounds an unlisted spell's effect lasts", lowest=1)._replace(when=_is_unlisted),
        Param("name", "text", "named", "what an unlisted spell is called", when=_is_unlisted),
        flag("keep", "keep an unlisted spell on the caster's sheet, under its name", when=_is_unlisted),
        MOD,
        AIM._replace(rare=True),
        SITUATIONS._replace(rare=True),
        extra_action(_as_extra),
        LUCK,
        Param("by", "who", "named", "anyone who meets the spell with Dispel first", rare=True, title="dispeller"),
        number("defense-mod", "the GM's own modifier to the defense", lowest=None, rare=True, title="defense modifier"),
        DEFENSE_LUCK,
    ),
    casting.cast,
    "m",
    "magic",
    reviewed=True,
    sampled=True,
    adds_combatants=True,
    costs=_costs,
    group="Attacks",
)
_DIMERITIUM = Verb(
    "dimeritium",
    "dimeritium touches a caster, or is near one",
    (
        subject(),
        number("units", "the units of it within 5 m; 0 once it is gone", highest=100)._replace(
            place="position", if_empty="it touches"
        ),
    ),
    dimeritium.expose,
    group="Harm",
)

CASTING = (_CAST, _DIMERITIUM)
