"""The Witcher's side of the `Ruleset` contract. Each hook hands over to the module that holds the rule."""

from collections.abc import Sequence

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.witcher.actions import care, initiative, upkeep, verbal
from tracker.games.witcher.attack import riding
from tracker.games.witcher.forms import edits, gear_fields
from tracker.games.witcher.forms.fields import exported_fields, sheet_fields
from tracker.games.witcher.forms.rule_tables import RULE_TABLES
from tracker.games.witcher.harm import conditions, saves, vitals, wounds
from tracker.games.witcher.mechanisms import WitcherMechanisms
from tracker.games.witcher.rows.basics import STATS, TARGETS, Skill
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.moves import Strike
from tracker.games.witcher.sheet import turn
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.verbs.casting import CASTING
from tracker.games.witcher.verbs.fighting import ATTACK, FIGHTING
from tracker.games.witcher.verbs.items import ITEMS
from tracker.games.witcher.verbs.riding import RIDING
from tracker.games.witcher.verbs.surroundings import SURROUNDINGS
from tracker.games.witcher.verbs.talents import WITH_TALENTS
from tracker.games.witcher.verbs.talking import TALKING
from tracker.games.witcher.verbs.tending import TENDING
from tracker.games.witcher.viewer import WitcherViewer
from tracker.model.types import Data
from tracker.rules.arguments import Arguments
from tracker.rules.common import effects, hit_points
from tracker.rules.common.mechanisms.verbs import MECHANISM_ROLLS
from tracker.rules.content import Content
from tracker.rules.ruleset import Field, Option, Ruleset

_ROLLS = {
    "attack": "the attacker's, caster's or speaker's roll",
    "defense": "the defender's roll, or the other side's in a contest",
    "damage": "a weapon's dice plus the wielder's bonus, before a strike, a critical or armor",
    "silver": "a silver weapon's extra dice",
    "charge": "a charge's extra dice, before the target's weight multiplies them",
    "location": "where a blow lands: the d10, or a location's name",
    "crit": "the wound's 2d6, an aimed critical's 1d6, or a wound's name",
    "stun": "a Stun save's die, or pass or fail",
    "death": "a Death save's die, or pass or fail",
    "check": "a skill check",
    "control": "a Control check",
    "init": "the initiative roll of each combatant who has none yet",
    "tie": "the d10s that break a tie in initiative",
    "chance": "the d100 for a percent chance, such as a weapon's chance to cause bleeding",
    "extra": "any other dice that a rule or a table calls for",
    "limb": "the side that a wound is on: left or right",
    "part": "what a monster's wounded limb counts as: arm or leg",
    "ally": "whom a fumble hits, or nobody",
    "element": "the element that lashes back at a priest, or at a caster of mixed magic",
    "caught": "yes or no: a target is still in the blast of a bomb that missed",
    "impact": "yes or no: one who is thrown or pushed strikes something",
    "drop": "the meters that a downed flier falls",
    "survive": "yes or no: spend adrenaline to stay up",
    "critical": "overrules a hit's level: none, simple, complex, difficult or deadly",
    "final": "overrules the damage that a blow deals in the end",
}


