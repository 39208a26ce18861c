"""What the shared mechanisms leave to each game, and the records that pass between them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from tracker.model.casting import Casting
from tracker.model.combatant import Combatant, Effect
from tracker.model.fight import C
from tracker.model.modifiers import Modifier, adjustment
from tracker.rules.content import InfluenceRow

Influence = TypeVar("Influence", bound=InfluenceRow, covariant=True)
GameScene = TypeVar("GameScene")

ORIGIN_NUMBERS = ("rank", "amount", "cost", "total", "margin", "dealt", "target-hp")

Departure = Literal["flees", "surrenders"]


class Source(NamedTuple, Generic[Influence]):
    """Anything that gives a combatant modifiers or triggers: an effect, a ranked ability, a race or the like."""

    row: Influence
    # This is an effect's strength, or an ability's rank.
    amount: int = 0
    effect: Effect | None = None

    def modifier(self, target: str) -> Modifier:
        change = adjustment(self.row.modifiers[target])
        by = self.effect.by if self.effect else ""
        return Modifier(self.row.title, change.size(self.amount), change.factor, by=by)


Triggers = dict[str, list[tuple[Source[Any], Any]]]
"""Triggers by the moment that they wait for, each with the source that has it."""


class Influences(Generic[Influence]):
    """All the sources that one combatant has, with their triggers filed by the moment that each waits for."""

    def __init__(self, sources: Sequence[Source[Influence]]) -> None:
        self.sources = sources
        self.triggers: Triggers = {}
        for source in sources:
            for trigger in source.row.all_triggers:
                self.triggers.setdefault(trigger.at, []).append((source, trigger))


class Origin(NamedTuple):
    """Where some consequences come from."""

    user: Combatant | None = None
    # The log gives this as their cause.
    title: str = ""
    # A formula may name these. Each is one of `ORIGIN_NUMBERS`.
    numbers: Mapping[str, int] = {}
    # This is the key of the lasting casting that they belong to.
    casting: str = ""
    # This is the effect whose trigger they belong to, and its bearer.
    effect: str = ""
    bearer: Combatant | None = None
    # The user's check was better than a plain success.
    is_great: bool = False
    # They come of a spell, against which some have help.
    is_magic: bool = False
    # With a table here, each consequence's damage is rolled once, and kept in it for the other targets.
    rolled: dict[Any, int] | None = None


class Attempt(NamedTuple):
    """How the roll for an ability went."""

    # Each target on whom it works is here by id, with the margin by which it does.
    margins: Mapping[str, int]
    total: int = 0
    is_great: bool = False


class Mechanisms(ABC, Generic[GameScene, C]):
    """A game's side of modifiers, triggers, the clock, castings and abilities."""

    # Modifiers, triggers and consequences

    @abstractmethod
    def apply(self, scene: GameScene, who: C, results: Sequence[Any], origin: Origin) -> bool:
        """Let the game's own kind of consequences befall this combatant. Say whether they took hold of it."""

    @abstractmethod
    def is_wounded(self, who: C) -> bool: ...

    def why_trigger_fails(self, scene: GameScene, who: C, source: Source[Any], trigger: Any) -> str:
        """What the log says if one of the game's own conditions stops the trigger. It is empty if none does."""
        return ""

    def own_effect_fields(self, changes: Mapping[str, str]) -> dict[str, Any]:
        """The fields of an effect's row for these typed changes, such as `attack` and `+2`."""
        return {"modifiers": dict(changes)}

    @abstractmethod
    def after_own_effect(self, scene: GameScene, before: C) -> None:
        """Bring the combatant's state into line with the GM's own effect, which it has just gained."""

    @abstractmethod
    def leave_fight(self, scene: GameScene, who: C, how: Departure) -> None: ...

    @abstractmethod
    def stock_names(self, scene: GameScene, who: C) -> list[str]:
        """The names under which the rules would take something from this combatant's stock."""

    # Time

    @abstractmethod
    def tick_timed_harm(self, scene: GameScene, who: C) -> None:
        """Deal one round's damage from all that has an end of its own."""

    @abstractmethod
    def endless_harm(self, scene: GameScene, who: C) -> list[str]:
        """The names of all that goes on harming this combatant until it is tended."""

    @abstractmethod
    def tend(self, scene: GameScene, who: C) -> None:
        """Try once to end each endless harm, with the best help that there is."""

    @abstractmethod
    def calm_down(self, scene: GameScene, who: C) -> None:
        """Time is about to pass with no turns taken. End what only lasts moments, such as a stun."""

    def own_timers(self, who: C) -> list[int]:
        """The rounds left to each of the game's own timers whose end changes what ticks."""
        return []

    @abstractmethod
    def after_rounds(self, scene: GameScene, who: C, rounds: int) -> None:
        """Rounds have passed with no turns taken. Run down the game's own timers."""

    @abstractmethod
    def after_days(self, scene: GameScene, who: C, days: int) -> None:
        """Whole days have passed, without rest."""

    # Castings and abilities

    def pay_upkeep(self, scene: GameScene, caster: C, casting: Casting) -> bool:
        """Pay to keep the casting up for one more round, and say whether that could be done."""
        return True

    def land_casting(self, scene: GameScene, caster: C, casting: Casting, target: C) -> None:
        """Land a lasting spell once more, on one who has entered its area or is still under it."""

    def resists_casting(self, scene: GameScene, caster: C, casting: Casting, target: C) -> bool:
        """Roll for one who is under a contested casting, and say whether it breaks free."""
        return False

    @abstractmethod
    def attempt(
        self, scene: GameScene, who: C, ability: Source[Any], targets: Sequence[C], args: Any
    ) -> Attempt | None:
        """Spend the action and the cost that the ability takes, and make its roll. With None, it has failed.

        `args` are those of `use`, to which a game may add its own.
        """
