"""The contract between a game and the rest of the tracker.

These classes name one another: a ruleset lists its verbs, fields and settings, each of those works on a scene, and a
scene knows its ruleset. They stand in one file so that no import has to run in a circle.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple

from tracker.dice.asks import Source
from tracker.errors import Refusal, nearest
from tracker.model.combatant import Effect
from tracker.model.fight import C, Fight
from tracker.model.log import Entry
from tracker.model.types import Data
from tracker.rules import hooks
from tracker.rules.arguments import Arguments, call_with_record, record_taken_by, to_record
from tracker.rules.content import Content, EffectRow, Row
from tracker.rules.draft import Draft
from tracker.rules.formula_checks import check_formulas
from tracker.rules.next_steps import HelpGroup, NextStep
from tracker.rules.rule_text import RuleText
from tracker.rules.shapes import AbilityRow
from tracker.rules.views import Card, Focus, Lines, Section
from tracker.text import quoted


class Rulebook(Generic[C]):
    """A game's rules. Most of them only change a fight, and are not loaded until one is changed."""

    def __init__(self, viewer: "Viewer[C]", load_ruleset: Callable[[], "Ruleset[C]"]) -> None:
        self.viewer = viewer
        self._load_ruleset = load_ruleset

    @cached_property
    def ruleset(self) -> "Ruleset[C]":
        return self._load_ruleset()


class Scene(Draft[C]):
    """What every rule works on: a draft of the fight, and the rules of the game that is being played."""

    def __init__(
        self,
        rulebook: Rulebook[C],
        fight: Fight[C],
        content: Content,
        source: Source | None = None,
        quiet: bool = False,
    ) -> None:
        super().__init__(fight, content, source, quiet)
        self.rulebook = rulebook
        self.viewer = rulebook.viewer
        # Triggers set one another off. These two keep such a chain from going on for ever.
        self.fired_in_chain: set[object] = set()
        self.chain_length = 0

    @property
    def rules(self) -> "Ruleset[C]":
        return self.rulebook.ruleset

    def rounds_in(self, seconds: int) -> int:
        return seconds // self.viewer.seconds_a_round

    def setting(self, name: str) -> str:
        return self.head.settings.get(name) or self.viewer.default_settings[name]


class Option(NamedTuple):
    """One value that a parameter can take."""

    id: str
    label: str
    hint: str = ""
    aliases: tuple[str, ...] = ()


# The second parameter of each of these is a record of arguments: see `arguments.py`.
Rule = Callable[[Scene[Any], Any], None]
Options = Callable[[Scene[Any], Any], Sequence[Option]]
Suggest = Callable[[Scene[Any], Any], Any]
When = Callable[[Scene[Any], Any], bool]

Suits = Callable[[Scene[Any], Any], bool]
"""Says whether a command makes sense for a combatant."""


class Param(NamedTuple):
    """One parameter of a verb.

    Its kind says what a command stores for it. `who` is a list of ids. `amount` is a number or dice, as text.
    `option` is an option's id, or a list of them if `many` is set. `fields` is a table of `field=value`.

    Its place says where it stands on a line: by `position`, as a bare `word` in any order after those, or `named`,
    as `name=value`.
    """

    name: str
    kind: Literal["who", "amount", "number", "option", "flag", "text", "fields"]
    place: Literal["position", "word", "named"] = "position"
    hint: str = ""
    required: bool = False
    many: bool = False
    options: Options | None = None
    lowest: int | None = 0
    highest: int | None = None
    # A prompt offers the acting combatant as actor, the selected or marked as subject, and an opponent as target.
    role: Literal["", "actor", "subject", "target"] = ""
    # If the combatant that a prompt would offer does not suit, it offers another.
    suits: Suits | None = None
    # The words `party`, `foes` and `all` include the dead and the fled.
    fallen: bool = False
    # It gives the value that a prompt starts with.
    suggest: Suggest | None = None
    # A prompt shows the parameter only while this holds.
    when: When | None = None
    # A prompt keeps it out of sight until it is named or tabbed to.
    rare: bool = False
    # It uses something up, so a repeated attack goes without it.
    spent: bool = False
    # Its suggestion depends on how the turn stands, so a repeated command takes that in place of its old value.
    follows_turn: bool = False
    # The id of the option that stands for any unknown word, and the parameter that is given that word.
    catch_all: tuple[str, str] | None = None
    # A `fields` parameter fills in a new sheet, changes one that is being added or is in the fight, or sets rules.
    form: Literal["", "new sheet", "added sheet", "sheet", "settings"] = ""
    # This text takes every `name=value` of a line that names no other parameter.
    gathers: bool = False
    # A prompt also finds it by these names.
    aliases: tuple[str, ...] = ()
    # A prompt shows this in place of its name, and says this of it while it has no value.
    title: str = ""
    if_empty: str = ""
    # A prompt offers these before any that the role or `suggest` points to.
    offers: Literal["", "whole party", "party member", "last helper"] = ""
    # A prompt notes the option that the GM chose over its suggestion, for `suggest` to offer next time.
    keeps_pick: bool = False
    # A line must name it, but a prompt finds its options from any field, as it does a bare word's.
    found_anywhere: bool = False
    # It names a sheet. That may be done in the plural, and a prompt offers to make one that is missing.
    is_a_sheet: bool = False

    @property
    def label(self) -> str:
        return self.title or self.name

    def options_for(self, scene: Scene[Any], args: Data) -> list[Option]:
        """The values that it can take, given the command's other arguments. A flag's one option is its own name."""
        if self.kind == "flag":
            return [Option(self.name, self.name, self.hint)]
        return list(call_with_record(self.options, scene, args)) if self.options else []

    def suggestion_for(self, scene: Scene[Any], args: Data) -> Any:
        return call_with_record(self.suggest, scene, args) if self.suggest else None

    def applies_to(self, scene: Scene[Any], args: Data) -> bool:
        return call_with_record(self.when, scene, args) if self.when else True