class Witcher(WitcherViewer, Ruleset[Fighter]):
    mechanisms = WitcherMechanisms()
    verbs = (*WITH_TALENTS, *FIGHTING, *ITEMS, *CASTING, *RIDING, *TENDING, *TALKING, *SURROUNDINGS)
    attack = ATTACK
    rolls = _ROLLS | MECHANISM_ROLLS
    rule_tables = RULE_TABLES
    answer_words = {"survive": "yes"}  # noqa: RUF012

    def modifier_targets(self, content: Content) -> set[str]:
        skills = content.all(Skill)
        ticks = {f"{id}-damage" for id in content.all(EffectRule)}
        strikes = {f"{id}-strike" for id, strike in content.all(Strike).items() if strike.to_hit}
        groups = {group for skill in skills.values() for group in skill.groups}
        return {*STATS, *TARGETS, *skills, *ticks, *strikes, *groups}

    def fields(self, scene: WitcherScene, who: Fighter) -> Sequence[Field]:
        return sheet_fields(scene, who)

    def library_sheet(self, scene: WitcherScene, who: Fighter) -> Data:
        return exported_fields(scene, who)

    def finish_new(self, scene: WitcherScene, who: Fighter, given: Data, typed: Data) -> Fighter:
        if who.vehicle and "max-hp" not in given:
            raise Refusal(f"A vehicle has no listed HP: add it as in add {who.name.lower()} hp=50.")
        if "armor" in typed and "sp" in given and "sp" not in typed:
            who = gear_fields.with_typed_armor(scene, who, typed["armor"])
        return evolve(who, sta=min(who.sta, Profile(scene, who).max_sta().value))

    def after_edit(self, scene: WitcherScene, before: Fighter, after: Fighter) -> None:
        edits.follow_edit(scene, before, after)

    def for_next_fight(self, scene: WitcherScene, who: Fighter) -> Fighter:
        who = conditions.without_holds(scene, who)
        if who.usual_defense != "dodge":
            who = evolve(who, habits=who.habits | {"defense": who.usual_defense})
        return turn.with_nothing_done(who)

    def after_joining(self, scene: WitcherScene, newcomers: list[Fighter]) -> None:
        riding.reseat(scene, newcomers)
        initiative.place(scene, *(scene.now(who) for who in newcomers if who.init is not None))
        if scene.head.running or scene.offers("init"):
            initiative.roll_missing(scene, newcomers)

    def before_leaving(self, scene: WitcherScene, who: Fighter) -> None:
        saves.let_go(scene, who)

    def open_fight(self, scene: WitcherScene) -> None:
        initiative.roll_missing(scene, scene.combatants)
        if not scene.round:
            initiative.roll_off_ties(scene)

    def open_turn(self, scene: WitcherScene, who: Fighter) -> None:
        upkeep.open_turn(scene, who)

    def close_turn(self, scene: WitcherScene, who: Fighter) -> None:
        if who.turn_lost:
            scene.update(who, turn_lost="")

    def close_round(self, scene: WitcherScene) -> None:
        verbal.forget_the_round(scene)

    def close_fight(self, scene: WitcherScene) -> None:
        for who in scene.combatants:
            hit_points.lose_temporary(scene, who, who.temporary_hp - effects.temporary_hp_from_effects(scene, who))
            if who.adrenaline or who.turn_lost:
                scene.update(who, adrenaline=0, turn_lost="")
        if any(verbal.is_arguing(scene, who) for who in scene.combatants):
            verbal.settle(scene, Arguments())

    def damage(self, scene: WitcherScene, who: Fighter, amount: int, pool: str) -> None:
        if pool == "hp":
            vitals.lose_hp(scene, who, amount)
        elif pool == "sta":
            vitals.lose_stamina(scene, who, amount)
        else:
            vitals.change_resolve(scene, who, -amount)

    def heal(self, scene: WitcherScene, who: Fighter, amount: int, pool: str) -> None:
        if pool == "hp":
            vitals.regain_hp(scene, who, amount)
        elif pool == "sta":
            vitals.regain_stamina(scene, who, amount)
        else:
            vitals.change_resolve(scene, who, amount)

    def give_effect(self, scene: WitcherScene, who: Fighter, id: str, rounds: int | None) -> None:
        conditions.give(scene, who, id, rounds)
        vitals.rise_if_able(scene, who)

    def end_effect(self, scene: WitcherScene, who: Fighter, id: str, why: str) -> None:
        conditions.end(scene, who, id, why)

    def wounds(self, scene: WitcherScene, who: Fighter) -> list[Option]:
        return wounds.wound_options(scene, who)

    def clear_wound(self, scene: WitcherScene, who: Fighter, id: str) -> None:
        wounds.clear(scene, who, id)

    def needs(self, scene: WitcherScene, who: Fighter) -> list[str]:
        return care.needs(scene, who)


RULESET = Witcher()
