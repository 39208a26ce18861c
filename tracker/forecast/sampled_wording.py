"""Sampled odds as short figures, the most telling first."""

from tracker.forecast.odds import percent
from tracker.forecast.sampling import Fate, SampledOdds

# A rarer condition than this is lost in the margin.
_LEAST_CONDITION = 0.02


def figures_by_name(odds: SampledOdds) -> list[tuple[str, list[str]]]:
    """Each target's figures, and then the actor's risk. One who is its own target has both on one row."""
    rows = [(each.name, _target_figures(odds, each)) for each in odds.targets]
    if odds.actor and not any(each is odds.actor for each in odds.targets):
        rows.append((odds.actor.name, [*_mishap(odds, odds.actor), *_harm(odds, odds.actor), *_conditions(odds.actor)]))
    return [(name, figures) for name, figures in rows if figures]


def sampled_text(odds: SampledOdds) -> str:
    return f"sampled ±{odds.margin:.0%}"


def method_text(odds: SampledOdds) -> str:
    if odds.is_certain:
        return "It rolls no dice."
    return f"Sampled from {odds.tries:,} tries, so each chance is good to ±{odds.margin:.0%}."


def _target_figures(odds: SampledOdds, fate: Fate) -> list[str]:
    if fate.takes_hold is None:
        return [*(_harm(odds, fate) or ["no damage"]), *_conditions(fate)]
    is_actor = fate is odds.actor
    hold = f"{'works' if is_actor else 'takes hold'} {percent(fate.takes_hold)}"
    healing = [f"mean healing {fate.mean_healing:.1f}"] if fate.mean_healing else []
    harm, conditions = _harm(odds, fate), _conditions(fate)
    # A trace of damage, such as a mishap does, must not push the spell's own condition off the line.
    results = [*harm, *conditions] if fate.mean_damage >= 1 else [*conditions, *harm]
    return [hold, *(_mishap(odds, fate) if is_actor else []), *healing, *results]


def _mishap(odds: SampledOdds, fate: Fate) -> list[str]:
    return [f"{odds.mishap_name} {percent(fate.mishap)}"] if fate.mishap else []


def _harm(odds: SampledOdds, fate: Fate) -> list[str]:
    """As for an attack, `down` is shown only where it says more than `kill`."""
    # On the actor's row, "damage" would read as what it deals.
    damage = f"mean loss {fate.mean_damage:.1f} HP" if fate is odds.actor else f"mean damage {fate.mean_damage:.1f}"
    figures = [damage] if round(fate.mean_damage, 1) else []
    if percent(fate.down) != percent(fate.kill):
        figures.append(f"down {percent(fate.down)}")
    if fate.kill:
        figures.append(f"kill {percent(fate.kill)}")
    return figures


def _conditions(fate: Fate) -> list[str]:
    return [f"{name} {percent(chance)}" for name, chance in fate.conditions.items() if chance >= _LEAST_CONDITION]
