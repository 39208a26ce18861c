"""What is gathered while one document is read, beside its sheet."""

from collections.abc import Sequence

from tracker.games.witcher.foundry.node import Node
from tracker.model.types import Data
from tracker.rules.content import Content, Row
from tracker.rules.imported import Fate, ImportedRow, Remark
from tracker.text import listed


class Reading:
    def __init__(self, content: Content, is_of_actor: bool = False) -> None:
        self.content = content
        self.is_of_actor = is_of_actor
        self.remarks: list[Remark] = []
        # These lines go in the sheet's notes.
        self.notes: list[str] = []
        # The sheet names these rows.
        self.rows: list[ImportedRow] = []

    def tell(self, text: str) -> None:
        """Say something in the report that is counted under no topic."""
        self.remarks.append(Remark(text))

    def applied(self, topic: str, text: str) -> None:
        self.remarks.append(Remark(text, topic, Fate.APPLIED))

    def left_to_gm(self, topic: str, text: str) -> None:
        """Report something whose words the caller has kept where the GM will see them."""
        self.remarks.append(Remark(text, topic, Fate.NOTE))

    def keep_in_notes(self, topic: str, text: str) -> None:
        self.left_to_gm(topic, text)
        self.notes.append(text)

    def lost(self, topic: str, text: str) -> None:
        self.remarks.append(Remark(text, topic, Fate.LOST))

    def account_for(self, topic: str, name: str, left: Sequence[str]) -> None:
        """Report a thing as applied, or else name the parts of it that are left to the GM."""
        if left:
            self.left_to_gm(topic, f"{name}: left to the GM: {'; '.join(left)}")
        else:
            self.applied(topic, name)

    def as_row(self, kind: type[Row], id: str, data: Data, parts: Sequence[ImportedRow] = ()) -> ImportedRow:
        """The row that was being read, with all that was said of it."""
        return ImportedRow(kind.KIND, id, filled(data), tuple(self.remarks), tuple(parts))


def remarks_on_bad_numbers(document: Node) -> list[Remark]:
    values = listed(dict.fromkeys(document.bad_numbers), "and")
    return [Remark(f"Read as 0, since they make no sense: {values}")] if document.bad_numbers else []


def filled(fields: Data) -> Data:
    """The fields that hold something. A 0 is something."""
    return {key: value for key, value in fields.items() if value not in ([], {}, "", None)}
