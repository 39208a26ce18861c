"""Undoing the last harm done to a fighter, wholly or by half."""

from tracker.games.argosa.harm import last_harm, vitals, wounds
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Harm
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import castings
from tracker.text import listed


def warn_if_old(scene: ArgosaScene, who: Fighter, harm: Harm) -> None:
    """A harm at the very end of one round may be answered as the next opens."""
    if harm.round < scene.round - 1:
        scene.warn(f"The last harm to {who.name} is not from this round", who)


def take_back(scene: ArgosaScene, who: Fighter, harm: Harm, why: str, by: Fighter) -> None:
    before = scene.now(who)
    after = scene.put(last_harm.without(before, harm))
    spared = listed(_what_is_undone(scene, before, after), "and") or "the harm"
    text = f"{who.name} is spared {spared} ({why})"
    if after.hp != before.hp:
        text += f": {before.hp} → {after.hp} hp"
    told = text if who.true_side == "party" else f"{who.name} is spared ({why})"
    if by.hidden:
        told = f"{who.name} is spared"
    scene.say("heal", text, target=who, amount=after.hp - before.hp, told=told, brief=f"is spared {spared}")
    _leave_castings(scene, before, after, why)
    if before.state != "up" and after.state == "up":
        scene.say("state", f"{who.name} is up again", target=who, told=True, brief="is up again")
    _settle(scene, before, harm)


def _leave_castings(scene: ArgosaScene, before: Fighter, after: Fighter, why: str) -> None:
    """One who is spared all that a casting gave it is no longer under that casting."""
    still_kept_by = {key for effect in after.effects for key in effect.kept_by}
    for effect in before.effects:
        for key in effect.kept_by:
            if key not in still_kept_by:
                castings.release(scene, key, after, why)


def _what_is_undone(scene: ArgosaScene, before: Fighter, after: Fighter) -> list[str]:
    undone = [f"{after.hp - before.hp} damage"] if after.hp > before.hp else []
    undone += [wounds.title(scene, wound) for wound in before.wounds if wound not in after.wounds]
    undone += [effects.title(scene, effect) for effect in before.effects if not after.effect(effect.id)]
    for attribute, lost in before.losses.items():
        if lost > after.losses.get(attribute, 0):
            undone.append(f"the loss of {attribute.title()}")
    return undone


def halve(scene: ArgosaScene, who: Fighter, harm: Harm, why: str) -> None:
    """Give back what half of the damage would have left. Any trauma stays."""
    before = scene.now(who)
    had = last_harm.without(before, harm).hp
    last_harm.forget(scene, who)
    whole, lessened = (each + harm.later_damage for each in (harm.damage, harm.damage // 2))
    regained = min(whole, had) - min(lessened, had)
    if before.gone or harm.drops_to_zero or not regained:
        scene.say("note", f"{who.name} is no better off for half of that damage", target=who)
        return
    vitals.regain(scene, who, regained, f"{why}: {harm.damage} halved to {harm.damage // 2}")
    _settle(scene, before, harm)


def _settle(scene: ArgosaScene, before: Fighter, harm: Harm) -> None:
    vitals.update_state(scene, before)
    if harm.ends_castings and scene.now(before).state == "up":
        scene.remind(f"What {before.name} kept up ended with the fall, and is yours to put back", before)
