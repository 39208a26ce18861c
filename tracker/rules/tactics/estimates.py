"""What each combatant's powers and weapons are likely to do, worked out once for all the playings of a fight."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from attrs import evolve

from tracker.model.combatant import Combatant, Effect
from tracker.rules.ruleset import Scene
from tracker.rules.tactics.powers import Estimate, Outcomes, Power

T = TypeVar("T")
# A combatant's usual damage is its mean against this many of its foes.
_FOES_SAMPLED = 4


class Judge(NamedTuple):
    """What a game tells the engine about its combatants."""

    is_fighting: Callable[[Any], bool]
    # It names every spell, item and ability that the combatant could choose to use.
    names: Callable[[Scene[Any], Any], Iterable[str]]
    powers: Callable[[Scene[Any], Any], Iterable[Power]]
    # These are the outcomes of a turn with the combatant's usual weapon.
    usual_attack: Estimate
    # It says whether an effect's row changes what can harm its bearer, or what its bearer can harm.
    changes_immunity: Callable[[Any], bool]


class Estimates:
    """They go by the sheets as the fight began, so they are the same whichever playing first asks for one."""

    def __init__(self, start: Scene[Any], judge: Judge) -> None:
        self._start, self._judge = start, judge
        self._known: dict[Hashable, Any] = {}
        # What is known of those who join later holds only for the playing in which they joined.
        self._playing: Scene[Any] | None = None
        self._known_of_newcomers: dict[Hashable, Any] = {}

    def powers(self, scene: Scene[Any], who: Combatant) -> list[Power]:
        return self._once(scene, "powers", (who,), lambda view, user: list(self._judge.powers(view, user)))

    def outcomes(self, scene: Scene[Any], key: str, estimate: Estimate, who: Combatant, target: Combatant) -> Outcomes:
        on_user, on_target = self._immunities_of(who), self._immunities_of(target)

        def work_out(view: Scene[Any], user: Combatant, victim: Combatant) -> Outcomes:
            return tuple(estimate(view, _with_only(user, on_user), _with_only(victim, on_target)))

        return self._once(scene, (key, on_user, on_target), (who, target), work_out)

    def usual_damage(self, scene: Scene[Any], who: Combatant) -> float:
        """What it deals to one foe in a round, with its weapon or its best power."""
        return self._once(scene, "damage", (who,), self._work_out_usual_damage)

    def _work_out_usual_damage(self, view: Scene[Any], who: Combatant) -> float:
        foes = [each for each in view.combatants if each.side != who.side and self._judge.is_fighting(each)]
        ways = {"usual attack": self._judge.usual_attack}
        for power in self.powers(view, who):
            if power.aim == "foe" and power.moment == "action" and power.is_ready(view, who):
                ways[power.key] = power.outcomes
        best = [
            max(_damage(self.outcomes(view, key, estimate, who, foe), foe) for key, estimate in ways.items())
            for foe in foes[:_FOES_SAMPLED]
        ]
        return sum(best) / len(best) if best else 0.0

    @cached_property
    def _immunities(self) -> set[str]:
        effects = self._start.content.all(self._start.viewer.effect_row)
        return {id for id, row in effects.items() if self._judge.changes_immunity(row)}

    def _immunities_of(self, who: Combatant) -> tuple[str, ...]:
        return tuple(each.id for each in who.effects if each.id in self._immunities) if who.effects else ()

    def _once(self, scene: Scene[Any], what: Hashable, about: tuple[Combatant, ...], work_out: Callable[..., T]) -> T:
        key = (what, about[0].id, about[-1].id)
        if key in self._known:
            return cast(T, self._known[key])
        at_start = [self._start.find(who.id) for who in about]
        if all(at_start):
            self._known[key] = result = work_out(self._start, *at_start)
            return result
        if scene is not self._playing:
            self._playing, self._known_of_newcomers = scene, {}
        if key not in self._known_of_newcomers:
            self._known_of_newcomers[key] = work_out(scene, *about)
        return cast(T, self._known_of_newcomers[key])


def _with_only(who: Combatant, effect_ids: tuple[str, ...]) -> Combatant:
    return evolve(who, effects=tuple(Effect(id=id) for id in effect_ids)) if effect_ids or who.effects else who


def _damage(outcomes: Outcomes, foe: Combatant) -> float:
    return sum(each.chance * min(-each.hp, foe.max_hp) for each in outcomes)
