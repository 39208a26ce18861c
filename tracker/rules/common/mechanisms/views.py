"""Stock, uses and castings as a card, a full sheet and the JSON show them."""

from collections.abc import Iterator
from typing import Any

from tracker.model.casting import Casting
from tracker.model.combatant import Combatant
from tracker.model.types import Data
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import castings, uses
from tracker.rules.ruleset import Scene
from tracker.rules.views import BACKGROUND, IMPORTANT, USEFUL, Fact, Section, Tag
from tracker.text import folded_key, listed, spaced


def tags(scene: Scene[Any], who: Combatant) -> Iterator[Tag]:
    """The players do not see what a foe has left."""
    is_private = who.true_side != "party"
    if who.own_side:
        yield Tag("changed sides", "warn")
    if who.is_summoned:
        yield Tag("summoned", "info")
    for casting in who.castings:
        yield Tag(_casting_tag_text(scene, casting), "info")
    for ability in uses.pools_of(scene, who).values():
        left = uses.left(scene, who, ability)
        full = uses.full(scene, who, ability)
        # A pool that is untouched would only crowd the effects on a card.
        if left != full:
            yield Tag(f"{uses.pool_title(ability.row)} {left}/{full}", "muted" if left else "warn", is_private)
    for item, count in uses.carried(scene, who).items():
        yield Tag(f"{stock_title(scene, item)} ×{count}", "muted" if count else "warn", is_private)


def _casting_tag_text(scene: Scene[Any], casting: Casting) -> str:
    time = "" if casting.rounds is None else effects.short_rounds_text(scene, casting.rounds)
    terms = ", ".join(filter(None, (time, f"upkeep {casting.upkeep}" if casting.upkeep else "")))
    return f"keeps {casting.name} ({terms})" if terms else f"keeps {casting.name}"


def facts(scene: Scene[Any], who: Combatant) -> Iterator[Fact]:
    for casting in who.castings:
        yield Fact(
            "keeps up", f"{casting.name}: {_casting_text(scene, casting)}", IMPORTANT, f"keeps up {casting.name}"
        )
    for label, text in _ability_lines(scene, who):
        yield Fact(label, text, USEFUL, label, needs_explaining=True)
    for ability in uses.pools_of(scene, who).values():
        if ability.row.pool:
            title, left, full = (
                uses.pool_title(ability.row),
                uses.left(scene, who, ability),
                uses.full(scene, who, ability),
            )
            yield Fact(title, f"{left} of {full} left", IMPORTANT, f"{title} {left}/{full}")
    if carried := _stock_text(scene, who):
        yield Fact("stock", carried, BACKGROUND)


def _stock_text(scene: Scene[Any], who: Combatant) -> str:
    return ", ".join(f"{stock_title(scene, id)} {count}" for id, count in uses.carried(scene, who).items())


def stock_title(scene: Scene[Any], id: str) -> str:
    """An id may say more than the item's name, as that of an imported actor's own version does."""
    for kind in scene.viewer.stock_rows:
        if id in scene.content.ids(kind) and folded_key(title := scene.content.row(kind, id).title) != folded_key(id):
            return title
    return spaced(id)


def sections(scene: Scene[Any], who: Combatant) -> list[Section]:
    carried = _stock_text(scene, who)
    return [
        Section("Keeps up", tuple((each.name, _casting_text(scene, each)) for each in who.castings)),
        Section("Abilities", tuple(_ability_lines(scene, who))),
        Section("Stock", (("", carried),) if carried else ()),
    ]


def _names(scene: Scene[Any], ids: tuple[str, ...]) -> list[str]:
    return [who.name for who in map(scene.find, ids) if who]


def _casting_text(scene: Scene[Any], casting: Casting) -> str:
    parts = [castings.terms_text(scene, casting)]
    if casting.total:
        parts.append(f"rolled {casting.total}")
    if under := _names(scene, casting.under):
        parts.append(f"{'inside' if casting.area else 'on'}: {listed(under, 'and')}")
    if summoned := _names(scene, casting.summoned):
        parts.append(f"summoned: {listed(summoned, 'and')}")
    return " · ".join(parts)


def _ability_lines(scene: Scene[Any], who: Combatant) -> Iterator[tuple[str, str]]:
    for ability in uses.abilities_of(scene, who):
        row = ability.row
        # A row that only holds a pool's count is nothing that can be used.
        if row.id != row.pool:
            yield f"{row.title} {ability.amount}" if ability.amount > 1 else row.title, row.text


def json_keys(scene: Scene[Any], who: Combatant) -> Data:
    return {
        "departure": who.state_word if who.state == "fled" else None,
        "stock": uses.carried(scene, who),
        "ranks": who.ranks,
        "uses_left": {pool: uses.left(scene, who, each) for pool, each in uses.pools_of(scene, who).items()},
        "castings": [_casting_json(scene, each) for each in who.castings],
    }


def _casting_json(scene: Scene[Any], casting: Casting) -> Data:
    plain = {key: getattr(casting, key) for key in ("id", "total", "cost", "upkeep", "rounds")}
    return plain | {"under": _names(scene, casting.under), "summoned": _names(scene, casting.summoned)}
