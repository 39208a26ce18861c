"""Magic that undoes something: another spell, a poison, or the loss of an attribute."""

from typing import cast

from tracker.dice.asks import Choice
from tracker.games.argosa.actions import rest
from tracker.games.argosa.attack import dark_magic
from tracker.games.argosa.harm import conditions, wounds
from tracker.games.argosa.rows.basics import Attribute
from tracker.games.argosa.rows.magic import DARK_MAGIC, Spell
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.rules.common.mechanisms import castings

_POINTS_RESTORED = "1d4"


def undo(scene: ArgosaScene, caster: Fighter, target: Fighter, what: str, title: str) -> None:
    if what == "spell":
        _sever_spell(scene, caster, target, title)
    elif what == "poison":
        _end_poison(scene, target, title)
    else:
        _restore_attribute(scene, target)


def _sever_spell(scene: ArgosaScene, caster: Fighter, target: Fighter, title: str) -> None:
    """Contest a spell that the target keeps up, is under, or was summoned by."""
    found = {
        casting.id: (owner, casting)
        for owner, casting in castings.in_play(scene)
        if casting.kind == Spell.KIND and target.id in (owner.id, *casting.under, *casting.summoned)
    }
    if not found:
        scene.remind(f"{target.name} has no spell that the tracker knows of: any other resists with Int 1d4+12", target)
        return
    owner, casting = found[scene.choose(Choice("option", tuple(found), f"{title} is aimed at", next(iter(found))))]
    result = "won"
    if owner.id != caster.id:
        rivals = (caster, scene.now(owner))
        verdicts = [checks.roll_attribute(scene, who, "int", title, ("arcane-lore",)) for who in rivals]
        result = checks.contest_result(*verdicts)
    if result == "won":
        castings.end(scene, casting.key, title)
        return
    scene.say("note", f"{casting.name} holds against {title}", actor=caster, told=True)
    if result == "lost":
        dark_magic.roll_on(scene, caster, DARK_MAGIC, target)


def _end_poison(scene: ArgosaScene, who: Fighter, title: str) -> None:
    before = scene.now(who)
    for effect, rule in conditions.current(scene, who):
        if rule.nature == "poison":
            conditions.end(scene, who, effect.id, title)
    for wound in scene.now(who).wounds:
        if wounds.trauma_of(scene, wound).nature == "poison":
            wounds.mend(scene, who, wound, title)
    if scene.now(who) == before:
        scene.remind(f"{who.name} bears no poison that the tracker knows of: clear any other yourself", who)


def _restore_attribute(scene: ArgosaScene, who: Fighter) -> None:
    lost = rest.restorable_points(scene, who)
    if not lost:
        scene.say("note", f"{who.name} has no attribute points to regain", target=who)
        return
    worst = max(lost, key=lambda attribute: lost[attribute])
    attribute = cast(Attribute, scene.choose(Choice("attribute", tuple(lost), f"{who.name} regains", worst)))
    rest.restore(scene, who, attribute, min(scene.amount(_POINTS_RESTORED, "points regained"), lost[attribute]))
