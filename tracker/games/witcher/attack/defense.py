"""The defender's side of a blow or a spell: what is rolled, what it costs, and what comes of it."""

from tracker.dice.results import Result
from tracker.games.witcher.attack.guards import (
    Guard,
    Threat,
    against_blows,
    guard,
)
from tracker.games.witcher.harm import acting, consequences, fumbles, vitals, weapons
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.rows.consequences import Consequence
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile, figure

_SWITCHED = "switched its defense"


def has_switched(scene: WitcherScene, defender: Fighter) -> bool:
    """Whether a defense named at an earlier roll of this command takes the place of the command's own."""
    return (_SWITCHED, defender.id) in scene.done_once


def roll_defense(
    scene: WitcherScene, defender: Fighter, chosen: Guard, threat: Threat, to_beat: int, allowed: tuple[str, ...]
) -> tuple[Guard, Result]:
    """Players choose as the blow comes, so the roll may be answered with the name of another defense."""
    if scene.quiet:
        # Nobody is asked, so nobody can switch.
        return chosen, checks.total(scene, chosen.roll) if chosen.roll else Result(chosen.dc)
    rows = against_blows(scene, [defender], threat.met_by)
    ids = allowed or tuple(row.id for row in rows if not row.needs or row.needs in defender.knacks)
    while chosen.roll:
        result = checks.total(scene, chosen.roll._replace(hint=f"against {to_beat}", words=ids, switches=True))
        if not result.word:
            return chosen, result
        chosen = guard(scene, scene.now(defender), result.word, threat)
        if not threat.is_spell:
            scene.remember(defender, defense=result.word)
            if result.word_lasts:
                scene.done_once.add((_SWITCHED, defender.id))
    return chosen, Result(chosen.dc)


def pay(scene: WitcherScene, defender: Fighter, guard: Guard) -> None:
    """The round's first defense is free, and each later one costs 1 Stamina (D2)."""
    if guard.item and guard.item.shield:
        weapons.warn_of_too_few_hands(scene, defender, weapons.wielded(scene, defender))
    if guard.counts_as_defense:
        acting.note_defense(scene, defender)
        if guard.cost:
            vitals.spend_stamina(scene, defender, guard.cost, "another defense")


def after_success(scene: WitcherScene, defender: Fighter, attacker: Fighter, guard: Guard, threat: Threat) -> None:
    if guard.row is None:
        return
    if guard.row.wears and guard.item:
        weapons.wear(scene, defender, guard.item, 2 if threat.crushing else 1)
    if guard.row.moves and not scene.quiet:
        _remind_of_the_move(scene, scene.now(defender))
    if guard.row.results:
        consequences.apply(scene, attacker, results_of(guard.row, threat), Cause(user=defender))


def _remind_of_the_move(scene: WitcherScene, defender: Fighter) -> None:
    if hold := acting.held_by(scene, defender):
        scene.remind(f"{defender.name} cannot move away: {hold}", defender)
    else:
        profile = Profile(scene, defender)
        meters = figure(profile["spd"] // 2, profile.on("reposition"), floor=0).value
        scene.remind(f"{defender.name} may move {meters} m", defender)


def results_of(row: Defense, threat: Threat) -> tuple[Consequence, ...]:
    """What a successful defense brings about. One who shot or threw is out of its reach."""
    return tuple(each for each in row.results if each.on or not threat.missile)


def after_fumble(scene: WitcherScene, defender: Fighter, guard: Guard, result: Result) -> None:
    if result.fumble and guard.fumble_table:
        fumbles.fumble(scene, defender, guard.fumble_table, result.fumble, guard.item)
