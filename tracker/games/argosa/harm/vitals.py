"""Hit points, and what puts a combatant down or brings it back up."""

from attrs import evolve

from tracker.games.argosa.harm import holds, last_harm
from tracker.games.argosa.rows.basics import Condition
from tracker.games.argosa.rows.phrases import with_aside
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import questions
from tracker.games.argosa.sheet.fighter import ROUNDS_A_MINUTE, ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.combatant import Effect
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import triggers

_FROM_WOUND = ("wound",)


@last_harm.one_harm
def lose_hp(
    scene: ArgosaScene,
    who: Fighter,
    amount: int,
    cause: str = "",
    *steps: str,
    by: Fighter | None = None,
    knockout: bool = False,
    kinds: tuple[str, ...] = (),
) -> None:
    who = scene.now(who)
    if who.state == "dead" or not who.hp:
        scene.say("note", f"{who.name} has no hit points to lose", *steps, target=who)
        return
    after = scene.update(who, hp=max(who.hp - amount, 0), temporary_hp=max(who.temporary_hp - amount, 0))
    if not scene.quiet:
        text = with_aside(f"{who.name} takes {amount} damage", cause) + f": {who.hp} → {after.hp} hp"
        told = text if who.true_side == "party" else _damage_as_players_see_it(after, amount, cause)
        brief = with_aside(f"{amount} damage", cause)
        scene.say("damage", text, *steps, by=by, target=who, amount=amount, told=told, brief=brief)
    if amount and who.reloaded_in and who.reloaded_in == scene.round:
        scene.update(who, reloaded_in=0, unloaded=tuple(each.id for each in who.weapons if each.reloads))
        scene.warn(f"{who.name} is hurt while reloading, and must reload again", who)
    if not after.hp:
        fall(scene, who, by, knockout)
    elif after.wounded and "rampage" not in who.spent and Profile(scene, who).has("rampage"):
        scene.update(who, spent=(*who.spent, "rampage"))
        scene.remind(f"{who.name} is Wounded, and gets a free attack on each foe in melee", who)
    triggers.after_damage(scene, who, by, amount, kinds)
    if will_rise(scene, scene.now(who)):
        scene.remind(f"{who.name} regenerates even at 0 hp, as the round ends", who)


def will_rise(scene: ArgosaScene, who: Fighter) -> bool:
    """Whether it is dead, regenerates even so, and has taken no damage this round that stops it."""
    is_stopped = not set(who.suffered).isdisjoint(who.regen_stopped_by)
    can_regenerate = who.state == "dead" and bool(who.regen) and not is_stopped
    return can_regenerate and Profile(scene, who).has("regenerates-at-zero")


def drop_to_zero(scene: ArgosaScene, who: Fighter, cause: str, by: Fighter | None) -> None:
    """One who is knocked out has no hit points to lose, but is no longer safe."""
    last_harm.note_drop_to_zero(scene, who)
    who = scene.now(who)
    if who.hp or who.gone or awaits_death_save(scene, who):
        lose_hp(scene, who, who.hp, cause, by=by)
    else:
        fall(scene, who, by)


def _damage_as_players_see_it(foe: Fighter, amount: int, cause: str) -> str:
    if not foe.hp:
        return ""  # The next entry tells of its fall.
    return with_aside(f"{foe.name} is {foe.health_word if amount else 'unhurt'}", cause)


def dies_at_zero(who: Fighter, knockout: bool) -> bool:
    """A monster dies at 0 hp unless it is knocked out. The fate of a PC, or of its beast, waits for the Death save."""
    return not knockout and not who.is_pc and not who.ranger


def fall(scene: ArgosaScene, who: Fighter, by: Fighter | None = None, knockout: bool = False) -> None:
    """Put down, knock out or kill a fighter who has reached 0 hp."""
    if dies_at_zero(who, knockout):
        die(scene, who, by=by)
        return
    # An earlier knockout ends here, or it would wake the fighter with no Death save.
    ended = {"stunned", *(rule.id for rule in effects.rows_on(scene, scene.now(who), Condition) if rule.wakes)}
    kept = tuple(each for each in scene.now(who).effects if each.id not in ended)
    scene.update(who, hp=0, state="down", effects=kept, move_lost=False, healed_while_down=False)
    if knockout:
        minutes = scene.amount("2d6", "minutes unconscious")
        brief = f"knocked out for {minutes} minutes"
        scene.say("state", f"{who.name} is {brief}", target=who, told=f"{who.name} is down", brief=brief)
        effects.put(scene, who, Effect(id="knocked-out", rounds=minutes * ROUNDS_A_MINUTE))
    else:
        text = f"{who.name} is down, fate unknown until the Death save"
        scene.say("state", text, by=by, target=who, told=True, brief="DOWN")
    let_go_if_collapsed(scene, who)


def die(scene: ArgosaScene, who: Fighter, cause: str = "", by: Fighter | None = None) -> None:
    scene.update(who, hp=0, temporary_hp=0, state="dead")
    scene.say("death", with_aside(f"{who.name} is dead", cause), by=by, target=who, told=True, brief="dies")
    let_go_if_collapsed(scene, who)
    if by:
        triggers.fire(scene, by, "kills", who)


