"""What some outcomes are worth to one side. The unit is a hit point taken from its foes."""

from typing import NamedTuple

from tracker.model.combatant import Combatant
from tracker.rules.tactics.powers import Outcomes

# Nobody plans further ahead than this.
_MOST_ROUNDS_AHEAD = 4.0
# Neither side's hit points count for more than this many of the other's.
_MOST_EXCHANGE = 8.0
# The blows may fall on somebody else, so a shield counts for only this much of its size.
_SHARE_OF_A_SHIELD = 0.5


class Strength(NamedTuple):
    """Those of one side who are fighting: their number, their hit points, and the damage that they deal in a round."""

    number: int
    hp: float
    damage: float


class Balance:
    """How the fight stands, as one side sees it."""

    def __init__(self, ours: Strength, theirs: Strength) -> None:
        our_damage, their_damage = max(ours.damage, 1), max(theirs.damage, 1)
        self.rounds_left = min(max(min(theirs.hp / our_damage, ours.hp / their_damage), 1), _MOST_ROUNDS_AHEAD)
        # To stop a round of their damage is as good as to deal a round of ours.
        self.worth_of_own_hp = min(max(our_damage / their_damage, 1 / _MOST_EXCHANGE), _MOST_EXCHANGE)
        self._damage_to_a_foe = our_damage / theirs.number
        self._damage_to_a_friend = their_damage / ours.number

    def on_foe(self, outcomes: Outcomes, foe: Combatant, its_damage: float) -> float:
        """A hurt foe strikes as hard as a whole one, so its last hit points count for more than its first."""
        hp = max(foe.hp, 1)
        stake = (hp + max(foe.max_hp, hp)) / 2
        worth = likeliest = 0.0
        for each in outcomes:
            if each.effect and each.cures != bool(foe.effect(each.effect)):
                continue
            rounds = min(each.rounds, self.rounds_left)
            # It may fall before the later rounds come, so they count for half.
            rounds = min(rounds, (rounds + 1) / 2)
            hurt = -(each.hp + each.shield + each.hp_a_round * rounds) * stake / hp
            hindered = -(each.attack * its_damage * self.worth_of_own_hp + each.defense * self._damage_to_a_foe)
            worth += each.chance * min(hurt + hindered * rounds, stake)
            likeliest = max(likeliest, each.chance)
        # The outcomes hang on one roll, and together can do no more than to kill.
        return min(worth, likeliest * stake)

    def on_friend(self, outcomes: Outcomes, friend: Combatant, its_damage: float) -> float:
        """Healing counts only for one in danger, and a shield only as far as blows are likely to come."""
        worth = 0.0
        for each in outcomes:
            if each.effect and each.cures != bool(friend.effect(each.effect)):
                continue
            rounds = min(each.rounds, self.rounds_left)
            healed = each.hp + each.hp_a_round * rounds
            if friend.state == "dying":
                worth += each.chance * self._of_raising(friend, its_damage) if healed > -friend.hp else 0
                continue
            if healed > 0 and not each.cures:
                healed = min(healed, friend.max_hp - friend.hp) if is_in_danger(friend) else 0
            spared = min(each.shield, self._damage_to_a_friend * self.rounds_left) * _SHARE_OF_A_SHIELD
            spared += each.defense * self._damage_to_a_friend * rounds
            worth += each.chance * ((healed + spared) * self.worth_of_own_hp + each.attack * its_damage * rounds)
        return worth

    def _of_raising(self, friend: Combatant, its_damage: float) -> float:
        """One who is brought back draws a round of blows, and fights on at half strength."""
        return self._damage_to_a_friend * self.worth_of_own_hp + its_damage * self.rounds_left / 2


def is_in_danger(who: Combatant) -> bool:
    return 2 * who.hp <= who.max_hp
