"""What a fighter can do: strikes, and other actions."""

from attrs import frozen

from tracker.games.witcher.rows.consequences import Ability, Consequence, WithResults
from tracker.games.witcher.rows.spells import _MOST_HITS
from tracker.model.modifiers import FactorText
from tracker.model.types import Count, Id, Positive
from tracker.rules.content import References
from tracker.rules.shapes import rows_named_by


@frozen(kw_only=True, eq=False, repr=False)
class Strike(WithResults):
    KIND = "strikes"

    to_hit: int = 0
    blows: Positive = 1
    bow_blows: Positive | None = None
    # It strikes as many blows as the weapon lists.
    all_attacks: bool = False
    two_weapons: bool = False
    damage: FactorText = "x1"
    harmless: bool = False
    criticals: bool = True
    nonlethal: bool = False
    location: Id = ""
    # This weapon is used, whatever is in hand.
    weapon: Id = ""
    # A creature that has this weapon makes a plain attack with it instead.
    monsters_use: Id = ""
    # Monsters and minor foes lack a heroic strike.
    heroic: bool = False
    with_shield: bool = False
    # It cannot be made with these kinds of missile. The word "missile" stands for them all, and "melee" for none.
    not_with: tuple[Id, ...] = ()
    # The attacker must first have put this effect on the target.
    needs: Id = ""
    # Only these defenses can meet it. With none listed, any can.
    defenses: tuple[Id, ...] = ()
    # The attack gains this bonus if the attacker's Deceit beats the target's Awareness.
    feint: int = 0
    whole_turn: bool = False
    if_blocked: tuple[Consequence, ...] = ()
    # Only one who has this ability can make it. Its results may name that ability's {rank}.
    talent: Id = ""
    # It is rolled with that ability, in place of the weapon's skill.
    rolls_talent: bool = False
    sta: Count = 0
    # One roll that hits lands this many times. All but the first land at random, and are no criticals.
    hits: Positive = 1
    # It strikes one blow at each target, however many there are.
    sweeps: bool = False
    # The weapon gains armor piercing, or improved piercing if it has the first.
    pierces: bool = False

    def references(self) -> References:
        return [*rows_named_by(self.results), *([(Ability, self.talent)] if self.talent else [])]

    def problem(self) -> str:
        if self.hits > _MOST_HITS:
            return f"hits can be {_MOST_HITS} at most."
        return "rolls_talent needs a talent." if self.rolls_talent and not self.talent else ""


@frozen(kw_only=True, eq=False, repr=False)
class OtherAction(WithResults):
    """Something to do with a turn besides attacking or casting, such as running or recovering."""

    KIND = "actions"

    whole_turn: bool = False
    # It takes the move, or nothing, and so leaves the action.
    is_free: bool = False
    recovers: bool = False
    runs: bool = False
    readies: bool = False