class Verb(NamedTuple):
    """A command, declared as data. The `:` line, the prompts, the palette, the help and the manual all read it."""

    name: str
    summary: str
    params: tuple[Param, ...]
    # A verb that needs the history or the library has no rule, and the session runs it.
    rule: Rule | None
    key: str = ""
    # The footer and its prompt show this in place of its name.
    title: str = ""
    # Its dice stay unrolled while its words are chosen, and a result that the GM has not seen waits for Enter.
    reviewed: bool = False
    # Its prompt shows odds, which are found by playing it many times.
    sampled: bool = False
    # It is often made several times running, so straight afterwards the repeat key means it, and not an attack.
    repeats: bool = False
    # It plays the turns of the acting combatant's whole group.
    whole_group: bool = False
    # It changes whose turn it is, so striking it out is meant to shift the later turns.
    passes_turn: bool = False
    # It numbers new combatants, who must keep their numbers when it is run again after a correction.
    adds_combatants: bool = False
    # It reads another fight's file, so a prompt does not try it out at every key.
    reads_another_fight: bool = False
    # It gives the record of a verb that has no rule, or whose rule takes a different record in each game.
    takes: type[Arguments] | None = None
    # Its target usually answers in kind, so the next prompt opens with the two swapped.
    alternates: bool = False
    # It says what the command will cost whatever the dice show, as lines of text with their tones.
    costs: Callable[[Scene[Any], Any], list[tuple[str, str]]] | None = None
    # The help lists it under this heading.
    group: HelpGroup = "Other deeds"

    @property
    def label(self) -> str:
        return self.title or self.name

    def param(self, name: str) -> Param | None:
        return next((param for param in self.params if param.name == name), None)

    @property
    def form(self) -> str:
        """What its `field=value` pairs fill in, if it takes any."""
        return next((param.form for param in self.params if param.form), "")

    @property
    def record(self) -> type[Arguments]:
        """The record that holds its arguments."""
        if self.takes:
            return self.takes
        return record_taken_by(self.rule) if self.rule else Arguments

    def costs_of(self, scene: Scene[Any], args: Data) -> list[tuple[str, str]]:
        return call_with_record(self.costs, scene, args) if self.costs else []

    def run(self, scene: Scene[Any], args: Data) -> None:
        if self.rule is None:
            raise Refusal(f"{self.name} is not a command of the rules.")
        self.rule(scene, to_record(self.record, args))


class Field(NamedTuple):
    """One named value of a sheet, as `create`, `set`, the sheet's form and the importers see it."""

    id: str
    # The part of the sheet's form that lists it. A field with no section can be typed, but is not listed.
    section: str
    # It takes a combatant, and gives the value as a GM would type it.
    read: Callable[[Any], Any]
    # It takes a combatant and a value, as text from a line or from a TOML file, and gives the changed combatant.
    write: Callable[[Scene[Any], Any, Any], Any]
    hint: str
    options: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    # The form offers these rows for a field that holds a list.
    catalog: type[Row] | None = None
    # Fields that are named for a combatant's own gear share one row of the manual, under this name.
    listed_as: str = ""
    # Each takes a scene and a combatant. A new sheet's form starts with the first, and offers the second's ids first.
    suggest: Callable[[Scene[Any], Any], Sequence[str]] | None = None
    likely: Callable[[Scene[Any], Any], Sequence[str]] | None = None


