"""A command declared as data. The `:` line, the prompts, the palette and the help all read these."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from tracker.model.types import Data
from tracker.rules.content import Row
from tracker.rules.draft import Scene


class Option(NamedTuple):
    id: str
    label: str
    hint: str = ""
    aliases: tuple[str, ...] = ()


Options = Callable[[Scene[Any], Data], Sequence[Option]]
Suits = Callable[[Scene[Any], Any], bool]


class Param(NamedTuple):
    """One argument.

    Kinds: `who` (a list of ids), `amount` (a number or dice, as text), `number`, `option` (an id, or a list if
    `many`), `flag`, `text`, `fields` (a table of `field=value`).
    Places: by `position`, a bare `word` in any order after those, or `named` as `name=value`.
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
    # Whom a prompt offers: the acting one, the selected or marked, or an opponent of the actor.
    role: Literal["", "actor", "subject", "target"] = ""
    suits: Suits | None = None  # whether that offer makes sense; if not, another is made
    fallen: bool = False  # `party`, `foes` and `all` include the dead and the fled
    suggest: Callable[[Scene[Any], Data], Any] | None = None  # what a prompt offers
    when: Callable[[Scene[Any], Data], bool] | None = None  # whether a prompt shows it
    rare: bool = False  # a prompt keeps it out of sight until it is named or tabbed to
    spent: bool = False  # it uses something up, so a repeated attack goes without it
    # Of an option: the one that takes any unknown word, and the parameter that is given that word.
    catch_all: tuple[str, str] | None = None


class Verb(NamedTuple):
    name: str
    summary: str
    params: tuple[Param, ...]
    run: Callable[[Scene[Any], Data], None] | None  # None: it needs the history or the library, so `play` runs it
    key: str = ""
    title: str = ""  # in the footer and on its prompt
    # Its dice stay unrolled while its words are chosen, and a result not yet seen waits for Enter.
    reviewed: bool = False
    repeats: bool = False  # it is often made several times running, so the repeat key means it straight afterwards

    @property
    def label(self) -> str:
        return self.title or self.name

    def param(self, name: str) -> Param | None:
        return next((param for param in self.params if param.name == name), None)


def actor(many: bool = False, suits: Suits | None = None) -> Param:
    return Param("who", "who", hint="who acts", required=True, many=many, role="actor", suits=suits)


def subject(many: bool = True, fallen: bool = False, suits: Suits | None = None) -> Param:
    return Param("who", "who", hint="whom", required=True, many=many, role="subject", fallen=fallen, suits=suits)


def target(many: bool = True, required: bool = True) -> Param:
    return Param("target", "who", hint="at whom", required=required, many=many, role="target")


def helper() -> Param:
    return Param("by", "who", "named", "who helps, if not themselves")


def flag(name: str, hint: str, rare: bool = False, when: Callable[[Scene[Any], Data], bool] | None = None) -> Param:
    return Param(name, "flag", "word", hint, rare=rare, when=when)


def number(name: str, hint: str, lowest: int | None = 0, highest: int | None = None, rare: bool = False) -> Param:
    return Param(name, "number", "named", hint, lowest=lowest, highest=highest, rare=rare)


def fixed(*ids: str, **hints: str) -> Options:
    """Options that never vary. A keyword's underscores stand for hyphens."""
    hinted = dict.fromkeys(ids, "") | {id.replace("_", "-"): hint for id, hint in hints.items()}
    options = [Option(id, id, hint) for id, hint in hinted.items()]
    return lambda scene, args: options


def options_of(rows: Iterable[Row]) -> list[Option]:
    return [Option(row.id, row.title, row.text) for row in rows]


def rows(kind: type[Row]) -> Options:
    return lambda scene, args: options_of(scene.content.all(kind).values())


def always(value: Any) -> Callable[[Scene[Any], Data], Any]:
    return lambda scene, args: value
