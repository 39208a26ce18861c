"""A monster or a character of the bestiary or the library, as a stat block in the words of its full sheet."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.types import Data
from tracker.rules.common.summary import full_card, full_sheet
from tracker.rules.fields import flatten_keys, new_combatant
from tracker.rules.lookup import Article
from tracker.rules.ruleset import Scene
from tracker.rules.views import Lines, Section


def sheet_articles(scene: Scene[Any]) -> Iterator[Article]:
    """A library may hold hundreds of sheets, so a stat block is made only when it is shown."""
    for sheet in scene.content.sheets.values():
        keywords = " ".join(_words_in(sheet))
        yield Article(sheet["name"], "sheet", (), keywords=keywords, make_lines=partial(stat_block, scene, sheet))


def _words_in(value: object) -> Iterator[str]:
    """Every text in a sheet, such as its class and its weapons. Keys count too, as `regeneration` does."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _words_in([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _words_in(each)


def combatant_of(scene: Scene[Any], sheet: Data) -> tuple[Combatant, bool]:
    """The combatant that a sheet makes, and whether its hit points are the sheet's own."""
    fields = {"side": "foe"} | flatten_keys(sheet)
    try:
        return new_combatant(scene, fields), True
    except Refusal:
        # A vehicle's sheet has no hit points, because it is given them when it is added.
        return new_combatant(scene, fields, {"hp": 1}), False


def scene_showing(scene: Scene[Any], who: Combatant) -> Scene[Any]:
    """A scene in which to describe one who is not in the fight, or not yet as given. The rules look it up there."""
    showing = Scene(scene.rulebook, scene.head, scene.content, quiet=True)
    showing.put(who)
    return showing


def stat_block(scene: Scene[Any], sheet: Data) -> Lines:
    try:
        who, has_own_hp = combatant_of(scene, sheet)
        scene = scene_showing(scene, who)
        card, sections = full_card(scene, who), full_sheet(scene, who)
    except Refusal as refusal:
        return (("", f"This sheet has a fault: {refusal}"),)
    pools = [f"{meter.label} {meter.maximum}" for meter in card.meters]
    if not has_own_hp:
        pools[0] = "HP as given when it is added"
    headline = ("", " · ".join((*pools, *card.figures)))
    return (headline, *(line for section in sections for line in _labelled(section)))


def _labelled(section: Section) -> Lines:
    """A stat block has no headings, so a section's title begins its first line, if that has no label."""
    values = [f"{label} {value}" for label, value in section.cells]
    if section.body:
        values += [f"{part.name} {part.armor}" for part in section.body.parts if part.armor is not None]
    lines = (("", " · ".join(values)), *section.lines) if values else section.lines
    if not lines:
        return ()
    (first_label, first_text), *others = lines
    return lines if first_label else (("", f"{section.title}: {first_text}"), *others)
