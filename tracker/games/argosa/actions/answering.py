"""Reactions that answer the last harm done to somebody: a parry, a ward, a rage that halves a blow."""

from tracker.dice.asks import Roll
from tracker.errors import Refusal
from tracker.games.argosa.harm import landing, last_harm, taking_back
from tracker.games.argosa.rows.basics import Ability
from tracker.games.argosa.rows.options import Reaction
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Harm


def require_harm(scene: ArgosaScene, who: Fighter, row: Ability, reaction: Reaction, target: Fighter) -> None:
    """Refuse a reaction that has nothing to answer, and warn of one that does not fit."""
    if reaction.if_hit_by_under:
        return
    victim = target if reaction.for_target else who
    harm = last_harm.standing(victim)
    if harm is None:
        raise Refusal(f"{row.title} answers a blow, and {victim.name} has none to take back. Enter the blow first.")
    if reaction.does == "pass-on" and target.id == who.id:
        raise Refusal(f"{row.title} needs another to take the damage.")
    if reaction.does == "throw-again" and not harm.natural:
        raise Refusal(f"{row.title} needs the die of an attack, and the last harm to {victim.name} has none.")
    if harm.kinds and not last_harm.fits(scene, victim, reaction):
        scene.warn(f"{row.title} is not meant for the last hit on {victim.name}", who)
    taking_back.warn_if_old(scene, victim, harm)


def answer(scene: ArgosaScene, who: Fighter, row: Ability, reaction: Reaction, target: Fighter) -> None:
    victim = scene.now(target if reaction.for_target else who)
    harm = last_harm.standing(victim)
    if harm is None:
        return
    if not _works(scene, who, row, reaction, harm):
        if not reaction.if_hit_by_under or harm.round == scene.round:
            scene.say("note", f"The hit on {victim.name} stands", target=victim, told=True, brief="the hit stands")
    elif reaction.does == "halve":
        taking_back.halve(scene, victim, harm, row.title)
    else:
        taking_back.take_back(scene, victim, harm, row.title, who)
        if reaction.does == "pass-on":
            landing.land(scene, target, harm.damage, cause=row.title, by=who)


def _works(scene: ArgosaScene, who: Fighter, row: Ability, reaction: Reaction, harm: Harm) -> bool:
    if reaction.if_hit_by_under:
        return last_harm.fits(scene, who, reaction)
    if reaction.does == "throw-again":
        lowest_hit = max(min(harm.natural - harm.margin, 20), 2)
        roll = Roll("extra", "1d20", "the attack's die, again", bounded=True, hint=f"it still hits on {lowest_hit}")
        return scene.roll(roll).total < lowest_hit
    return scene.chance(reaction.chance, row.title)
