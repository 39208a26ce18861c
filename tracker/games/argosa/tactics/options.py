"""Class options and monsters' powers, as choices for the simulator."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import Any

from tracker.games.argosa.rows.basics import Ability
from tracker.games.argosa.sheet import checks, limits
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.games.argosa.tactics import outcomes
from tracker.rules.common.mechanisms import uses
from tracker.rules.hooks import Origin, Source
from tracker.rules.tactics import abilities
from tracker.rules.tactics.powers import EVERYONE, Moment, Outcome, Power, mean_of


def _chosen(scene: ArgosaScene, who: Fighter) -> list[Source[Any]]:
    """The abilities that do nothing until their bearer chooses to use them."""
    held: list[Source[Any]] = uses.abilities_of(scene, who)
    return [each for each in held if _does_something(each.row)]


def _does_something(row: Ability) -> bool:
    return bool(row.results or row.draws or row.reaction or row.ends or row.adds_trauma)


def names(scene: ArgosaScene, who: Fighter) -> list[str]:
    return [each.row.title for each in _chosen(scene, who)]


def powers(scene: ArgosaScene, who: Fighter) -> Iterator[Power]:
    for ability in _chosen(scene, who):
        row: Ability = ability.row
        # Anything else that takes no use depends on something that only the GM can judge.
        is_at_will = not row.calling and (row.action or _works_on_all_in_sight(row))
        if (row.uses or is_at_will) and (row.results or row.draws) and not (row.reaction or row.costs_reroll):
            yield _as_power(scene, who, ability)


def _works_on_all_in_sight(row: Ability) -> bool:
    """What costs nothing and makes foes save is a gaze, an aura or the like."""
    is_free = not (row.uses or row.action)
    return is_free and row.needs_target and not row.for_allies and _allows_a_save(row)


def _allows_a_save(row: Ability) -> bool:
    return any(each.save or each.check or each.contest for each in row.results)


def _reach_of(row: Ability) -> int | None:
    if row.most_targets:
        return ceil(mean_of(row.most_targets))
    if _works_on_all_in_sight(row):
        return EVERYONE
    is_area = row.action or (row.lasting is not None and row.lasting.area)
    return None if is_area else 1


def _as_power(scene: ArgosaScene, who: Fighter, ability: Source[Ability]) -> Power:
    row = ability.row
    backfire = 0.0
    if row.backfires:
        failure = 1 - _chance_to_work(scene, who, row)
        backfire = failure * who.max_hp / 2
    return Power(
        key=f"ability {row.id}",
        title=row.title,
        aim=("friend" if row.for_allies else "foe") if row.needs_target else "self",
        command=partial(abilities.use_command, who, row),
        outcomes=partial(_outcomes, ability),
        is_ready=partial(_is_ready, ability),
        reach=_reach_of(row),
        moment=_moment_of(row),
        price=backfire,
        is_effortless=_works_on_all_in_sight(row),
    )


def _moment_of(row: Ability) -> Moment:
    """What harms a foe with neither an action nor a save must ride on a hit."""
    if row.action:
        return "action"
    is_unavoidable = row.needs_target and not (row.for_allies or _allows_a_save(row) or row.lasting)
    return "after-a-hit" if is_unavoidable else "before-acting"


def _is_ready(ability: Source[Ability], scene: ArgosaScene, who: Fighter) -> bool:
    row = ability.row
    if any(who.effect(each.effect) for each in row.draws):
        return False
    # What is limited for each target is used only once, on whoever is best then.
    is_spent = row.limit and any(limits.is_reached(scene, who, row, each) for each in scene.combatants)
    return abilities.is_available(scene, who, ability) and not is_spent


def _chance_to_work(scene: ArgosaScene, who: Fighter, row: Ability) -> float:
    about = (row.skill,) if row.skill else ()
    return checks.attribute_check(Profile(scene, who), row.check, about).chance if row.check else 1


def _outcomes(ability: Source[Ability], scene: ArgosaScene, who: Fighter, target: Fighter) -> Iterator[Outcome]:
    row, victim = ability.row, Profile(scene, target)
    chance, origin = _chance_to_work(scene, who, row), Origin(who, numbers={"rank": ability.amount})
    yield from outcomes.of_results(victim, row.results, chance, origin, row.lasting)
    for each in row.draws:
        yield from outcomes.of_results(victim, [each], chance / len(row.draws), origin)
