"""One shape for every row of every trauma table, and for the Nat 19 effects that are on no table."""

from typing import Literal

from attrs import Factory, frozen

from tracker.games.argosa.rows.basics import Attribute, Condition, Influence, LuckKind
from tracker.model.types import DiceText, Id, Positive
from tracker.rules.content import Content, References, Row

Outcome = Literal["always", "success", "failure"]
Deed = Literal["disarm", "catch", "scatter", "stray-shot", "second-hit", "destroy-item", "destroy-all"]


@frozen(kw_only=True)
class TraumaTable(Row):
    """Optional: a table exists as soon as a row names it."""

    KIND = "tables"
    ROLLED = True

    key: Id = ""
    dice: DiceText = ""
    aliases: tuple[Id, ...] = ()
    resistible: bool = True  # a Heavy or a Boss may cancel it


@frozen(kw_only=True)
class Result:
    """What happens at once, or on one outcome of the save."""

    text: str = ""
    effects: tuple[Id, ...] = ()
    loses: Literal["", "action", "turn"] = ""
    damage: DiceText = ""
    fate: Literal["", "zero", "dead", "fled"] = ""
    does: tuple[Deed, ...] = ()
    then: Id = ""  # another row
    then_table: Id = ""
    then_dice: DiceText = ""
    # A wound stays if `lasts` is given, or any time.
    lasts: Literal["", "for-good", "until-ended", "until-repaired", "as-attribute-loss"] = ""
    days: DiceText = ""
    hours: DiceText = ""
    minutes: DiceText = ""
    rounds: DiceText = ""
    # Medical care is needed as well as the days, before they are set, or on each day that is to count.
    care: Literal["", "too", "first", "daily"] = ""
    rest: bool = False  # only days of rest count
    fatal: bool = False  # its bearer dies when the days run out

    @property
    def wounds(self) -> bool:
        return bool(self.lasts or self.days or self.hours or self.minutes or self.rounds)


@frozen(kw_only=True)
class Loss:
    of: tuple[Attribute, ...]
    dice: DiceText
    in_helmet: DiceText = ""
    daily: DiceText = ""  # each dawn without care; at 0 its bearer dies
    returns: Literal["with-rest", "on-healing", "never"] = "with-rest"


@frozen(kw_only=True)
class Trauma(Influence):
    KIND = "trauma"
    ROLLED = True

    table: Id = ""
    rolls: tuple[Positive, ...] = ()
    needs: str = ""  # what must be there, which the GM is asked
    otherwise: Literal["nothing", "roll-again"] = "nothing"
    save: LuckKind = ""
    save_for: Literal["all", "pcs", "helmeted-pcs", "veterans"] = "all"
    save_disadv: bool = False
    always: Result = Factory(Result)
    success: Result = Factory(Result)
    failure: Result = Factory(Result)
    loss: Loss | None = None
    part: Literal["", "arm", "leg", "side"] = ""
    item: Literal["", "gear", "armor", "magic"] = ""
    magic_resists: bool = False  # a magic item is unharmed half of the time
    holds: tuple[Id, ...] = ()  # conditions that last as long as the wound
    keeps_prone: bool = False  # no injury: it only says how its bearer gets up
    weapon_tick: bool = False
    bandage: bool = False  # a bandage pauses the tick, and stitches end it
    cure: LuckKind = ""  # care ends it, if this save is passed
    setback: Id = ""  # in place of the roll after a Death save

    def result(self, outcome: Outcome) -> Result:
        return {"always": self.always, "success": self.success, "failure": self.failure}[outcome]

    def references(self) -> References:
        results = (self.always, self.success, self.failure)
        conditions = (*self.holds, *(id for result in results for id in result.effects))
        rows = filter(None, (self.setback, *(result.then for result in results)))
        return [*((Condition, id) for id in conditions), *((Trauma, id) for id in rows)]

    def problem(self) -> str:
        if bool(self.table) != bool(self.rolls):
            return "table and rolls go together."
        if any(roll > 1000 for roll in self.rolls):
            return "a roll can be at most 1000."
        if not self.save and (self.success != Result() or self.failure != Result()):
            return "success and failure need a save."
        if self.loss and not (self.loss.of and self.loss.dice):
            return "a loss needs an attribute and dice."
        lasting = self.tick or self.weapon_tick or self.modifier_targets() or self.miss_chance or self.holds
        if lasting and not any(result.wounds for result in (self.always, self.success, self.failure)):
            return "a tick or a penalty needs a time: give lasts, days, hours, minutes or rounds."
        return ""


def tables(content: Content) -> dict[str, TraumaTable]:
    described, rows = content.all(TraumaTable), content.all(Trauma).values()
    return {row.table: described.get(row.table) or TraumaTable(id=row.table) for row in rows if row.table}


def rows_by_roll(content: Content, table: str) -> dict[int, Trauma]:
    """A later row, such as the GM's own, takes a roll from an earlier one."""
    return {roll: row for row in content.all(Trauma).values() if row.table == table for roll in row.rolls}


def table_dice(content: Content, table: TraumaTable) -> str:
    return table.dice or f"1d{max(rows_by_roll(content, table.id))}"
