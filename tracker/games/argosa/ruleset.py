"""Tales of Argosa's ruleset. Each hook hands over to the module that holds the rule."""

from collections.abc import Sequence

from tracker.games.argosa.actions import care, initiative, monsters, morale, reactions, upkeep
from tracker.games.argosa.actions.magic import casting
from tracker.games.argosa.forms import class_fields, edits
from tracker.games.argosa.forms.fields import exported_fields, sheet_fields
from tracker.games.argosa.forms.rule_tables import RULE_TABLES
from tracker.games.argosa.harm import conditions, holds, landing, vitals, wounds
from tracker.games.argosa.mechanisms import ArgosaMechanisms
from tracker.games.argosa.rows.basics import (
    ATTRIBUTES,
    TARGETS,
    Condition,
    Skill,
)
from tracker.games.argosa.rows.magic import require_named_magic
from tracker.games.argosa.rows.trauma import require_named_traumas
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.verbs.attacking import ATTACK
from tracker.games.argosa.verbs.casting import CASTING
from tracker.games.argosa.verbs.fighting import FIGHTING
from tracker.games.argosa.verbs.tending import TENDING
from tracker.games.argosa.viewer import ArgosaViewer
from tracker.model.types import Data
from tracker.rules.common.mechanisms.verbs import MECHANISM_ROLLS
from tracker.rules.common.verbs import SHARED_VERBS
from tracker.rules.content import Content, Row
from tracker.rules.ruleset import Field, Option, Ruleset

# These are the rolls and choices that a line may answer by name.
_ROLLS = {
    "attack": "the attack's total; attack.die gives the d20, or both under adv or disadv",
    "damage": "a weapon's or tick's dice plus the wielder's bonus",
    "trauma": "the row of a trauma table",
    "luck": "a Luck save's die",
    "death": "a Death save's die",
    "check": "an attribute check's die",
    "init": "the die of the party's Init check",
    "chance": "the d100 for a percent chance, such as a miss chance, or for the row of a mishap",
    "extra": "any other dice that a rule or a table calls for",
    "ddm": "the die of a Dark & Dangerous Magic check",
    "favour": "yes or no: spend Favour on a blessing",
    "near": "whom else a mishap reaches, one after another; or everyone, or nobody",
    "limb": "the side that a wound is on: left or right",
    "attribute": "the attribute that a trauma lowers",
    "item": "the item that a trauma damages or destroys",
    "ally": "whom a stray blow hits, or nobody",
    "direction": "the direction in which a lost weapon lands",
    "option": "what a Nat 19 does in place of trauma, or which form a spell takes",
    "using": "which of several checks is made: an attribute, or luck",
    "buy": "what a success in a short rest buys: hp, ability, reroll or an attribute",
    "present": "yes or no: what a trauma needs, such as an explosive or a surface, is nearby",
    "resisted": "yes or no: the attacker resists its victim's try to get free",
    "catch": "yes or no: the attacker goes for a lost weapon",
    "slay": "yes or no: kill the Helpless outright",
    "magic": "yes or no: healing at 0 hp is magic",
    "reroll": "yes or no: spend a Reroll on a failure",
    "sacrifice": "yes or no: give up the shield to cancel a hit",
    "morale": "yes or no: make the morale check that is due as the round closes",
    "boss": "the target of a Boss's extra attack or another off-turn attack, or nobody",
    "with": "the weapon of that attack",
    "rises": "yes or no: a monster that regenerates at 0 hp gets up as the round ends",
    "rampage": "the targets of a Wounded ogre's free attacks, one after another",
    "final": "overrules the damage that a blow deals in the end",
}


class Argosa(ArgosaViewer, Ruleset[Fighter]):
    mechanisms = ArgosaMechanisms()
    verbs = (*SHARED_VERBS, *FIGHTING, *TENDING, *CASTING)
    attack = ATTACK
    rolls = _ROLLS | MECHANISM_ROLLS
    rule_tables = RULE_TABLES
    answer_words = {"reroll": "yes", "sacrifice": "yes"}  # noqa: RUF012
    adding_fields = ("rank", "hp", "side", "name", "hidden")

    def modifier_targets(self, content: Content) -> set[str]:
        return {*ATTRIBUTES, *TARGETS, *content.all(Skill)}

    def check_row(self, content: Content, row: Row) -> None:
        super().check_row(content, row)
        require_named_traumas(content, row)
        require_named_magic(content, row)

    def fields(self, scene: ArgosaScene, who: Fighter) -> Sequence[Field]:
        return sheet_fields(scene)

    def library_sheet(self, scene: ArgosaScene, who: Fighter) -> Data:
        return exported_fields(scene, who)

    def finish_new(self, scene: ArgosaScene, who: Fighter, given: Data, typed: Data) -> Fighter:
        return edits.finish_new_sheet(scene, who, given, typed)

    def after_edit(self, scene: ArgosaScene, before: Fighter, after: Fighter) -> None:
        edits.follow_edit(scene, before, after)

    def for_next_fight(self, scene: ArgosaScene, who: Fighter) -> Fighter:
        return edits.for_next_fight(scene, who)

    def after_joining(self, scene: ArgosaScene, newcomers: list[Fighter]) -> None:
        for who in newcomers:
            edits.roll_boss_rerolls(scene, who)
            class_fields.warn_of_armor(scene, who)

    def before_leaving(self, scene: ArgosaScene, who: Fighter) -> None:
        initiative.pass_roll_on(scene, who)
        holds.release(scene, who)

    def open_fight(self, scene: ArgosaScene) -> None:
        casting.open_fight(scene)
        initiative.open_fight(scene)

    def open_round(self, scene: ArgosaScene) -> None:
        initiative.open_round(scene)
        monsters.spread_fear(scene)

    def open_turn(self, scene: ArgosaScene, who: Fighter) -> None:
        upkeep.open_turn(scene, who)

    def close_turn(self, scene: ArgosaScene, who: Fighter) -> None:
        upkeep.close_turn(scene, who)

    def close_round(self, scene: ArgosaScene) -> None:
        monsters.regenerate_the_fallen(scene)
        if not scene.quiet:
            morale.offer_check(scene)

    def close_fight(self, scene: ArgosaScene) -> None:
        upkeep.close_fight(scene)

    def damage(self, scene: ArgosaScene, who: Fighter, amount: int, pool: str) -> None:
        with reactions.rampages_afterwards(scene):
            landing.plain_damage(scene, who, amount)

    def heal(self, scene: ArgosaScene, who: Fighter, amount: int, pool: str) -> None:
        vitals.heal(scene, who, amount)

    def give_effect(self, scene: ArgosaScene, who: Fighter, id: str, rounds: int | None) -> None:
        conditions.give(scene, who, id, rounds)
        if who.rank and scene.now(who).effect(id) and scene.content.row(Condition, id).tone == "bad":
            scene.remind(f"{who.name} is a {who.rank.title()}, and may try a Luck save against it", who)

    def end_effect(self, scene: ArgosaScene, who: Fighter, id: str, why: str) -> None:
        conditions.end(scene, who, id, why)

    def wounds(self, scene: ArgosaScene, who: Fighter) -> list[Option]:
        return wounds.options(scene, who)

    def clear_wound(self, scene: ArgosaScene, who: Fighter, id: str) -> None:
        wounds.remove(scene, who, wounds.with_public_id(scene, who, id)[0], "GM's word")

    def needs(self, scene: ArgosaScene, who: Fighter) -> list[str]:
        return care.needs(scene, who)


RULESET = Argosa()
