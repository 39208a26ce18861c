"""The tables that stand under a rule's text, worked out from the rows that the rules themselves use."""

from collections.abc import Callable, Iterable
from functools import partial

from tracker.games.witcher.rows.basics import CreatureClass, Location, Weight
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.defenses import Situation
from tracker.games.witcher.rows.injuries import Level
from tracker.games.witcher.rows.wording.common import location_text
from tracker.model.modifiers import factor
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.views import Lines

_USUAL_BODY_SCORES = range(3, 14)


def _by_level(describe: Callable[[Level], str], content: Content) -> Lines:
    return tuple((level.title, describe(level)) for level in content.all(Level).values())


def _grouped(pairs: Iterable[tuple[str, str]]) -> Lines:
    """One line for each label, with all the names that have that label."""
    names_by_label: dict[str, list[str]] = {}
    for label, name in pairs:
        names_by_label.setdefault(label, []).append(name)
    return tuple((label, ", ".join(names)) for label, names in names_by_label.items())


def _healing_days(content: Content) -> Lines:
    def columns(numbers: Iterable[int]) -> str:
        return " ".join(f"{number:>2}" for number in numbers)

    days = _by_level(lambda level: columns(map(level.healing_days, _USUAL_BODY_SCORES)), content)
    return (("BODY", columns(_USUAL_BODY_SCORES)), *days)


def _locations(content: Content) -> Lines:
    return tuple((each.title, location_text(each)) for each in content.all(Location).values())


def _ranges(content: Content) -> Lines:
    situations = content.all(Situation).values()
    ranges = [(each.title, f"{each.text} DC {each.dc}.") for each in situations if each.dc]
    return (*ranges, *((each.title, each.text) for each in situations if each.size))


def _cover(content: Content) -> Lines:
    return _grouped((f"SP {each.cover}", each.title) for each in content.all(Situation).values() if each.cover)


def _metals(metal_of: Callable[[CreatureClass], str], content: Content) -> Lines:
    return _grouped((metal_of(each) or "any metal", each.title) for each in content.all(CreatureClass).values())


def _toxicity(content: Content) -> Lines:
    return _grouped((f"{each.toxicity}%", each.title) for each in content.all(EffectRule).values() if each.toxicity)


def _rideable(content: Content) -> list[Data]:
    return [sheet for sheet in content.sheets.values() if sheet.get("ram")]


def _control(content: Content) -> Lines:
    return _grouped((f"modifier {sheet.get('control', 0)}", sheet["name"]) for sheet in _rideable(content))


def _ramming(content: Content) -> Lines:
    weights = " · ".join(f"{each.title} {factor(each.charge)}" for each in content.all(Weight).values())
    rams = _grouped((f"rams for {sheet['ram']}", sheet["name"]) for sheet in _rideable(content))
    return (("weight", weights), *sorted(rams))


RULE_TABLES: dict[str, Callable[[Content], Lines]] = {
    "critical-levels": partial(_by_level, lambda level: f"beats by {level.margin}+, +{level.bonus} damage"),
    "without-anatomy": partial(_by_level, lambda level: f"+{level.without_anatomy} damage"),
    "stabilizing": partial(_by_level, lambda level: f"First Aid DC {level.dc}"),
    "doctoring": partial(_by_level, lambda level: f"{level.turns} turns at DC {level.dc}"),
    "healing-spells": partial(_by_level, lambda level: f"{level.spell_uses} castings at DC {level.spell_dc}"),
    "healing-days": _healing_days,
    "locations": _locations,
    "ranges": _ranges,
    "cover": _cover,
    "metals": partial(_metals, lambda kind: kind.weak_to),
    "metals-in-the-novels": partial(_metals, lambda kind: kind.novels_weak_to),
    "toxicity": _toxicity,
    "control": _control,
    "ramming": _ramming,
}
