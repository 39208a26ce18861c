"""Hit points, and what puts a combatant down or brings it back up."""

from attrs import evolve

from tracker.games.argosa.rows.basics import Condition
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import questions
from tracker.games.argosa.sheet.fighter import ROUNDS_A_MINUTE, ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.combatant import Effect
from tracker.rules.common import effects

_FROM_WOUND = ("wound",)


def lose_hp(
    scene: ArgosaScene,
    who: Fighter,
    amount: int,
    cause: str = "",
    *steps: str,
    by: Fighter | None = None,
    knockout: bool = False,
) -> None:
    who = scene.now(who)
    if who.state == "dead" or not who.hp:
        scene.say("note", f"{who.name} has no hit points to lose", *steps, target=who)
        return
    after = scene.update(who, hp=max(who.hp - amount, 0))
    if not scene.quiet:
        why = f" ({cause})" if cause else ""
        text = f"{who.name} takes {amount} damage{why}: {who.hp} → {after.hp} hp"
        seen = f"{who.name} is {'hurt' if amount else 'unhurt'}{why}" if after.hp else ""  # its fall is told next
        told = text if who.side == "party" else seen
        scene.say("damage", text, *steps, actor=by, target=who, amount=amount, told=told)
    if amount and who.reloaded_in and who.reloaded_in == scene.round:
        scene.update(who, reloaded_in=0, unloaded=tuple(each.id for each in who.weapons if each.reloads))
        scene.warn(f"{who.name} is hurt while reloading, and must reload again", who)
    if not after.hp:
        fall(scene, who, by, knockout)
    elif after.wounded and "rampage" not in who.spent and who.traits and Profile(scene, who).flagged("rampage"):
        scene.update(who, spent=(*who.spent, "rampage"))
        scene.remind(f"{who.name} is Wounded, and gets a free attack on each foe in melee", who)


def fall(scene: ArgosaScene, who: Fighter, by: Fighter | None = None, knockout: bool = False) -> None:
    """At 0 hp."""
    if not (knockout or who.is_pc):
        die(scene, who, by=by)
        return
    kept = tuple(each for each in scene.now(who).effects if each.id != "stunned")
    scene.update(who, hp=0, state="down", effects=kept, move_lost=False)
    if knockout:
        minutes = scene.amount("2d6", "minutes unconscious")
        scene.say("state", f"{who.name} is knocked out for {minutes} minutes", target=who, told=f"{who.name} is down")
        effects.put(scene, who, Effect(id="knocked-out", rounds=minutes * ROUNDS_A_MINUTE))
    else:
        scene.say("state", f"{who.name} is down, fate unknown until the Death save", actor=by, target=who, told=True)


def die(scene: ArgosaScene, who: Fighter, cause: str = "", by: Fighter | None = None) -> None:
    scene.update(who, hp=0, state="dead")
    scene.say("death", f"{who.name} is dead{f' ({cause})' if cause else ''}", actor=by, target=who, told=True)


def flee(scene: ArgosaScene, who: Fighter, how: str = "flees") -> None:
    if scene.now(who).state == "up":
        scene.update(who, state="fled")
        scene.say("state", f"{who.name} {how}", target=who, told=True)


def awaits_death_save(scene: ArgosaScene, who: Fighter) -> bool:
    if who.hp or who.gone:
        return False
    return not any(scene.content.row(Condition, each.id).wakes for each in who.effects if not each.label)


def heal(scene: ArgosaScene, who: Fighter, amount: int) -> None:
    if who.state == "dead":
        scene.warn(f"{who.name} is dead: healing does nothing", who)
    elif awaits_death_save(scene, who):
        magic = who.healed_while_down or questions.agreed(
            scene, "magic", "Is it healing magic (+2 on the Death save)?", True
        )
        scene.update(who, healed_while_down=magic)
        gain = "; the Death save has +2" if magic else ""
        scene.say("note", f"{who.name} is at 0 and gains no hp{gain}", target=who, told=True)
    else:
        regain(scene, who, amount)
        if not who.hp and amount:
            effects.drop(scene, who, "knocked-out", "healed")
            settle(scene, who)


def regain(scene: ArgosaScene, who: Fighter, amount: int, cause: str = "") -> None:
    who = scene.now(who)
    hp = min(who.hp + amount, who.max_hp)
    scene.update(who, hp=hp)
    text = f"{who.name} regains {hp - who.hp} hp{f' ({cause})' if cause else ''}: {who.hp} → {hp}"
    text = f"{who.name} is at full hp already" if who.hp == who.max_hp else text
    told = text if who.side == "party" else f"{who.name} is healed"
    scene.say("heal", text, target=who, amount=hp - who.hp, told=told)


def settle(scene: ArgosaScene, before: Fighter) -> None:
    """After a change to wounds or attributes: the state, and the conditions that wounds hold, follow it."""
    who = scene.now(before)
    if who.state == "dead":
        return
    cause = Profile(scene, who).incapacity
    held = [id for wound in who.wounds for id in scene.content.row(Trauma, wound.id).holds]
    held += ["helpless"] if cause and who.hp else []
    for effect in who.effects:
        if effect.sources == _FROM_WOUND and effect.id not in held:
            effects.drop(scene, who, effect.id)
    for id in held:
        present = scene.now(who).effect(id)
        if present is None:
            effects.gain(scene, who, Effect(id=id, sources=_FROM_WOUND))
        elif present.rounds is not None:
            effects.put(scene, who, evolve(present, rounds=None, sources=_FROM_WOUND))
    if cause and who.state == "up":
        scene.update(who, state="down")
        scene.say("state", f"{who.name} is down ({cause})", target=who, told=f"{who.name} is down")
    elif who.state in ("down", "dying") and who.hp and not cause and _was_out(scene, before):
        scene.update(who, state="up", healed_while_down=False)
        scene.say("state", f"{who.name} is up again", target=who, told=True)


def _was_out(scene: ArgosaScene, before: Fighter) -> bool:
    """By the rules, that is: one whom the GM set down stays down."""
    return not before.hp or bool(Profile(scene, before).incapacity)
