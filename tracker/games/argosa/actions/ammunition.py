"""The tally that stands in for counting arrows and bolts."""

from tracker.dice.asks import Roll
from tracker.games.argosa.sheet.fighter import SHOT, ArgosaScene, Fighter


def check_after_fight(scene: ArgosaScene, who: Fighter) -> None:
    """After a fight in which a PC shot, a d6 at or under its tally leaves enough for one more."""
    if SHOT not in who.spent or who.gone or who.ammo == "out":
        return
    if who.ammo == "low":
        scene.update(who, ammo="out")
        scene.say("gear", f"{who.name} is out of ammunition", target=who, told=True)
        return
    die = scene.roll(Roll("extra", "1d6", f"{who.name}'s ammunition", bounded=True)).total
    is_low = die <= who.ammo_tally
    scene.update(who, ammo="low" if is_low else "", ammo_tally=who.ammo_tally + 1)
    verdict = "enough for one more fight" if is_low else "there is plenty"
    scene.say("gear", f"{who.name}'s ammunition: {die} v tally {who.ammo_tally}, {verdict}", target=who, told=True)


def restock(scene: ArgosaScene, who: Fighter) -> None:
    scene.update(who, ammo="", ammo_tally=1)
    scene.say("gear", f"{who.name} restocks, and the ammunition tally is 1", target=who, told=True)
