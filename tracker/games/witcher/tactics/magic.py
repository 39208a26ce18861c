"""Spells, signs, invocations and monsters' own powers, as choices for the simulator."""

from collections.abc import Iterator
from functools import partial

from tracker.games.witcher.actions.magic import costs, landing, spells
from tracker.games.witcher.actions.magic.spells import CastArguments
from tracker.games.witcher.actions.moves import DoArguments
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.tactics import outcomes
from tracker.model.casting import Casting
from tracker.model.command import Command
from tracker.rules.arguments import Ids, to_stored
from tracker.rules.common.effects import with_rows
from tracker.rules.common.mechanisms.casting_commands import CastingArguments
from tracker.rules.hooks import Origin
from tracker.rules.tactics.abilities import is_running
from tracker.rules.tactics.powers import Outcome, Power, mean, mean_rounds
from tracker.rules.tactics.worth import is_in_danger

# Everybody keeps this much Stamina for defenses.
RESERVE = 5
# A point of Stamina, and the risk of a fumble, are about as bad as losing this many hit points.
PRICE_OF_STAMINA = 0.1
_PRICE_OF_A_CAST = 1.0
# A spell is begun only if it can be kept up for this many rounds.
_ROUNDS_OF_UPKEEP = 2
_WORDS_OF_AN_AREA = ("cone", "line", "radius", "area", "sphere", "circle")
_USUAL_MARGIN = 4


def known_spells(scene: WitcherScene, who: Fighter) -> list[Spell]:
    if not (who.spells or who.own_spells):
        return []
    every = spells.open_to(scene, who)
    return [every[id] for id in (*who.spells, *(each.id for each in who.own_spells)) if id in every]


def can_spare(who: Fighter, stamina: int) -> bool:
    return who.tireless or who.sta - stamina >= RESERVE


def powers(scene: WitcherScene, who: Fighter) -> Iterator[Power]:
    """Each way of each spell that is within the caster's Vigor, and resting to cast again."""
    cost_of_attacks = []
    for listed in known_spells(scene, who):
        for way in [each.id for each in listed.ways] or [""]:
            spell = listed.in_way(way)
            for power in _strengths(scene, who, spell):
                yield _as_power(scene, who, listed.title, spell, way, power)
                if spell.damage and not spell.innate:
                    cost_of_attacks.append(costs.cost_of(scene, who, power).sta)
    if cost_of_attacks and not who.tireless:
        yield _recovering(who, min(cost_of_attacks))


def _strengths(scene: WitcherScene, who: Fighter, spell: Spell) -> list[int]:
    """The Stamina to put into it. Where the caster chooses, that is the least or the most that Vigor allows."""
    if spell.innate:
        return [spell.sta]
    # What is left to the GM of a spell that the caster keeps up on itself is mostly its drawback.
    has_unknown_terms = spell.on_self and spell.left and spell.lasting and spell.lasting.upkeep
    if has_unknown_terms or not (spell.damage or spell.results):
        return []
    wanted = [spell.sta] if spell.sta else range(1, spells.MOST_SIGN_STA + 1)
    # Dimeritium may have taken some of its Vigor for a while, and a talent may have added some.
    vigor = max(Profile(scene, who).vigor().value, who.vigor)
    allowed = [power for power in wanted if costs.cost_of(scene, who, power).sta <= vigor]
    return sorted({*allowed[:1], *allowed[-1:]})


def _as_power(scene: WitcherScene, who: Fighter, title: str, spell: Spell, way: str, power: int) -> Power:
    def command(targets: Ids) -> Command:
        args = CastArguments(who=(who.id,), spell=spell.id, way=way, sta=None if spell.sta else power, target=targets)
        return Command("cast", to_stored(args))

    origin = Origin(who, numbers={"cost": power})
    upkeep = (
        max(round(mean(scene, spell.lasting.upkeep, origin, who)), 1) if spell.lasting and spell.lasting.upkeep else 0
    )
    is_for_friends = not spell.is_attack and (spell.on_self or _is_helpful(scene, spell))
    is_for_caster = spell.range.lower() == "self" or any(each.summons for each in spell.results)
    is_area = any(word in spell.range.lower() for word in _WORDS_OF_AN_AREA)
    return Power(
        key=f"spell {spell.id} {way} {power}",
        title=title,
        aim=("self" if is_for_caster else "friend") if is_for_friends else "foe",
        command=command,
        outcomes=partial(_outcomes, spell, power),
        is_ready=partial(_is_ready, spell, power, upkeep),
        reach=None if is_area else 1,
        price=0 if spell.innate else _PRICE_OF_A_CAST + PRICE_OF_STAMINA * (power + upkeep * _ROUNDS_OF_UPKEEP),
        binds=bool(upkeep),
    )


def _is_helpful(scene: WitcherScene, spell: Spell) -> bool:
    effects = (scene.content.row(scene.viewer.effect_row, each.effect) for each in spell.results if each.effect)
    return any(each.heal or each.summons for each in spell.results) or any(each.tone == "good" for each in effects)


