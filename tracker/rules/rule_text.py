"""A rule of the game as a row of content, so that a GM can look it up, and a library can add one."""

from attrs import Factory, frozen

from tracker.model.types import Id
from tracker.rules.content import Row


@frozen(kw_only=True, eq=False, repr=False)
class RuleText(Row):
    """It is only read, and changes nothing in a fight. Each line of its text is a paragraph."""

    KIND = "rules"

    # A search also finds it by these words or phrases.
    words: tuple[str, ...] = ()
    # This names one of the ruleset's `rule_tables`, which is shown under the text.
    table: Id = ""
    # The text of these rows is shown too. They are given by kind, and an empty list means every row of the kind.
    lists: dict[Id, tuple[Id, ...]] = Factory(dict)
    # These commands apply the rule, and these settings change it.
    commands: tuple[Id, ...] = ()
    settings: tuple[Id, ...] = ()
