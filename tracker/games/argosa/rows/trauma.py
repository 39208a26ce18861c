"""The rows of every trauma table, and the Nat 19 effects that are on no table. They all have one shape."""

from typing import Literal

from attrs import Factory, frozen

from tracker.errors import Refusal
from tracker.games.argosa.rows.basics import Condition, Consequence, Influence, Loss, LuckKind
from tracker.model.plain import values_of_type
from tracker.model.types import DiceText, Id, Positive
from tracker.rules.content import Content, References, Row, from_content_alone
from tracker.text import quoted

Outcome = Literal["always", "success", "failure"]
Deed = Literal["disarm", "drop-shield", "catch", "scatter", "stray-shot", "second-hit", "destroy-item", "destroy-all"]


@frozen(kw_only=True)
class TraumaTable(Row):
    """A table's own details. They are optional, because a table exists as soon as a row names it."""

    KIND = "tables"
    ROLLED = True

    key: Id = ""
    dice: DiceText = ""
    aliases: tuple[Id, ...] = ()
    resistible: bool = True  # A Heavy or a Boss may cancel its rows.


@frozen(kw_only=True)
class TraumaResult:
    """What happens at once, or on one outcome of the save."""

    text: str = ""
    effects: tuple[Id, ...] = ()
    loses: Literal["", "action", "turn"] = ""
    damage: DiceText = ""
    fate: Literal["", "zero", "dead", "fled"] = ""
    does: tuple[Deed, ...] = ()
    then: Id = ""  # This other row is applied next.
    then_table: Id = ""
    then_dice: DiceText = ""
    # The result leaves a wound if it gives `lasts` or any length of time.
    lasts: Literal["", "for-good", "until-ended", "until-repaired", "as-attribute-loss"] = ""
    days: DiceText = ""
    hours: DiceText = ""
    minutes: DiceText = ""
    rounds: DiceText = ""
    # The wound needs medical care as well as its days ("too"), before they are rolled ("first"), or on each ("daily").
    care: Literal["", "too", "first", "daily"] = ""
    rest: bool = False  # Only days of rest count.
    fatal: bool = False  # Its bearer dies when the days run out.
    takes: bool = False  # The part that the row strikes is lost.

    @property
    def leaves_wound(self) -> bool:
        return bool(self.lasts or self.days or self.hours or self.minutes or self.rounds)


@frozen(kw_only=True)
class Trauma(Influence):
    KIND = "trauma"
    ROLLED = True

    table: Id = ""
    rolls: tuple[Positive, ...] = ()
    needs: str = ""  # The row applies only if this is there, and the GM is asked whether it is.
    otherwise: Literal["nothing", "roll-again"] = "nothing"
    save: LuckKind = ""
    save_for: Literal["all", "pcs", "helmeted-pcs", "veterans"] = "all"
    save_disadv: bool = False
    always: TraumaResult = Factory(TraumaResult)
    success: TraumaResult = Factory(TraumaResult)
    failure: TraumaResult = Factory(TraumaResult)
    loss: Loss | None = None
    part: Literal["", "arm", "leg", "side"] = ""  # This picks the sub-rolls: a side, and a section of a limb.
    region: Literal["", "head", "torso"] = ""  # The figure on a sheet shows the wound here, if it is on no limb.
    strikes: Id = ""  # The row needs this part of the body, and its wound puts the part out of use.
    if_both: tuple[Id, ...] = ()  # These conditions hold while that part is out of use on both sides.
    item: Literal["", "gear", "armor", "magic"] = ""
    magic_resists: bool = False  # A magic item is unharmed half of the time.
    holds: tuple[Id, ...] = ()  # These conditions last as long as the wound.
    keeps_prone: bool = False  # The row is no injury, and only says how its bearer gets up.
    weapon_tick: bool = False  # The weapon stays in the wound, and deals its damage each turn.
    bandage: bool = False  # A bandage pauses the tick, and stitches end it.
    cure: LuckKind = ""  # Care ends the wound if this save is passed.
    setback: Id = ""  # This row replaces the roll that follows a Death save.

    def result(self, outcome: Outcome) -> TraumaResult:
        return {"always": self.always, "success": self.success, "failure": self.failure}[outcome]

    def references(self) -> References:
        results = (self.always, self.success, self.failure)
        found: References = [*super().references(), *((Condition, id) for id in (*self.holds, *self.if_both))]
        for result in results:
            found += [(Condition, id) for id in result.effects]
        next_rows = [self.setback, *(result.then for result in results)]
        found += [(Trauma, id) for id in next_rows if id]
        return found

    def problem(self) -> str:
        if bool(self.table) != bool(self.rolls):
            return "table and rolls go together."
        if any(roll > 1000 for roll in self.rolls):
            return "a roll can be at most 1000."
        if not self.save and (self.success != TraumaResult() or self.failure != TraumaResult()):
            return "success and failure need a save."
        if self.loss and not (self.loss.of and self.loss.dice):
            return "a loss needs an attribute and dice."
        taking = [result for result in (self.always, self.success, self.failure) if result.takes]
        if (taking or self.if_both) and not self.strikes:
            return "takes and if_both need strikes, which names the part."
        if any(result.lasts != "for-good" for result in taking):
            return 'takes needs lasts = "for-good".'
        if self.strikes and self.part in ("arm", "leg") and self.strikes != self.part:
            return f"with part = {self.part}, strikes must be {self.part} too."
        lasting = self.tick or self.weapon_tick or self.modifier_targets() or self.miss_chance or self.holds
        if lasting and not any(result.leaves_wound for result in (self.always, self.success, self.failure)):
            return "a tick or a penalty needs a time: give lasts, days, hours, minutes or rounds."
        return ""


@from_content_alone
def tables(content: Content) -> dict[str, TraumaTable]:
    """Every table that a row names, by its id."""
    described = content.all(TraumaTable)
    ids = dict.fromkeys(row.table for row in content.all(Trauma).values() if row.table)
    return {id: described.get(id) or TraumaTable(id=id) for id in ids}


@from_content_alone
def rows_by_roll(content: Content, table: str) -> dict[int, Trauma]:
    """The row for each roll on a table. A later row, such as the GM's own, takes a roll from an earlier one."""
    by_roll = {}
    for row in content.all(Trauma).values():
        if row.table == table:
            by_roll.update(dict.fromkeys(row.rolls, row))
    return by_roll


def table_dice(content: Content, table: TraumaTable) -> str:
    return table.dice or f"1d{max(rows_by_roll(content, table.id))}"


def require_named_traumas(content: Content, row: Row) -> None:
    """Refuse a row whose consequences name a trauma or a table that does not exist."""
    for result in values_of_type(Consequence, row):
        if result.trauma:
            content.row(Trauma, result.trauma)
        if result.table and result.table not in tables(content):
            raise Refusal(f"There is no trauma table {quoted(result.table)}.", result.table)
