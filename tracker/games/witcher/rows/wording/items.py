"""What a lookup says of an item or a kind of ammunition."""

from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.items import Ammunition, Item
from tracker.rules.content import Content
from tracker.rules.views import Lines

_COMMANDS = {"bomb": "throw", "potion": "drink", "trap": "blast", "dose": "dose"}


def item_lines(content: Content, item: Item) -> Lines:
    toxicity = sum(content.row(EffectRule, each.effect).toxicity for each in item.results if each.effect)
    facts = (
        ("toxicity", f"{toxicity}%" if toxicity else ""),
        ("range", item.range if item.use == "bomb" else ""),
        ("command", _COMMANDS[item.use]),
    )
    return _lines(item, facts)


def ammunition_lines(ammo: Ammunition) -> Lines:
    return _lines(ammo, (("command", f"attack with ammo={ammo.id}"),))


def _lines(row: Item | Ammunition, facts: Lines) -> Lines:
    applied = "all but what is left to you" if row.left else "all of it"
    lines = (("does", row.text), *facts, ("applied", applied), ("left to you", row.left), ("unsure", row.unsure))
    return tuple(line for line in lines if line[1])
