"""Spells and blessings, as choices for the simulator."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from tracker.games.argosa.actions.magic.casting import CastArguments
from tracker.games.argosa.attack import spell_effects
from tracker.games.argosa.rows.magic import Spell
from tracker.games.argosa.sheet import checks, spellcraft
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.games.argosa.tactics import outcomes
from tracker.model.command import Command
from tracker.rules.arguments import Ids, to_stored
from tracker.rules.tactics.abilities import is_running
from tracker.rules.tactics.powers import Outcome, Power, mean

# The risk of a mishap is about as bad as losing this many hit points.
_PRICE_OF_A_CAST = 2.0
# A spell that costs its caster Luck, an attribute or a sure mishap is as bad as losing this share of its hit points.
_SHARE_OF_A_SACRIFICE = 0.25


def _chosen(scene: ArgosaScene, who: Fighter) -> list[Spell]:
    """What is always on needs no choice."""
    return [spell for id in who.spells if (spell := scene.content.row(Spell, id)).takes != "nothing"]


def names(scene: ArgosaScene, who: Fighter) -> list[str]:
    return [spell.title for spell in _chosen(scene, who)]


def powers(scene: ArgosaScene, who: Fighter) -> Iterator[Power]:
    for spell in _chosen(scene, who):
        if spell.results_on_targets:
            yield _as_power(scene, who, spell)


def _as_power(scene: ArgosaScene, who: Fighter, spell: Spell) -> Power:
    def command(targets: Ids) -> Command:
        return Command("cast", to_stored(CastArguments(who=(who.id,), spell=spell.id, target=targets)))

    reach = ceil(mean(scene, spell.targets, spell_effects.origin_of(who, spell), who))
    is_a_sacrifice = any(each.luck or each.loss or each.mishap or each.table for each in spell.on_caster)
    # A spell that reaches no target does its work on its caster.
    is_for_caster = bool(spell.targets) and not reach
    return Power(
        key=f"spell {spell.id}",
        title=spell.title,
        aim="self" if is_for_caster else spell.aim or "foe",
        command=command,
        outcomes=partial(_outcomes, spell),
        is_ready=partial(_is_ready, spell),
        reach=max(reach, 1) if spell.targets and not spell.counts_hd else None,
        moment="action" if spell.takes == "action-and-use" else "before-acting",
        price=_PRICE_OF_A_CAST + (_SHARE_OF_A_SACRIFICE * who.max_hp if is_a_sacrifice else 0),
    )


def _is_ready(spell: Spell, scene: ArgosaScene, who: Fighter) -> bool:
    if spellcraft.casts_left(who) == 0 or (spell.aim != "foe" and is_running(who, spell.id)):
        return False
    return not any(spellcraft.objections(Profile(scene, who), spell))


def _outcomes(spell: Spell, scene: ArgosaScene, who: Fighter, target: Fighter) -> Iterator[Outcome]:
    caster, victim = Profile(scene, who), Profile(scene, target)
    if victim.is_immune(spell.id) or (spell.meant_for and set(spell.meant_for).isdisjoint(target.traits)):
        return
    chance = spellcraft.casting_check(caster, spellcraft.is_blessing(caster, spell)).chance
    if spell.aim not in ("self", "friend"):
        chance *= 1 - target.magic_resistance / 100
        if target.rank and not any(result.save for result in spell.results_on_targets):
            chance *= 1 - checks.luck_check(victim, "plain").chance
    origin = spell_effects.origin_of(who, spell)
    yield from outcomes.of_results(victim, spell.results, chance, origin, spell.lasting)
    # A caster who may pick a variant takes the first.
    variants = spell.variants if spell.rolled else spell.variants[:1]
    for variant in variants:
        yield from outcomes.of_results(victim, variant.results, chance / len(variants), origin, spell.lasting)
