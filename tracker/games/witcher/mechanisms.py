"""The Witcher's side of the shared mechanisms. Each hook hands over to the module that holds the rule."""

from collections.abc import Sequence
from typing import Any

from tracker.games.witcher.actions import abilities, items, moves, passing_time, resting, upkeep
from tracker.games.witcher.actions.magic import costs, landing
from tracker.games.witcher.harm import conditions, consequences, healing, vitals
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.rows.consequences import Ability, Consequence, EffectRule, Trigger
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.casting import Casting
from tracker.rules.common.effects import rows_on
from tracker.rules.hooks import Attempt, Departure, Mechanisms, Origin, Source


class WitcherMechanisms(Mechanisms[WitcherScene, Fighter]):
    def apply(self, scene: WitcherScene, who: Fighter, results: Sequence[Consequence], origin: Origin) -> bool:
        """A target's defense has come before this, so they always take hold."""
        user = scene.now(origin.user) if origin.user else None
        consequences.apply(scene, who, results, Cause(user, origin=origin))
        return True

    def stock_names(self, scene: WitcherScene, who: Fighter) -> list[str]:
        return items.stock_names(scene, who)

    def is_wounded(self, who: Fighter) -> bool:
        return who.below_threshold

    def why_trigger_fails(self, scene: WitcherScene, who: Fighter, source: Source[Any], trigger: Trigger) -> str:
        if trigger.is_regeneration and "no-regeneration" in Profile(scene, who).flags:
            return f"{who.name} cannot regenerate"
        if trigger.unless_struck and who.struck:
            return f"{who.name} was hit, so {source.row.title} heals nothing this round"
        return ""

    def after_own_effect(self, scene: WitcherScene, before: Fighter) -> None:
        conditions.keep_stamina_in_bounds(scene, before)
        conditions.follow_toxicity_limit(scene, before)
        for rule in rows_on(scene, scene.now(before), EffectRule):
            healing.recount_after(scene, before, rule)
        vitals.rise_if_able(scene, before)

    def leave_fight(self, scene: WitcherScene, who: Fighter, how: Departure) -> None:
        moves.leave_fight(scene, who, how)

    def tick_timed_harm(self, scene: WitcherScene, who: Fighter) -> None:
        upkeep.tick_timed_effects(scene, who)

    def endless_harm(self, scene: WitcherScene, who: Fighter) -> list[str]:
        return passing_time.endless_harm(scene, who)

    def tend(self, scene: WitcherScene, who: Fighter) -> None:
        passing_time.tend(scene, who)

    def calm_down(self, scene: WitcherScene, who: Fighter) -> None:
        passing_time.calm_down(scene, who)

    def after_rounds(self, scene: WitcherScene, who: Fighter, rounds: int) -> None:
        passing_time.after_rounds(scene, who, rounds)

    def after_days(self, scene: WitcherScene, who: Fighter, days: int) -> None:
        resting.let_days_pass(scene, who, days)

    def pay_upkeep(self, scene: WitcherScene, caster: Fighter, casting: Casting) -> bool:
        return costs.pay_upkeep(scene, caster, casting)

    def land_casting(self, scene: WitcherScene, caster: Fighter, casting: Casting, target: Fighter) -> None:
        landing.land_again(scene, caster, casting, target)

    def resists_casting(self, scene: WitcherScene, caster: Fighter, casting: Casting, target: Fighter) -> bool:
        if casting.kind == Spell.KIND:
            return landing.resists_again(scene, caster, casting, target)
        return abilities.resists_again(scene, casting, target)

    def attempt(
        self,
        scene: WitcherScene,
        who: Fighter,
        ability: Source[Ability],
        targets: Sequence[Fighter],
        args: abilities.TalentArguments,
    ) -> Attempt | None:
        return abilities.attempt(scene, who, ability, targets, args)
