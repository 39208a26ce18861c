"""Magic against magic: Dispel and Heliotrope as defenses, and undoing a spell that is running."""

from typing import NamedTuple

from tracker.dice.results import Result
from tracker.errors import Refusal
from tracker.games.witcher.actions.magic import costs
from tracker.games.witcher.harm import fumbles
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.model.casting import CastMark
from tracker.rules.common.mechanisms import castings
from tracker.text import listed


def half(power: int) -> int:
    """What it costs to counter a spell that this much Stamina was put into."""
    return max(power // 2, 1)


# As a defense


def knows(who: Fighter, counter: Defense) -> bool:
    return counter.talent in who.ranks if counter.talent else counter.id in who.spells


def known_against(scene: WitcherScene, who: Fighter, spell: Spell) -> tuple[str, ...]:
    """The counters on this combatant's sheet. None meets a monster's own power."""
    rows = () if spell.innate else scene.content.all(Defense).values()
    return tuple(each.id for each in rows if each.counter and knows(who, each))


def work(scene: WitcherScene, who: Fighter, counter: Defense, power: int, rolled: Result) -> bool:
    """Pay for a counter that has been rolled. Say whether it stands, since a fumble can spoil it as it can a spell."""
    costs.require_magic(scene, scene.now(who))
    if not knows(who, counter):
        scene.warn(f"{who.name}'s sheet does not list {counter.title}", who)
    costs.pay(scene, who, counter.title, half(power))
    return not rolled.fumble or fumbles.magic_fumble(scene, who, rolled.fumble, "mixed")


# Against a spell that is running


class Running(NamedTuple):
    """A spell that is still at work. It has the key of its casting, if it is kept up."""

    mark: CastMark
    key: str = ""


def running_on(scene: WitcherScene, who: Fighter, with_its_own: bool = True) -> list[Running]:
    """The spells that bear on this combatant, after any that it keeps up itself."""
    own, borne = [], []
    for caster, casting in castings.in_play(scene):
        if casting.kind == Spell.KIND and casting.cost:
            running = Running(
                CastMark(id=casting.id, name=casting.name, total=casting.total, cost=casting.cost), casting.key
            )
            if caster.id == who.id:
                own.append(running)
            elif who.id in (*casting.under, *casting.summoned):
                borne.append(running)
    marks = dict.fromkeys(each.cast for each in who.effects if each.cast and each.cast.cost and not each.kept_by)
    return [*(own if with_its_own else ()), *borne, *map(Running, marks)]


def to_undo(scene: WitcherScene, targets: list[Fighter], id: str) -> Running:
    """The one running spell that a Dispel is aimed at."""
    if len(targets) != 1:
        raise Refusal("Name one target: the caster of the spell to be ended, or one whom it bears on.")
    found = [each for each in running_on(scene, targets[0]) if id in ("", each.mark.id)]
    if not found:
        raise Refusal(f"{targets[0].name} neither keeps up nor bears a spell that was cast in the tracker.")
    names = {each.mark.id: each.mark.name for each in found}
    if len(names) > 1:
        raise Refusal(f"Say which spell is to be ended: {listed(names.values())}.")
    return found[0]


def undo(scene: WitcherScene, who: Fighter, running: Running, title: str, total: int) -> None:
    """End the spell if the total is over the one that it was cast with."""
    mark = running.mark
    verdict = f"{total} v {mark.total}, {'works' if total > mark.total else 'fails'}"
    scene.say("check", f"{title} against {mark.name}: {verdict}", target=who, totals=[total], brief=verdict)
    if total <= mark.total:
        return
    scene.count_for_odds("hold", who)
    if running.key:
        castings.end(scene, running.key, "dispelled")
    else:
        _end_effects_of(scene, who, mark, "dispelled")


def resist_anew(scene: WitcherScene, who: Fighter) -> None:
    """Roll Resist Magic against each harmful spell that the combatant bears. A tie frees it."""
    spells = scene.content.all(Spell)
    borne = running_on(scene, scene.now(who), with_its_own=False)
    harmful = [each for each in borne if each.mark.id not in spells or not spells[each.mark.id].on_self]
    if not harmful:
        scene.say("note", f"{who.name} bears no spell to resist", target=who, brief="nothing to resist")
    for running in harmful:
        mark = running.mark
        with scene.occasion(mark.id, who):
            rolled = checks.total(scene, checks.skill_roll(scene, who, "resist-magic", name="defense")).total
            verdict = f"{rolled} v {mark.total}, {'holds' if rolled >= mark.total else 'fails'}"
            scene.say("check", f"{who.name} resists {mark.name} anew: {verdict}", target=who, totals=[rolled])
            if rolled >= mark.total and running.key:
                castings.release(scene, running.key, who, "resisted")
                castings.end_if_all_resisted(scene, running.key, "it is resisted")
            elif rolled >= mark.total:
                _end_effects_of(scene, who, mark, "resisted")


def _end_effects_of(scene: WitcherScene, who: Fighter, mark: CastMark, why: str) -> None:
    for effect in scene.now(who).effects:
        if effect.cast == mark:
            scene.rules.end_effect(scene, who, effect.id, why)
