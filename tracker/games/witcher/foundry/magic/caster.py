"""All the magic of one actor, and what its sheet needs in order to cast it."""

from tracker import limits
from tracker.errors import Refusal
from tracker.games.witcher.foundry.magic.spell import TOPIC, cost_of, is_magic, read_spell
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.reading import Reading
from tracker.model.types import Data
from tracker.rules.imported import ImportedRow


def add_magic(sheet: Data, actor: Node, reading: Reading) -> None:
    """`sheet` is the actor as it has been read so far, with its Stamina and its Vigor."""
    items = list(filter(is_magic, actor["items"]))
    powers = _own_powers(actor, sheet, items)
    rows: dict[str, ImportedRow] = {}
    for item in items:
        try:
            row = read_spell(item, reading.content, as_power=item in powers)
            rows.setdefault(row.id, row)
        except Refusal as refusal:
            reading.lost(TOPIC, f"Left out: {refusal}")
    reading.rows += rows.values()
    ids = list(dict.fromkeys([*sheet.get("spells", ()), *rows]))
    sheet["spells"] = ids[: limits.SHEET_LIST]
    if len(ids) > limits.SHEET_LIST:
        reading.tell(f"Its sheet lists its first {limits.SHEET_LIST} spells; it can cast the rest too")
    costs = [row.data.get("sta", 1) for row in rows.values() if not row.data.get("innate")]
    if costs and not sheet.get("vigor"):
        # With no Vigor, each casting would cost it 5 HP for each point of Stamina.
        sheet["vigor"] = max(costs)
        reading.tell(f"It has spells but no Vigor, so it gets {max(costs)}, for its dearest spell")


def _own_powers(actor: Node, sheet: Data, items: list[Node]) -> list[Node]:
    """A monster's magic is its own power if it has no cost, or if the monster is plainly no mage."""
    if actor["type"].text.lower() != "monster":
        return []
    costs = {item: cost for item in items if (cost := cost_of(item)) is not None}
    is_person = actor["system.category"].text.lower() in ("", "humanoid")
    can_pay = max(costs.values(), default=0) <= (sheet.get("max-sta") or sheet.get("sta", 0))
    if sheet.get("vigor"):
        # A mage's spell with no cost is one whose cost was not filled in.
        return [] if is_person else [item for item, cost in costs.items() if cost == 0]
    return [item for item, cost in costs.items() if cost == 0 or not (is_person and can_pay)]