class Setting(NamedTuple):
    """An optional rule or a preference, saved with the fight."""

    id: str
    title: str
    # Each value, and what it does. The first is the default.
    values: dict[str, str]
    # The page of settings lists it under this heading.
    group: str = "Optional rules"


def _require_known(noun: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise Refusal(f"There is no {noun} {quoted(name)}.{nearest(name, known)}")


class Viewer(ABC, Generic[C]):
    """The half of a game's rules that reads a fight and never changes it. It is all that showing a fight needs."""

    id: str
    title: str
    combatant: type[C]
    # These kinds of row describe effects and abilities.
    effect_row: type[EffectRow]
    ability_row: type[AbilityRow]
    # A stock counts rows of these kinds by their ids.
    stock_rows: tuple[type[Row], ...] = ()
    seconds_a_round: int
    # Every setting, the shared ones included.
    settings: tuple[Setting, ...]
    # The keys that take hit points, with what sets them apart in this game, and then the game's other usual keys.
    footer_harm: tuple[tuple[str, str], ...] = (("d", "damage"),)
    footer: tuple[tuple[str, str], ...] = ()
    # The points that `damage` and `heal` can change.
    pools: tuple[str, ...] = ("hp",)
    # The key of each verb that `next_steps` may offer, if it has one.
    step_keys: Mapping[str, str] = {}

    @property
    @abstractmethod
    def kinds(self) -> tuple[type[Row], ...]:
        """Every kind of row in the game's content."""

    @cached_property
    def kinds_by_name(self) -> dict[str, type[Row]]:
        return {kind.KIND: kind for kind in self.kinds}

    @cached_property
    def default_settings(self) -> dict[str, str]:
        return {setting.id: next(iter(setting.values)) for setting in self.settings}

    @abstractmethod
    def blank(self) -> C:
        """A member of the party with every default."""

    def verify(self, scene: Scene[C], who: C) -> None:
        """Refuse a combatant from a file that the rules could not run."""

    def order(self, scene: Scene[C]) -> list[C]:
        """This round's order, the dead included."""
        return scene.combatants

    def takes_turns(self, who: C) -> bool:
        return not who.gone

    def can_act(self, scene: Scene[C], who: C) -> bool:
        return who.state == "up"

    @abstractmethod
    def card(self, scene: Scene[C], who: C) -> Card:
        """The screen caches a card, so it must depend only on the combatant, the settings and the content."""

    @abstractmethod
    def sheet(self, scene: Scene[C], who: C) -> list[Section]: ...

    @abstractmethod
    def focus(self, scene: Scene[C], who: C) -> Focus:
        """The lines of the focus panel. `summary.full_focus` adds the effects and the notes."""

    @abstractmethod
    def effect_ending(self, scene: Scene[C], who: C, effect: Effect) -> str:
        """How the effect ends, other than by its time running out. It is empty if there is no other way."""

    @abstractmethod
    def combatant_json(self, scene: Scene[C], who: C) -> Data:
        """The game's own keys in the JSON of a combatant."""

    def next_steps(self, scene: Scene[C], last_log: Sequence[Entry]) -> list[NextStep]:
        """What this moment calls for, the most pressing first, given the log of the last action."""
        return []

    def scene_remark(self, scene: Scene[C]) -> str:
        """A word or two on what bears on everybody, such as the light. The header shows it."""
        return ""

    def order_remark(self, scene: Scene[C], who: C) -> str:
        """A word or two, which follow the name in the initiative pane if there is room."""
        return ""

    @abstractmethod
    def influences(self, scene: Scene[C], who: C) -> hooks.Influences[Any]:
        """Everything that gives this combatant modifiers or triggers."""

    def sources(self, scene: Scene[C], who: C) -> Sequence[hooks.Source[Any]]:
        return self.influences(scene, who).sources

    @abstractmethod
    def formula_names(self, content: Content) -> set[str]:
        """The numbers of a sheet that a formula may name."""

    @abstractmethod
    def sheet_number(self, scene: Scene[C], who: C, name: str) -> int: ...


class Ruleset(Viewer[C]):
    """The whole of one game's rules. A hook that a game does not override does nothing."""

    mechanisms: hooks.Mechanisms[Scene[C], C]
    # Every verb, the shared ones included, and the one among them that has odds and is repeated.
    verbs: tuple[Verb, ...]
    attack: Verb
    # The names of the rolls and choices that a line may answer, and what each is.
    rolls: Mapping[str, str]
    # Bare words that any line may hold. Each gives this answer to the choice of its own name.
    answer_words: Mapping[str, str] = {}
    # The fields that a prompt lists for a combatant that is added from a sheet.
    adding_fields: tuple[str, ...] = ("init", "hp", "side", "name", "hidden")
    # The tables that a rule's text can show. Each is worked out from what the rules use, so the two cannot differ.
    rule_tables: Mapping[str, Callable[[Content], Lines]] = {}

    @cached_property
    def verbs_by_name(self) -> dict[str, Verb]:
        return {verb.name: verb for verb in self.verbs}

    def modifier_targets(self, content: Content) -> set[str]:
        """Every name that a modifier in this game's content may change."""
        return set()

    def check_row(self, content: Content, row: Row) -> None:
        """Refuse a row that names something which does not exist."""
        for kind, id in row.references():
            content.row(kind, id)
        for target in row.modifier_targets():
            if target not in (known := self.modifier_targets(content)):
                raise Refusal(f"A modifier cannot change {quoted(target)}.{nearest(target, known)}")
        check_formulas(row, self.formula_names(content))
        if isinstance(row, RuleText):
            _require_known("command", row.commands, self.verbs_by_name)
            _require_known("setting", row.settings, self.default_settings)
            _require_known("table", filter(None, [row.table]), self.rule_tables)
            self.rows_listed_by(content, row)

    def rows_listed_by(self, content: Content, rule: RuleText) -> list[Row]:
        kinds = self.kinds_by_name
        _require_known("kind of row", rule.lists, kinds)
        return [
            content.row(kinds[kind], id) for kind, ids in rule.lists.items() for id in ids or content.all(kinds[kind])
        ]

    # Sheets

    @abstractmethod
    def fields(self, scene: Scene[C], who: C) -> Sequence[Field]:
        """The fields of this combatant's sheet. They are written in this order, so what others derive from is first."""

    @abstractmethod
    def library_sheet(self, scene: Scene[C], who: C) -> Data:
        """The fields that make this combatant anew, unhurt, for the library."""

    def finish_new(self, scene: Scene[C], who: C, given: Data, typed: Data) -> C:
        """Finish or refuse a new combatant. `given` holds all its fields, and `typed` those typed over its sheet."""
        return who

    def after_edit(self, scene: Scene[C], before: C, after: C) -> None:
        """Bring the rest of the fight into line with a sheet that `set` has changed."""

    def for_next_fight(self, scene: Scene[C], who: C) -> C:
        """The combatant without what only made sense in the fight that it comes from."""
        return who

    # Turns

    def after_joining(self, scene: Scene[C], newcomers: list[C]) -> None:
        """The newcomers stand last in the order, and the game may now give them their places."""

    def before_leaving(self, scene: Scene[C], who: C) -> None:
        """This combatant is about to be removed."""

    def open_fight(self, scene: Scene[C]) -> None:
        """The first round is about to open."""

    def open_round(self, scene: Scene[C]) -> None:
        """The round's number is set, and nobody has acted."""

    @abstractmethod
    def open_turn(self, scene: Scene[C], who: C) -> None:
        """Do all that is due as this turn opens. Timed effects have been counted down already."""

    def close_turn(self, scene: Scene[C], who: C) -> None:
        """This combatant's turn is over. For one who delays, that is when the delayed turn ends."""

    def close_round(self, scene: Scene[C]) -> None:
        """Everybody has had a turn."""

    def close_fight(self, scene: Scene[C]) -> None:
        """The GM has ended the fight."""

    # What the shared commands leave to the game

    @abstractmethod
    def damage(self, scene: Scene[C], who: C, amount: int, pool: str) -> None: ...

    @abstractmethod
    def heal(self, scene: Scene[C], who: C, amount: int, pool: str) -> None: ...

    @abstractmethod
    def give_effect(self, scene: Scene[C], who: C, id: str, rounds: int | None) -> None: ...

    @abstractmethod
    def end_effect(self, scene: Scene[C], who: C, id: str, why: str) -> None: ...

    @abstractmethod
    def wounds(self, scene: Scene[C], who: C) -> list[Option]:
        """The combatant's lasting injuries, as `clear` offers them. Each hint says how far the care has got."""

    @abstractmethod
    def clear_wound(self, scene: Scene[C], who: C, id: str) -> None: ...

    @abstractmethod
    def needs(self, scene: Scene[C], who: C) -> list[str]:
        """The care that the combatant needs when the fight is over."""
