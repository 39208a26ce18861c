"""The protocol between a game and everything shared. A hook that a game does not need does nothing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Generic

from tracker.errors import Refusal, nearest
from tracker.model.fight import C
from tracker.model.types import Data
from tracker.rules.common import effects
from tracker.rules.common.settings import SHARED_SETTINGS, Setting
from tracker.rules.content import Content, EffectRow, Row
from tracker.rules.draft import Scene
from tracker.rules.fields import Field
from tracker.rules.verb import Option, Verb
from tracker.rules.views import Card, Section
from tracker.text import quoted


class Ruleset(ABC, Generic[C]):
    id: str
    combatant: type[C]
    effect_row: type[EffectRow]
    # The keys of its own that the footer shows, the most needed first: during a fight, and once it is over.
    footer: tuple[tuple[str, str], ...] = ()
    footer_afterwards: tuple[tuple[str, str], ...] = ()
    rolls: Mapping[str, str]  # the names that a line may answer, and what each is
    settings: tuple[Setting, ...] = ()
    pools: tuple[str, ...] = ("hp",)  # what `damage` and `heal` can change
    maxima: Mapping[str, str] = {"hp": "max-hp"}  # fields that set their maximum too on a new sheet
    answer_words: Mapping[str, str] = {}  # bare words, allowed on any line, that answer the choice of that name
    usual_fields: tuple[str, ...] = ()  # what the prompt for a new character lists
    adding_fields: tuple[str, ...] = ("init", "hp", "side", "name", "hidden")  # and the one for adding from a sheet

    @property
    @abstractmethod
    def kinds(self) -> tuple[type[Row], ...]:
        """Of content, the effects among them. Like `verbs`, it is not needed to show a fight."""

    @property
    @abstractmethod
    def verbs(self) -> tuple[Verb, ...]:
        """Its own, among them `attack` with a `who` and a `target`. One may replace a shared one."""

    @cached_property
    def all_verbs(self) -> dict[str, Verb]:
        from tracker.rules.common.verbs import SHARED_VERBS  # the first frame is drawn without any command

        return {verb.name: verb for verb in (*SHARED_VERBS, *self.verbs)}

    @cached_property
    def all_settings(self) -> tuple[Setting, ...]:
        return (*SHARED_SETTINGS, *self.settings)

    @cached_property
    def default_settings(self) -> dict[str, str]:
        return {setting.id: next(iter(setting.values)) for setting in self.all_settings}

    def modifier_targets(self, content: Content) -> set[str]:
        """All that a modifier in this game's content may name."""
        return set()

    def check_row(self, content: Content, row: Row) -> None:
        """Refuses a row that names something which does not exist."""
        for kind, id in row.references():
            content.row(kind, id)
        for target in row.modifier_targets():
            if target not in (known := self.modifier_targets(content)):
                raise Refusal(f"A modifier cannot change {quoted(target)}.{nearest(target, known)}")

    # Sheets

    @abstractmethod
    def blank(self) -> C:
        """A member of the party with every default."""

    @abstractmethod
    def fields(self, scene: Scene[C], who: C) -> Sequence[Field]:
        """In the order in which they are written: what others derive from comes first."""

    @abstractmethod
    def exported(self, scene: Scene[C], who: C) -> Data:
        """The fields that make this combatant anew, unhurt, for the library."""

    def created(self, scene: Scene[C], who: C, given: Data, typed: Data) -> C:
        """Finishes or refuses a new combatant. `given` is all its fields; `typed`, those given over its sheet."""
        return who

    def edited(self, scene: Scene[C], before: C, after: C) -> None:
        """After `set`: brings the rest of the fight into line."""

    def carried(self, who: C) -> C:
        """The combatant without what only made sense in the fight that it comes from."""
        return who

    def verify(self, scene: Scene[C], who: C) -> None:
        """Refuses a combatant from a file that the rules could not run."""

    # Turns

    def order(self, scene: Scene[C]) -> list[C]:
        """This round's order, the dead included."""
        return scene.combatants

    def takes_turns(self, who: C) -> bool:
        return not who.gone

    def can_act(self, scene: Scene[C], who: C) -> bool:
        return who.state == "up"

    def joined(self, scene: Scene[C], newcomers: list[C]) -> None:
        """They stand last in the order, and may be given their places."""

    def left(self, scene: Scene[C], who: C) -> None:
        """It is about to be removed."""

    def open_fight(self, scene: Scene[C]) -> None:
        """Before the first round."""

    def open_round(self, scene: Scene[C]) -> None:
        """The round's number is set, and nobody has acted."""

    @abstractmethod
    def open_turn(self, scene: Scene[C], who: C) -> None:
        """Everything that is due, once a round. Timed effects have been counted down already."""

    def close_turn(self, scene: Scene[C], who: C) -> None:
        """Not called for one who delays, until the delayed turn ends."""

    def close_round(self, scene: Scene[C]) -> None:
        """Everybody has had a turn."""

    def close_fight(self, scene: Scene[C]) -> None:
        """On `end`."""

    # What the shared commands leave to the game

    @abstractmethod
    def damage(self, scene: Scene[C], who: C, amount: int, pool: str) -> None: ...

    @abstractmethod
    def heal(self, scene: Scene[C], who: C, amount: int, pool: str) -> None: ...

    @abstractmethod
    def give_effect(self, scene: Scene[C], who: C, id: str, rounds: int | None) -> None: ...

    def end_effect(self, scene: Scene[C], who: C, id: str, why: str) -> None:
        effects.drop(scene, who, id, why)

    @abstractmethod
    def wounds(self, scene: Scene[C], who: C) -> list[Option]:
        """Its lasting injuries, as `clear` takes them; each hint says how it stands."""

    @abstractmethod
    def clear_wound(self, scene: Scene[C], who: C, id: str) -> None: ...

    # Views

    @abstractmethod
    def card(self, scene: Scene[C], who: C) -> Card:
        """Depends only on the combatant, the settings and the content: the screen caches it."""

    @abstractmethod
    def sheet(self, scene: Scene[C], who: C) -> list[Section]: ...

    @abstractmethod
    def described(self, scene: Scene[C], who: C) -> Data:
        """The game's own keys of the JSON."""

    @abstractmethod
    def needs(self, scene: Scene[C], who: C) -> list[str]:
        """The care that it needs when the fight is over."""

    def order_note(self, scene: Scene[C], who: C) -> str:
        """Up to three characters beside its name in the initiative pane."""
        return "" if who.init is None else str(who.init)
