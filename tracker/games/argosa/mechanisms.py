"""Argosa's side of the shared mechanisms. Each hook hands over to the module that holds the rule."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.games.argosa.actions import abilities, passing_time, upkeep
from tracker.games.argosa.attack import consequences, spell_effects
from tracker.games.argosa.harm import holds, vitals
from tracker.games.argosa.rows.basics import Ability, Consequence
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.model.casting import Casting
from tracker.rules.common.mechanisms.abilities import UseArguments
from tracker.rules.hooks import Attempt, Departure, Mechanisms, Origin, Source

_EDGES = ("adv", "disadv")


class ArgosaMechanisms(Mechanisms[ArgosaScene, Fighter]):
    def apply(self, scene: ArgosaScene, who: Fighter, results: Sequence[Consequence], origin: Origin) -> bool:
        return consequences.apply(scene, who, results, origin)

    def stock_names(self, scene: ArgosaScene, who: Fighter) -> list[str]:
        weapons = (*who.weapons, *scene.content.all(Weapon).values())
        names = (weapon.id if weapon.thrown else weapon.ammo for weapon in weapons)
        return list(dict.fromkeys(filter(None, names)))

    def is_wounded(self, who: Fighter) -> bool:
        return who.wounded

    def own_effect_fields(self, changes: Mapping[str, str]) -> dict[str, Any]:
        """`attack=adv` and `check=disadv` give an edge in place of a number."""
        fields: dict[str, Any] = {edge: [id for id, size in changes.items() if size == edge] for edge in _EDGES}
        fields["modifiers"] = {id: size for id, size in changes.items() if size not in _EDGES}
        return {name: value for name, value in fields.items() if value}

    def after_own_effect(self, scene: ArgosaScene, before: Fighter) -> None:
        vitals.update_state(scene, before)

    def leave_fight(self, scene: ArgosaScene, who: Fighter, how: Departure) -> None:
        vitals.flee(scene, who, how)
        holds.slip_away(scene, who)

    def tick_timed_harm(self, scene: ArgosaScene, who: Fighter) -> None:
        upkeep.tick_timed_harm(scene, who)

    def endless_harm(self, scene: ArgosaScene, who: Fighter) -> list[str]:
        return passing_time.endless_harm(scene, who)

    def tend(self, scene: ArgosaScene, who: Fighter) -> None:
        passing_time.tend(scene, who)

    def calm_down(self, scene: ArgosaScene, who: Fighter) -> None:
        passing_time.calm_down(scene, who)

    def own_timers(self, who: Fighter) -> list[int]:
        return [wound.rounds for wound in who.wounds if wound.rounds]

    def after_rounds(self, scene: ArgosaScene, who: Fighter, rounds: int) -> None:
        passing_time.after_rounds(scene, who, rounds)

    def after_days(self, scene: ArgosaScene, who: Fighter, days: int) -> None:
        passing_time.pass_days(scene, who, days, resting=False)

    def land_casting(self, scene: ArgosaScene, caster: Fighter, casting: Casting, target: Fighter) -> None:
        spell_effects.land_again(scene, caster, casting, target)

    def attempt(
        self, scene: ArgosaScene, who: Fighter, ability: Source[Ability], targets: Sequence[Fighter], args: UseArguments
    ) -> Attempt | None:
        return abilities.attempt(scene, who, ability.row, targets, args.mod)