def flee(scene: ArgosaScene, who: Fighter, how: str = "flees") -> None:
    if scene.now(who).state == "up":
        profile = Profile(scene, scene.now(who))
        cause = profile.cause_of("helpless") or profile.cause_of("cannot-move")
        if cause and how != "surrenders":
            scene.warn(f"{who.name} is out of the fight, but cannot leave the spot ({cause})", who)
        scene.update(who, state="fled", departure="surrendered" if how == "surrenders" else "")
        scene.say("state", f"{who.name} {how}", target=who, told=True, brief=how)
        let_go_if_collapsed(scene, who)


def let_go_if_collapsed(scene: ArgosaScene, who: Fighter) -> None:
    """A fighter who is not up, or who is Helpless, holds nobody and dodges nothing."""
    who = scene.now(who)
    if Profile(scene, who).is_active:
        return
    holds.release(scene, who)
    for effect, rule in effects.with_rows(scene, who, Condition):
        if rule.ends_with == "collapse" and not who.gone:
            effects.drop(scene, who, effect.id)


def awaits_death_save(scene: ArgosaScene, who: Fighter) -> bool:
    if who.hp or who.gone:
        return False
    return not any(condition.wakes for condition in effects.rows_on(scene, who, Condition))


def can_suffer_trauma(scene: ArgosaScene, who: Fighter) -> bool:
    """The dead and the knocked out suffer none from a blow, but a PC who awaits the Death save does."""
    return bool(who.hp) or awaits_death_save(scene, who)


def heal(scene: ArgosaScene, who: Fighter, amount: int, is_magic: bool | None = None) -> None:
    """If it is not known whether the healing is magic, and that matters, the GM is asked."""
    if who.state == "dead":
        scene.warn(f"{who.name} is dead: healing does nothing", who)
    elif awaits_death_save(scene, who):
        if is_magic is None and not who.healed_while_down:
            is_magic = questions.ask_yes_or_no(scene, "magic", "Is it healing magic (+2 on the Death save)?", True)
        magic = who.healed_while_down or bool(is_magic)
        scene.update(who, healed_while_down=magic)
        gain = "; the Death save has +2" if magic else ""
        scene.say("note", f"{who.name} is at 0 and gains no hp{gain}", target=who, told=True)
    else:
        regain(scene, who, amount)
        if not who.hp and amount:
            effects.drop(scene, who, "knocked-out", "healed")
            update_state(scene, who)


def regain(scene: ArgosaScene, who: Fighter, amount: int, cause: str = "") -> None:
    who = scene.now(who)
    most = who.max_hp + who.temporary_hp
    hp = min(who.hp + amount, most)
    scene.update(who, hp=hp)
    if who.hp == most:
        text = f"{who.name} is at full hp already"
    else:
        text = with_aside(f"{who.name} regains {hp - who.hp} hp", cause) + f": {who.hp} → {hp}"
    told = text if who.true_side == "party" else f"{who.name} is healed"
    scene.say("heal", text, target=who, amount=hp - who.hp, told=told, brief=with_aside(f"+{hp - who.hp} hp", cause))


def update_state(scene: ArgosaScene, before: Fighter) -> None:
    """Bring a fighter's state and conditions into line after its wounds or attributes have changed."""
    who = scene.now(before)
    if who.state == "dead":
        return
    if who.hp and not before.hp:
        # A wound that only names the setback after a Death save is over once its bearer has hit points again.
        kept = tuple(each for each in who.wounds if not scene.content.row(Trauma, each.id).setback)
        who = scene.update(who, wounds=kept)
    cause = Profile(scene, who).why_down
    _update_wound_conditions(scene, who, is_helpless=bool(cause and who.hp))
    if cause and who.state == "up":
        scene.update(who, state="down")
        scene.say("state", f"{who.name} is down ({cause})", target=who, told=f"{who.name} is down", brief="DOWN")
    elif who.state in ("down", "dying") and who.hp and not cause and _was_down_by_the_rules(scene, before):
        scene.update(who, state="up", healed_while_down=False)
        scene.say("state", f"{who.name} is up again", target=who, told=True)
    let_go_if_collapsed(scene, who)


def _update_wound_conditions(scene: ArgosaScene, who: Fighter, is_helpless: bool) -> None:
    """Give the conditions that last as long as a wound, and drop those whose wound is gone."""
    due = [id for wound in who.wounds for id in scene.content.row(Trauma, wound.id).holds]
    if is_helpless:
        due.append("helpless")
    for effect in who.effects:
        if effect.sources == _FROM_WOUND and effect.id not in due:
            effects.drop(scene, who, effect.id)
    for id in due:
        present = scene.now(who).effect(id)
        if present is None:
            effects.gain(scene, who, Effect(id=id, sources=_FROM_WOUND))
        elif present.rounds is not None:
            effects.put(scene, who, evolve(present, rounds=None, sources=_FROM_WOUND))


def _was_down_by_the_rules(scene: ArgosaScene, before: Fighter) -> bool:
    """A fighter whom the GM set down, with no cause in the rules, stays down."""
    return not before.hp or bool(Profile(scene, before).why_down)
