"""All the magic of one actor, and what its sheet needs in order to cast it."""

from typing import NamedTuple

from tracker import limits
from tracker.errors import Refusal
from tracker.games.witcher.foundry.magic.spell import TOPIC, cost_of, is_magic, read_spell
from tracker.games.witcher.foundry.node import Node
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import Fate, ImportedRow, Remark


class Magic(NamedTuple):
    # These are fields of the sheet.
    fields: Data
    rows: tuple[ImportedRow, ...]
    remarks: tuple[Remark, ...]


def read_magic(actor: Node, sheet: Data, content: Content) -> Magic:
    """`sheet` is the actor as it has been read so far, with its Stamina and its Vigor."""
    items = list(filter(is_magic, actor["items"]))
    powers = _own_powers(actor, sheet, items)
    rows: dict[str, ImportedRow] = {}
    remarks = []
    for item in items:
        try:
            row = read_spell(item, content, as_power=item in powers)
            rows.setdefault(row.id, row)
        except Refusal as refusal:
            remarks.append(Remark(f"Left out: {refusal}", TOPIC, Fate.LOST))
    fields: Data = {"spells": list(rows)[: limits.SHEET_LIST]} if rows else {}
    if len(rows) > limits.SHEET_LIST:
        remarks.append(Remark(f"Its sheet lists its first {limits.SHEET_LIST} spells; it can cast the rest too", TOPIC))
    costs = [row.data.get("sta", 1) for row in rows.values() if not row.data.get("innate")]
    if costs and not sheet.get("vigor"):
        # With no Vigor, each casting would cost it 5 HP for each point of Stamina.
        fields["vigor"] = max(costs)
        remarks.append(Remark(f"It has spells but no Vigor, so it gets {max(costs)}, for its dearest spell", TOPIC))
    return Magic(fields, tuple(rows.values()), tuple(remarks))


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
