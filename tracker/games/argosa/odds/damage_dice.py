"""The chance of each total of an attack's damage roll, when its dice explode or are thrown twice."""

from tracker.dice.chances import Chances, dice_chances, map_totals, sum_chances
from tracker.dice.expression import dice
from tracker.games.argosa.attack.plan import Plan


def damage_chances(plan: Plan) -> Chances:
    roll = plan.damage_roll
    chances = dice_chances(roll.dice, roll.bonus)
    if plan.weapon.explodes:
        chances = _exploding(roll.dice, roll.bonus)
    return _better_of_two(chances) if plan.better_damage else chances


def _exploding(written: str, bonus: int) -> Chances:
    expression = dice(written)
    total: Chances = {expression.constant + bonus: 1.0}
    for term in expression.terms:
        sides = term.sides
        die = dict.fromkeys(range(1, sides), 1 / sides) | dict.fromkeys(range(sides + 1, 2 * sides + 1), 1 / sides**2)
        faces: Chances = {0: 1.0}
        for _ in range(term.number):
            faces = sum_chances(faces, die)
        total = sum_chances(total, map_totals(faces, term.value))
    return total


def _better_of_two(chances: Chances) -> Chances:
    better, below = {}, 0.0
    for total, chance in sorted(chances.items()):
        better[total] = (below + chance) ** 2 - below**2
        below += chance
    return better
