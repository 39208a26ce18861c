"""The GM's direct commands: damage, healing, effects and bare dice."""

from typing import Any

from tracker.dice.asks import Roll
from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.model.fight import C
from tracker.rules.arguments import Arguments, Who
from tracker.rules.common import effects
from tracker.rules.ruleset import Option, Scene
from tracker.text import listed, spaced


class PointsArguments(Who):
    amount: str = ""
    pool: str = "hp"


class EffectArguments(effects.TimedArguments):
    effect: str = ""


class ClearArguments(Who):
    what: str = ""


class RollArguments(Arguments):
    dice: str = ""


def damage(scene: Scene[C], args: PointsArguments) -> None:
    amount = _amount(scene, args, "damage")
    for who in scene.one_by_one(scene.many(args.who)):
        scene.rules.damage(scene, who, amount, args.pool)


def heal(scene: Scene[C], args: PointsArguments) -> None:
    amount = _amount(scene, args, "healing")
    for who in scene.one_by_one(scene.many(args.who)):
        scene.rules.heal(scene, who, amount, args.pool)


def _amount(scene: Scene[C], args: PointsArguments, purpose: str) -> int:
    if dice(args.amount).highest < 0:
        raise Refusal(f"An amount cannot be negative: {args.amount}.")
    return scene.amount(args.amount, purpose, "damage")


def give_effect(scene: Scene[C], args: EffectArguments) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        scene.rules.give_effect(scene, who, args.effect, args.in_rounds(scene))


def clearable(scene: Scene[Any], args: Who) -> list[Option]:
    found: dict[str, Option] = {}
    for who in scene.many(args.who):
        held = (Option(each.id, effects.title(scene, each), effects.time_left(scene, each)) for each in who.effects)
        found |= {option.id: option for option in (*held, *scene.rules.wounds(scene, who))}
    return list(found.values())


def clear(scene: Scene[C], args: ClearArguments) -> None:
    id, everyone = args.what, scene.many(args.who)
    holders = [who for who in everyone if any(each.id == id for each in clearable(scene, Who(who=(who.id,))))]
    if not holders:
        raise Refusal(f"No {spaced(id)} on {listed(who.name for who in everyone)}.")
    for who in scene.one_by_one({who.id: who for who in holders}.values()):
        if who.effect(id):
            scene.rules.end_effect(scene, who, id, "GM's word")
        else:
            scene.rules.clear_wound(scene, who, id)


def roll(scene: Scene[C], args: RollArguments) -> None:
    name = "check" if scene.offers("check") else "extra"
    result = scene.roll(Roll(name, args.dice, "roll"))
    scene.say("roll", f"{args.dice}: {result.total}", totals=[result.total])
