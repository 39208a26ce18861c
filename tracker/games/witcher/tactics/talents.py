"""Talents, monsters' abilities and First Aid, as choices for the simulator."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tracker.games.witcher.actions.abilities import played_otherwise
from tracker.games.witcher.actions.care import CareArguments
from tracker.games.witcher.rows.consequences import Ability
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.tactics import outcomes
from tracker.games.witcher.tactics.magic import PRICE_OF_STAMINA, can_spare
from tracker.model.command import Command
from tracker.rules.arguments import to_stored
from tracker.rules.common.mechanisms import uses
from tracker.rules.hooks import Origin, Source
from tracker.rules.tactics import abilities
from tracker.rules.tactics.powers import Outcome, Power, mean

_USUAL_MARGIN = 4


def _chosen(scene: WitcherScene, who: Fighter) -> list[Source[Any]]:
    """The abilities that do nothing until their bearer chooses to use them."""
    held: list[Source[Any]] = uses.abilities_of(scene, who)
    return [each for each in held if not (each.row.is_passive or each.row.defies_death or each.row.modifiers)]


def names(scene: WitcherScene, who: Fighter) -> list[str]:
    return [each.row.title for each in _chosen(scene, who)]


def powers(scene: WitcherScene, who: Fighter) -> Iterator[Power]:
    for ability in _chosen(scene, who):
        row: Ability = ability.row
        # What costs nothing, and leaves something to the GM, waits for a moment that only the GM can judge.
        needs_its_moment = row.left and not (row.is_action or row.sta or row.uses)
        if row.results and not (needs_its_moment or row.needs_gms_dc or played_otherwise(scene, row)):
            yield _as_power(scene, who, ability)
    if who.skills.get("first-aid"):
        yield _first_aid(who)


def _as_power(scene: WitcherScene, who: Fighter, ability: Source[Ability]) -> Power:
    row = ability.row
    effects = (scene.content.row(scene.viewer.effect_row, each.effect) for each in row.results if each.effect)
    is_for_friends = row.for_allies or any(each.tone == "good" for each in effects)
    return Power(
        key=f"ability {row.id}",
        title=row.title,
        aim=("friend" if is_for_friends else "foe") if row.needs_target else "self",
        command=partial(abilities.use_command, who, row),
        outcomes=partial(_outcomes, ability),
        is_ready=lambda scene, who: (
            (not row.sta or can_spare(who, row.sta)) and abilities.is_available(scene, who, ability)
        ),
        reach=None if row.lasting and row.lasting.area else 1,
        moment="action" if row.is_action else "before-acting",
        price=PRICE_OF_STAMINA * row.sta,
    )


def _outcomes(ability: Source[Ability], scene: WitcherScene, who: Fighter, target: Fighter) -> Iterator[Outcome]:
    row, victim = ability.row, Profile(scene, target)
    base = Profile(scene, who)[row.stat] + ability.amount if row.stat else 0
    margin = min(_USUAL_MARGIN, row.most_margin or _USUAL_MARGIN)
    origin = Origin(who, numbers={"rank": ability.amount, "total": base + 5, "margin": margin})
    if row.against:
        chance = outcomes.chance_to_win(base - victim.base(row.against))
    elif row.stat:
        chance = outcomes.chance_to_beat(
            base, 3 * victim[row.dc_stat] if row.dc_stat else mean(scene, row.dc, origin, who)
        )
    else:
        chance = 1
    for each in outcomes.of_results(victim, row.results, chance, origin, row.lasting):
        yield each._replace(effect=row.not_with) if row.not_with else each


def first_aid_command(who: Fighter, patient_id: str) -> Command:
    return Command("stabilize", to_stored(CareArguments(who=(patient_id,), by=(who.id,))))


def _first_aid(who: Fighter) -> Power:
    def outcome(scene: WitcherScene, who: Fighter, patient: Fighter) -> list[Outcome]:
        return [Outcome(outcomes.chance_to_beat(Profile(scene, who).base("first-aid"), -patient.hp), hp=1 - patient.hp)]

    return Power("first aid", "", "dying", lambda targets: first_aid_command(who, targets[0]), outcome, lambda *_: True)
