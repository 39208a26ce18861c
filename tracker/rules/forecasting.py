"""What a game gives the forecasts: its odds and its tactics, and the helpers that both games use for them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import prod
from typing import Any, NamedTuple

from tracker.dice.asks import Choice
from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.model.fight import C
from tracker.model.types import Data
from tracker.rules.ruleset import Scene
from tracker.rules.shapes import Lasting

# A chance as small as this is not worth following.
NEGLIGIBLE = 1e-10
# Nearly every Witcher attack leaves this out, and it seldom matters.
FUMBLE_RESULTS = "what a fumble does"
LATER_ROUNDS = "later rounds"
_MOST_STEPS = 6_000_000


class Odds(NamedTuple):
    """The odds of a whole attack. `hit` and `critical` are the chances that at least one of its blows is one."""

    hit: float = 0.0
    critical: float = 0.0
    # The target is dead when the attack is over.
    kill: float = 0.0
    # A miss counts as no damage.
    mean_damage: float = 0.0
    # The target is dead, dying or knocked out.
    down: float = 0.0
    # Each phrase names something that could change these figures, and is not in them.
    left_out: tuple[str, ...] = ()


class GameOdds(NamedTuple):
    """Each function takes the arguments of a command, as it stores them."""

    of_attack: Callable[[Scene[Any], Data], Odds]
    # It gives the attacks that are worth comparing with this one, each as a label and its arguments.
    options: Callable[[Scene[Any], Data], Iterable[tuple[str, Data]]]
    # It takes a scene in which a sampled command was played once, and names what that try passed over.
    left_out_of_sample: Callable[[Scene[Any], Data], Iterable[str]]
    # The game has this word for a casting that goes wrong.
    mishap_name: str


class Tactics(NamedTuple):
    """How the simulator plays one fight."""

    # It gives the commands of one combatant's turn. Each is run before the next is asked for.
    turn: Callable[[Scene[Any], Any], Iterator[Command]]
    # A horse or a cart takes no part.
    takes_part: Callable[[Any], bool]
    # A side has lost when none of it is fighting.
    is_fighting: Callable[[Any], bool]
    lasting_wounds: Callable[[Scene[Any], Any], list[str]]
    # These name the fight's spells, items and abilities, and those that were used since the set was last emptied.
    at_hand: tuple[str, ...]
    used: set[str]
    # These commands settle who lives, once the fight is over.
    aftermath: Callable[[Scene[Any]], Iterable[Command]] = lambda scene: ()
    # These commands are run as any turn ends.
    before_next: Callable[[Scene[Any]], Iterable[Command]] = lambda scene: ()


class Budget:
    """A bound on the work for one attack, so that a hundred attackers are refused in a second or two."""

    def __init__(self) -> None:
        self._steps = _MOST_STEPS

    def spend(self, steps: int) -> None:
        """A step is about one multiplication of two chances."""
        self._steps -= steps
        if self._steps < 0:
            raise Refusal("That attack can go too many ways for exact odds: try fewer attackers or dice.")


def opponent(scene: Scene[C], who: C, is_fighting: Callable[[C], bool]) -> C | None:
    """A combatant keeps its opponent until that one falls. Then it picks among those whom the fewest are fighting."""
    last = scene.find(scene.opponents.get(who.id, ""))
    if last and last.side != who.side and is_fighting(last):
        return last
    taken, opponents = [], []
    for each in filter(is_fighting, scene.combatants):
        if each.side == who.side:
            taken.append(scene.opponents.get(each.id))
        else:
            opponents.append(each.id)
    if not opponents:
        return None
    fewest = min(map(taken.count, opponents))
    id = scene.choose(Choice("target", tuple(id for id in opponents if taken.count(id) == fewest), "target"))
    scene.opponents[who.id] = id
    return scene.find(id)


def on_any_target(each_target: Sequence[Odds], left_out: Iterable[str]) -> Odds:
    """The odds that something happens to at least one target. The mean damage is that to all of them.

    The fumbles come last among what is left out, so that they hide nothing rarer.
    """
    return Odds(
        hit=_chance_of_any(each.hit for each in each_target),
        critical=_chance_of_any(each.critical for each in each_target),
        kill=_chance_of_any(each.kill for each in each_target),
        mean_damage=sum(each.mean_damage for each in each_target),
        down=_chance_of_any(each.down for each in each_target),
        left_out=tuple(sorted(dict.fromkeys(left_out), key=lambda phrase: phrase == FUMBLE_RESULTS)),
    )


def choices_left_out(played: Scene[Any], phrases: Mapping[str, str]) -> list[str]:
    """The phrase for each question of those names that came up."""
    return [phrases[each.ask.name] for each in played.asked if each.ask.name in phrases]


def row_left_out(left_to_the_gm: str, lasting: Lasting | None = None) -> Iterator[str]:
    if left_to_the_gm:
        yield "the part that is left to you"
    if lasting and (lasting.area or lasting.contested or "round" in lasting.strikes):
        yield LATER_ROUNDS


def _chance_of_any(chances: Iterable[float]) -> float:
    chance_of_none = prod(1 - chance for chance in chances)
    return min(max(1 - chance_of_none, 0.0), 1.0)