def _is_ready(spell: Spell, power: int, upkeep: int, scene: WitcherScene, who: Fighter) -> bool:
    if is_running(who, spell.id):
        return False
    if spell.innate:
        return True
    if any(casting.upkeep for casting in who.castings):
        return False
    profile, cost = Profile(scene, who), costs.cost_of(scene, who, power)
    is_within_vigor = not cost.over_vigor and upkeep <= profile.vigor().value
    return is_within_vigor and "no-magic" not in profile.flags and can_spare(who, cost.sta + upkeep * _ROUNDS_OF_UPKEEP)


def _outcomes(spell: Spell, power: int, scene: WitcherScene, who: Fighter, target: Fighter) -> Iterator[Outcome]:
    victim = Profile(scene, target)
    if victim.is_immune(*landing.kinds_of(spell)):
        return
    # A fixed DC stands in for the base and an average die.
    base = spell.dc - 5 if spell.dc else Profile(scene, who).base(spell.skill)
    chance, margin = 1.0, _USUAL_MARGIN
    if spell.defenses:
        lead = base - victim.base(scene.content.row(Defense, spell.defenses[0]).skill or "dodge")
        chance, margin = outcomes.chance_to_win(lead), max(_USUAL_MARGIN + lead // 2, 1)
    if spell.must_beat:
        chance *= outcomes.chance_to_beat(base, mean(scene, spell.must_beat, Origin(), target))
    margin = min(margin, spell.most_margin or spell.hits_by_margin or margin)
    origin = Origin(who, numbers={"cost": power, "total": base + 5, "margin": margin, "target-hp": target.max_hp})
    if spell.chance:
        chance *= min(mean(scene, spell.chance, origin, who) / 100, 1)
    results = spell.results
    if spell.damage:
        damage = _damage(spell, origin, victim)
        yield from _damage_over_time(spell, origin, victim, chance, damage)
        if damage < 1:
            results = tuple(each for each in results if not each.effect)
    yield from outcomes.of_results(victim, results, chance, origin, spell.lasting)


def _damage(spell: Spell, origin: Origin, victim: Profile) -> float:
    times = (
        origin.numbers["cost"] if spell.damage_per_sta else origin.numbers["margin"] if spell.damage_per_margin else 1
    )
    blow = Blow(0, type=spell.type, counts_as=landing.kinds_of(spell))
    hits = max(mean(victim.scene, spell.hits_formula, origin, victim.who), 1)
    return hits * outcomes.damage_through(victim, blow, spell.damage, times=times)


def _damage_over_time(spell: Spell, origin: Origin, victim: Profile, chance: float, damage: float) -> Iterator[Outcome]:
    strikes = spell.lasting.strikes if spell.lasting else ("entry",)
    if "entry" in strikes:
        yield Outcome(chance, hp=-damage)
    if spell.lasting and "round" in strikes:
        rounds = mean_rounds(victim.scene, spell.lasting, origin, victim.who) - 1
        yield Outcome(chance, hp_a_round=-damage, rounds=min(rounds, _ROUNDS_OF_UPKEEP))


def _recovering(who: Fighter, cost: int) -> Power:
    """A turn of rest buys about one more spell, which is half of what two turns of casting would do."""
    command = Command("do", to_stored(DoArguments(who=(who.id,), action="recover")))
    return Power(
        key="recover",
        title="",
        aim="self",
        command=lambda _: command,
        outcomes=lambda *_: [Outcome(attack=0.5, rounds=1)],
        is_ready=lambda _, caster: not can_spare(caster, cost) and caster.sta < caster.max_sta,
    )


def spells_to_drop(scene: WitcherScene, who: Fighter) -> Iterator[Command]:
    """The caster lets go of a spell that is of no more use, or whose next upkeep it cannot spare."""
    for casting in who.castings:
        is_too_dear = not can_spare(who, casting.upkeep) or casting.upkeep > Profile(scene, who).vigor().value
        if casting.upkeep and (is_too_dear or _has_done_its_work(scene, who, casting)):
            yield Command("drop", to_stored(CastingArguments(who=(who.id,), spell=casting.id)))


def _has_done_its_work(scene: WitcherScene, who: Fighter, casting: Casting) -> bool:
    """Every foe under it has fallen, and no friend whom it heals is in danger."""
    under = [each for each in map(scene.find, casting.under) if each and not each.gone]
    in_need = (_needs(scene, each, casting) if each.side == who.side else each.state == "up" for each in under)
    return bool(casting.under) and not casting.summoned and not any(in_need)


def _needs(scene: WitcherScene, friend: Fighter, casting: Casting) -> bool:
    kept = (rule for effect, rule in with_rows(scene, friend, EffectRule) if casting.key in effect.kept_by)
    return is_in_danger(friend) or not all(rule.heal for rule in kept)
