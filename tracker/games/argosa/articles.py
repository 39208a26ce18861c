"""What a GM can look up in Argosa, beside its tables."""

from collections.abc import Iterator
from functools import partial

from tracker.games.argosa.rows import wording
from tracker.games.argosa.rows.basics import Ability, Calling, Condition, Feature, Race, Trait
from tracker.games.argosa.rows.gear import Situation, Weapon
from tracker.games.argosa.rows.magic import Spell
from tracker.games.argosa.rows.magic_wording import spell_lines
from tracker.games.argosa.rows.option_wording import ability_lines, class_lines
from tracker.games.argosa.rows.phrases import Lines
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet.sizes import size_of
from tracker.model.command import Command
from tracker.model.types import Data
from tracker.rules.content import Content, Row
from tracker.rules.lookup import Article


def articles(content: Content) -> Iterator[Article]:
    """The rows that can be looked up and are on no table."""
    for condition in content.all(Condition).values():
        lines = (("does", condition.text), *wording.influence_lines(condition))
        apply = Command("effect", {"effect": condition.id})
        yield Article(condition.title, "condition", lines, apply=apply, aliases=condition.words)
    yield Article("wounded", "condition", (("does", "At half hp or less. No penalty; other rules depend on it."),))
    yield from _monsters_by_size(content)
    for weapon in content.all(Weapon).values():
        yield Article(weapon.title, "weapon", (("", wording.weapon_text(weapon)),))
    for spell in content.all(Spell).values():
        cast = Command("cast", {"spell": spell.id})
        yield Article(spell.title, spell.school.replace("-", " "), spell_lines(spell), apply=cast)
    for rule in content.all(Trauma).values():
        if not rule.table:
            yield Article(rule.title, "Nat 19 effect", wording.trauma_lines(rule))
    for calling in content.all(Calling).values():
        yield Article(calling.title, "class", class_lines(content, calling))
    for ability in content.all(Ability).values():
        yield Article(ability.title, "ability", ability_lines(ability))
    text_only: dict[str, type[Row]] = {"situation": Situation, "trait": Trait, "race": Race, "class feature": Feature}
    for label, kind in text_only.items():
        for row in content.all(kind).values():
            yield Article(row.title, label, (("", row.text),))


def _monsters_by_size(content: Content) -> Iterator[Article]:
    """The whole bestiary in one article, and then each size in one of its own."""
    by_size: dict[tuple[int, str], list[Data]] = {}
    for sheet in sorted(content.sheets.values(), key=lambda sheet: str(sheet["name"])):
        if size := size_of(sheet):
            by_size.setdefault(size, []).append(sheet)
    sizes = [(heading, sheets) for (_, heading), sheets in sorted(by_size.items())]
    names = tuple((heading, ", ".join(sheet["name"] for sheet in sheets)) for heading, sheets in sizes)
    # These are written only when shown, so that a search for one monster does not find every list that has it.
    yield Article("Monsters by HD", "bestiary", (), aliases=("bestiary", "HD"), make_lines=partial(tuple, names))
    for heading, sheets in sizes:
        yield Article(heading, "bestiary", (), make_lines=partial(_glances, sheets))


def _glances(sheets: list[Data]) -> Lines:
    labels = {"hd": "HD", "ac": "AC", "hp": "hp", "appearing": "met together:"}
    return tuple(
        (sheet["name"], " · ".join(f"{label} {sheet[key]}" for key, label in labels.items() if key in sheet))
        for sheet in sheets
    )
