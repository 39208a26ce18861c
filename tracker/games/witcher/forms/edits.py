"""Keeping a sheet whole when the GM changes it directly, by `set` or in the file."""

from tracker.games.witcher.actions import initiative
from tracker.games.witcher.harm import conditions, saves, vitals, wounds
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene


def follow_edit(scene: WitcherScene, before: Fighter, who: Fighter) -> None:
    """Bring the rest of the sheet into line with an edit.

    If the state and the hit points disagree, the one just typed wins, and no save is made.
    """
    is_mortal = vitals.is_mortal_hp(scene, who.hp)
    if who.state != before.state and who.state in ("up", "down") and is_mortal and not who.vehicle:
        scene.update(who, hp=1, death_saves=0)
        scene.say("note", f"{who.name}: {who.hp} → 1 HP", target=who)
    elif who.state == before.state and is_mortal != vitals.is_mortal_hp(scene, before.hp) and who.state != "fled":
        state = vitals.state_on_falling(who) if is_mortal else vitals.state_when_alive(who)
        who = scene.update(who, state=state, death_saves=0)
        scene.say("state", who.standing, target=who, told=True)
    if who.gone and not before.gone:
        saves.let_go(scene, who)
    if scene.now(who).state == "down":
        conditions.end_holds_of(scene, who)
    if who.score("body") != before.score("body"):
        wounds.count_healing_days(scene, who)
    if who.state == "up" and before.state == "down":
        conditions.release(scene, who, conditions.KNOCKOUT, "GM's word")
    if who.temporary_hp > max(scene.now(who).hp, 0):
        scene.update(who, temporary_hp=max(scene.now(who).hp, 0))
    conditions.keep_stamina_in_bounds(scene, who)
    conditions.follow_toxicity_limit(scene, before)
    if who.init != before.init:
        initiative.place(scene, scene.now(who))
    if who.init is None and scene.head.running:
        initiative.roll_missing(scene, [scene.now(who)])
