"""The odds of a spell, a bomb, an ability or a group's turn, found by playing the real command many times."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import Any, NamedTuple

from attrs import Factory, define

from tracker.dice.asks import Answer, Ask, Choice, Roll
from tracker.dice.occasions import Place
from tracker.dice.sources import TrackerDice
from tracker.errors import Refusal
from tracker.forecast.intervals import margin_of
from tracker.games import registry
from tracker.model.combatant import Combatant
from tracker.model.command import Command
from tracker.model.types import Data
from tracker.rules.common import effects
from tracker.rules.forecasting import LATER_ROUNDS
from tracker.rules.perform import perform
from tracker.rules.ruleset import Scene
from tracker.rules.sandbox import sandbox

TRIES = 1000
_REFUSED = "rolls after which the rules refuse it"
# A long command gets fewer tries, and so a wider margin. A step is a roll, a choice or a line of the log.
_MOST_STEPS = 120_000


class Fate(NamedTuple):
    """What the command does to one combatant. All but the two means are chances."""

    name: str
    # A group's turn is plain attacks, which have nothing to take hold.
    takes_hold: float | None
    mean_damage: float
    mean_healing: float
    down: float
    kill: float
    # This is a fumble in one game, and a roll on a table of mishaps in the other.
    mishap: float
    # The likeliest comes first. One that the combatant has already is not among them.
    conditions: dict[str, float]


class SampledOdds(NamedTuple):
    tries: int
    targets: tuple[Fate, ...]
    # This is the caster, the thrower or the user, if there is one.
    actor: Fate | None
    mishap_name: str
    # It rolls no dice, so one try has told all.
    is_certain: bool
    left_out: tuple[str, ...]

    @property
    def margin(self) -> float:
        """No chance has a wider margin than an even one."""
        return 0.0 if self.is_certain else margin_of(0.5, self.tries)

    def as_json(self) -> Data:
        return {
            "tries": self.tries,
            "margin": round(self.margin, 4),
            "targets": [each._asdict() for each in self.targets],
            "actor": self.actor._asdict() if self.actor else None,
            "left_out": self.left_out,
        }


@define
class _Counts:
    """What has befallen one combatant, summed over the tries."""

    before: Combatant
    sums: Counter[str] = Factory(Counter)
    conditions: Counter[str] = Factory(Counter)

    def add(self, played: Scene[Any]) -> None:
        before = self.before
        after = played.find(before.id) or before
        for entry in played.log:
            if entry.target == before.id and entry.kind in ("damage", "heal"):
                self.sums[entry.kind] += entry.amount
        self.sums["damage"] += played.for_odds["non-lethal", before.id]
        self.sums["hold"] += bool(played.for_odds["hold", before.id])
        self.sums["mishap"] += bool(played.for_odds["mishap", before.id])
        self.sums["down"] += after.state not in ("up", "fled")
        self.sums["kill"] += after.state == "dead" and before.state != "dead"
        self.conditions.update({effects.title(played, each) for each in after.effects if not before.effect(each.id)})
        if after.state == "fled" and before.state != "fled":
            self.conditions[after.state_word] += 1

    def fate(self, tries: int, can_take_hold: bool) -> Fate:
        means = (self.sums[name] / tries for name in ("hold", "damage", "heal", "down", "kill", "mishap"))
        hold, damage, healing, down, kill, mishap = means
        likeliest_first = sorted(self.conditions.items(), key=lambda each: (-each[1], each[0]))
        conditions = {name: times / tries for name, times in likeliest_first}
        return Fate(self.before.name, hold if can_take_hold else None, damage, healing, down, kill, mishap, conditions)


class _SampleDice(TrackerDice):
    """They have a fixed seed, so the same question always gets the same answer."""

    def __init__(self, before_each_roll: Callable[[], None]) -> None:
        super().__init__(Random(0))
        self._before_each_roll = before_each_roll

    def answer(self, ask: Ask, place: Place) -> Answer:
        self._before_each_roll()
        return super().answer(ask, place)


class Sampler:
    """One try of a large group's turn is long, so a caller that shares its time can pause before each roll."""

    def __init__(
        self, scene: Scene[Any], command: Command, before_each_roll: Callable[[], None] = lambda: None
    ) -> None:
        """The command is tried on a copy first, so what it refuses is refused here."""
        self._scene, self._fight = scene, scene.fight
        self._command = Command(command.verb, command.args)
        perform(sandbox(scene, scene.combatants), self._command)
        self._game = registry.game(scene.viewer.id).odds
        self._verb = scene.rules.verbs_by_name[command.verb]
        actors = self._named_as("actor")
        targets = self._named_as("target", "subject") or actors
        self._counts = {who.id: _Counts(who) for who in (*targets, *actors)}
        self._targets = list(dict.fromkeys(who.id for who in targets))
        self._actor = actors[0].id if actors else ""
        self._dice = _SampleDice(before_each_roll)
        self._left_out: dict[str, None] = {}
        self._tries = 0
        self._has_dice = False

    def _named_as(self, *roles: str) -> list[Combatant]:
        names = (param.name for param in self._verb.params if param.role in roles)
        return [who for name in names for who in self._scene.many(self._command.args.get(name, ()))]

    def play(self, tries: int) -> Iterator[int]:
        """Play the tries one by one, and give the number so far after each. A command with no dice needs only one."""
        steps = 0
        for attempt in count(1):
            played = Scene(self._scene.rulebook, self._fight, self._scene.content, self._dice)
            try:
                perform(played, self._command)
            except Refusal:
                self._left_out[_REFUSED] = None
            else:
                self._count(played)
            self._has_dice = self._has_dice or any(_is_left_to_chance(each.ask) for each in played.asked)
            steps += len(played.asked) + len(played.log)
            yield self._tries
            if attempt >= tries or steps > _MOST_STEPS or not self._has_dice:
                return

    def _count(self, played: Scene[Any]) -> None:
        self._tries += 1
        for counts in self._counts.values():
            counts.add(played)
        self._left_out |= dict.fromkeys(self._game.left_out_of_sample(played, self._command.args))

    def odds(self) -> SampledOdds:
        """The odds by the tries so far."""
        if not self._tries:
            raise Refusal("The rules refuse that with nearly any dice, so it has no odds.")
        fates = {id: counts.fate(self._tries, not self._verb.whole_group) for id, counts in self._counts.items()}
        targets = tuple(fates[id] for id in self._targets)
        lingers = any(fates[id].conditions for id in self._targets if id != self._actor)
        left_out = self._left_out | ({LATER_ROUNDS: None} if lingers else {})
        actor, mishap_name = fates.get(self._actor), self._game.mishap_name
        return SampledOdds(self._tries, targets, actor, mishap_name, not self._has_dice, tuple(left_out))


def _is_left_to_chance(ask: Ask) -> bool:
    return isinstance(ask, Roll) or (isinstance(ask, Choice) and not ask.default)


def sampled_odds(scene: Scene[Any], command: Command, tries: int = TRIES) -> SampledOdds:
    sampler = Sampler(scene, command)
    for _ in sampler.play(tries):
        pass
    return sampler.odds()
