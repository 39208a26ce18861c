"""A draft of the fight: the changes that a rule has made so far, its log, and its questions.

The fight that a draft began from is never touched, so a rule that is refused or abandoned costs nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import wraps
from operator import itemgetter
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast

from tracker import limits
from tracker.dice.asks import Answer, Ask, Choice, Roll, Ruling, Source
from tracker.dice.expression import dice
from tracker.dice.occasions import NOWHERE, Occasion, Part, Place
from tracker.dice.results import Result, result_of, result_of_faces, result_text
from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.fight import LIGHT_KEY, C, Fight
from tracker.model.log import DETAIL, Entry
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import spaced

# Magic or a bomb took hold of a target, an actor fumbled or had a mishap, or damage took no hit points.
OddsEvent = Literal["hold", "mishap", "non-lethal"]

T = TypeVar("T")
Work = TypeVar("Work", bound=Callable[..., Any])

# Nothing that a quiet draft asks is ever asked again, so its questions need no occasions.
_NO_OCCASION = nullcontext()


def with_changes(record: T, changes: Data) -> T:
    """A changed copy of a frozen record that has no slots.

    It does what `attrs.evolve` does, which is too slow for a sheet of ninety fields that changes at every blow.
    """
    before = record.__dict__
    values = before | changes
    if len(values) > len(before):
        raise TypeError(f"{type(record).__name__} has no field {', '.join(changes.keys() - before)}.")
    return _record_of(type(record), values)


def _record_of(kind: type[T], values: Data) -> T:
    record = object.__new__(kind)
    object.__setattr__(record, "__dict__", values)
    return record


def depends_only_on(*fields: str, unless: Callable[[Any, Any], bool] | None = None) -> Callable[[Work], Work]:
    """Keep what a function of a scene and a combatant gives, until one of these fields of that combatant changes.

    The function is handed a combatant that has no other field but its id, so it fails if it comes to need one.
    It may also read the content, the settings and the light, but no other combatant. Its result is shared,
    and must not be changed. Nothing is kept for a combatant of whom `unless` holds, which must go by the same fields.
    If the function takes further arguments, its result is kept until they change too.
    """
    names = ("id", *fields)
    values_of = itemgetter(*names)

    def keeping(work: Work) -> Work:
        @wraps(work)
        def kept(scene: Draft[Any], who: Combatant, *arguments: object) -> Any:
            by_combatant = scene.worked_out[work]
            last = by_combatant.get(who.id)
            if last and last[0] is who and not arguments:
                return last[2]
            values = values_of(who.__dict__)
            if last and last[1] == values + arguments:
                result = last[2]
            elif unless and unless(scene, who):
                return work(scene, who, *arguments)
            else:
                result = work(scene, _record_of(type(who), dict(zip(names, values, strict=True))), *arguments)
            by_combatant[who.id] = (who, values + arguments, result)
            return result

        return cast(Work, kept)

    return keeping


def _surroundings(fight: Fight[Any]) -> tuple[object, ...]:
    """All of the fight itself that a function which `depends_only_on` some fields may read."""
    return fight.settings, fight.memory.get(LIGHT_KEY)


class Asked(NamedTuple):
    """A question that a rule put, its answer, and how many entries the log had by then."""

    ask: Ask
    place: Place
    answer: Answer
    logged: int


class _UnloggedRoll(NamedTuple):
    text: str
    # It is None if the text says more than a total that the GM typed.
    typed_total: int | None = None


class Draft(Generic[C]):
    """It knows nothing of any game. With no source of answers it cannot roll, and serves as a view of the fight."""

    def __init__(self, fight: Fight[C], content: Content, source: Source | None = None, quiet: bool = False) -> None:
        self.content = content
        # A quiet draft keeps no log and asks for no rulings. The odds and the simulator use one.
        self.quiet = quiet
        self.log: list[Entry] = []
        self.asked: list[Asked] = []
        # This holds the fight's own fields, such as the round. Its combatants are stale: use `combatants`.
        self.head = fight
        self.round = fight.round
        self.arrange(fight.combatants)
        # A rule notes here what a combatant may do only once in a command: the deed, and the combatant's id.
        self.done_once: set[tuple[str, str]] = set()
        # Sampled odds read here what neither the fight nor the log shows, by the event and the combatant's id.
        self.for_odds: Counter[tuple[OddsEvent, str]] = Counter()
        # For each function that `depends_only_on` some fields, and each combatant, this holds the last result.
        self.worked_out: defaultdict[object, dict[str, tuple[Combatant, object, object]]] = defaultdict(dict)
        # The simulator notes here whom each combatant has chosen to fight, by their ids.
        self.opponents: dict[str, str] = {}
        # Where the tracker rolls everything and no answer is kept, this gives each roll's faces directly.
        self.throw: Callable[[Roll], tuple[int, ...]] | None = None
        self._source = source
        self._occasion: Occasion = ()
        self._so_far: Counter[object] = Counter()
        self._unlogged_rolls: list[_UnloggedRoll] = []

    # The draft

    @property
    def fight(self) -> Fight[C]:
        return with_changes(self.head, {"combatants": tuple(self._combatants.values())})

    @property
    def combatants(self) -> list[C]:
        return list(self._combatants.values())

    @property
    def with_effects(self) -> list[C]:
        """The combatants who have any effect."""
        return [each for each in self._combatants.values() if each.effects]

    @property
    def with_castings(self) -> list[C]:
        """The combatants who keep up any casting."""
        return [each for each in self._combatants.values() if each.castings] if self._has_had_castings else []

    @property
    def acting(self) -> C | None:
        return self._combatants.get(self.head.acting)

    def find(self, id: str) -> C | None:
        return self._combatants.get(id)

    def now(self, who: Combatant) -> C:
        """That combatant as it is after the changes so far."""
        return self._combatants[who.id]

    def many(self, ids: Sequence[str]) -> list[C]:
        """The combatants that a command names. It refuses one who is not in the fight."""
        try:
            return [self._combatants[id] for id in ids]
        except KeyError as missing:
            raise Refusal(f"{spaced(missing.args[0]).capitalize()} is not in the fight.") from None

    def one(self, ids: Sequence[str]) -> C | None:
        """The first combatant that a command names, if it names any."""
        return self.many(ids)[0] if ids else None

    def update(self, who: Combatant, /, **changes: Any) -> C:
        return self.put(with_changes(self._combatants[who.id], changes))

    def put(self, who: C) -> C:
        self._combatants[who.id] = who
        if who.castings:
            self._has_had_castings = True
        return who

    def arrange(self, combatants: Sequence[C]) -> None:
        """Make these the fight's combatants, in this order."""
        self._combatants = {each.id: each for each in combatants}
        # Castings are looked for after every command, and many fights have none.
        self._has_had_castings = any(each.castings for each in combatants)

    def amend(self, **changes: Any) -> None:
        """Change the fight's own fields."""
        before, self.head = self.head, with_changes(self.head, changes)
        self.round = self.head.round
        if ("settings" in changes or "memory" in changes) and _surroundings(before) != _surroundings(self.head):
            self.worked_out.clear()

    def go_back_to(self, earlier: Fight[C]) -> None:
        """Take back every change that was made since `fight` gave this."""
        self.head, self.round = earlier, earlier.round
        self.arrange(earlier.combatants)
        self.worked_out.clear()

    def learn_from(self, other: "Draft[C]") -> None:
        """Take over what another draft has worked out, if that holds here too."""
        if _surroundings(other.head) == _surroundings(self.head) and other.content is self.content:
            for work, by_combatant in other.worked_out.items():
                self.worked_out[work].update(by_combatant)

    def remember(self, who: Combatant, **habits: str) -> None:
        """Note what a prompt should offer this combatant next time. An empty value forgets it."""
        if self.quiet:
            return
        known = self.now(who).habits
        merged = known | habits
        if merged != known:
            self.update(who, habits={key: value for key, value in merged.items() if value})

    def count_for_odds(self, event: OddsEvent, who: Combatant, amount: int = 1) -> None:
        self.for_odds[event, who.id] += amount

    # The log

    def say(
        self,
        kind: str,
        text: str,
        *steps: str,
        actor: Combatant | None = None,
        target: Combatant | None = None,
        by: Combatant | None = None,
        others: Sequence[Combatant] = (),
        amount: int = 0,
        told: str | bool = False,
        totals: Collection[int] = (),
        brief: str | None = None,
    ) -> None:
        """Log an entry, with every roll made since the last one.

        `told` is what the players may read of it. With True they read the same text. It is withheld if the actor, the
        target or any of the `others` whom it names is hidden. Give `by` in place of `actor` for one who caused this and
        is not named, so that the party still learns what an unseen attacker did to it.

        `totals` are the totals of rolls that the text gives. If the GM typed one, the screen does not show it twice.

        `brief` is the entry in a few words and with no name, such as `5 to leg`. The short log puts the briefs
        about one combatant on one line. With no brief, the text has a line of its own there.
        """
        if self.quiet:
            return
        named = [who for who in (actor, target, *others) if who]
        public = text if told is True else (told or "")
        if any(who.hidden for who in named):
            public = ""
        doer = actor or by
        entry = Entry(
            kind,
            text,
            actor=doer.id if doer else "",
            target=target.id if target else "",
            amount=amount,
            steps=(*(roll.text for roll in self._unlogged_rolls), *filter(None, steps)),
            told=public,
            about=tuple(who.id for who in named) if public else None,
            repeated_steps=tuple(roll.text for roll in self._unlogged_rolls if roll.typed_total in totals),
            rolls=len(self._unlogged_rolls),
            brief=brief,
        )
        self.log.append(entry)
        self._unlogged_rolls = []

    def warn(self, text: str, who: Combatant | None = None) -> None:
        self._aside("warning", text, who)

    def remind(self, text: str, who: Combatant | None = None) -> None:
        self._aside("reminder", text, who)

    def _aside(self, kind: str, text: str, who: Combatant | None) -> None:
        if not self.quiet:
            self.log.append(Entry(kind, text, target=who.id if who else ""))

    def flush(self) -> None:
        """Log any roll that no entry has shown yet."""
        if self._unlogged_rolls:
            self.say("roll", self._unlogged_rolls.pop().text, brief=DETAIL)

    # Occasions

    def occasion(self, what: str, who: Combatant) -> AbstractContextManager[None]:
        """Mark the questions inside as belonging to one blow, turn or the like.

        When a correction changes one occasion, the others keep their dice. So a rule that does the same thing to
        several combatants, or several times to one, puts each in an occasion of its own.
        """
        return _NO_OCCASION if self.quiet else self._within_occasion(what, who)

    @contextmanager
    def _within_occasion(self, what: str, who: Combatant) -> Iterator[None]:
        outer, rolls_before = self._occasion, list(self._unlogged_rolls)
        self._occasion = (*outer, Part(what, who.id, self._count(("occasion", outer, what, who.id))))
        try:
            yield
        finally:
            self._occasion = outer
        # A last roll that came to nothing must not appear under the next combatant's line.
        if self._unlogged_rolls != rolls_before:
            self.flush()

    def one_by_one(self, combatants: Iterable[C], what: str = "each") -> Iterator[C]:
        """Give each combatant as it is by then, in an occasion of its own that lasts until the next is taken."""
        for who in combatants:
            with self.occasion(what, who):
                yield self.now(who)

    def _count(self, key: object) -> int:
        """How many times this key has been counted before."""
        self._so_far[key] += 1
        return self._so_far[key] - 1

    # Questions

    def roll(self, roll: Roll) -> Result:
        if self.throw:
            return result_of_faces(roll, self.throw(roll))
        thrown = dice(roll.dice)
        if not thrown.terms and not self.offers(roll.name):
            return Result(thrown.constant + roll.bonus)
        result = result_of(roll, self._ask(roll))
        if not self.quiet and not (result.word and roll.switches):
            typed_total = result.total if result.is_typed_total else None
            self._unlogged_rolls.append(_UnloggedRoll(result_text(roll, result), typed_total))
        return result

    def amount(self, written: str, purpose: str, name: str = "extra", who: Combatant | None = None) -> int:
        """Take a number as it stands, or roll dice. Dice never give less than 0."""
        thrown = dice(written)
        if not thrown.terms:
            return thrown.constant
        return max(self.roll(Roll(name, written, purpose, who.id if who else "")).total, 0)

    def chance(self, percent: int, purpose: str) -> bool:
        if percent >= 100 or percent <= 0:
            return percent > 0
        happens = self.roll(Roll("chance", "1d100", f"{purpose} ({percent}%)", bounded=True)).total <= percent
        if not self.quiet:
            verdict = "yes" if happens else "no"
            self._unlogged_rolls[-1] = _UnloggedRoll(f"{self._unlogged_rolls[-1].text}: {verdict}")
        return happens

    def choose(self, choice: Choice) -> str:
        if len(choice.options) == 1 and not choice.otherwise and not self.offers(choice.name):
            return choice.options[0]
        return self._ask(choice).word

    def volunteered(self, name: str, what: str) -> bool:
        """Whether a player uses a right, such as a reroll. A prompt offers it without stopping, and assumes not."""
        return not self.quiet and self._ask(Ruling(name, "no", what, ("no", "yes"))).word == "yes"

    def overrule_number(self, name: str, value: int, purpose: str) -> int:
        """The number that the rules worked out, unless the GM gives another."""
        ruled = None if self.quiet else self._ask(Ruling(name, value, purpose)).total
        return value if ruled is None else ruled

    def overrule_word(self, name: str, value: str, purpose: str, options: tuple[str, ...]) -> str:
        """The result that the rules worked out, unless the GM names another of the options."""
        ruled = "" if self.quiet else self._ask(Ruling(name, value, purpose, options)).word
        if ruled and ruled != value:
            self._unlogged_rolls.append(_UnloggedRoll(f"{purpose}: {ruled} in place of {value} (GM's ruling)"))
        return ruled or value

    def offers(self, name: str) -> bool:
        """Whether the GM gave an answer of this name that no roll has taken yet."""
        return self._source is not None and self._source.offers(name, self._occasion)

    def _ask(self, ask: Ask) -> Answer:
        assert self._source is not None, "a view cannot roll"
        if self.quiet:
            return self._source.answer(ask, NOWHERE)
        roller = ask.who if isinstance(ask, Roll) else ""
        place = Place(self._occasion, ask.name, roller, self._count(("question", self._occasion, ask.name, roller)))
        answer = self._source.answer(ask, place)
        if len(self.asked) >= limits.ROLLS_IN_A_COMMAND:
            raise Refusal(f"That is more than {limits.ROLLS_IN_A_COMMAND:,} rolls; do it in smaller parts.")
        self.asked.append(Asked(ask, place, answer, len(self.log)))
        return answer
