"""Argosa's optional rules."""

from tracker.rules.ruleset import Setting

SETTINGS = (
    Setting("initiative", "Who rolls initiative", {"party": "one PC for all, in turn", "each": "every PC, each round"}),
    Setting(
        "free-hand",
        "A free hand",
        {"off": "gives nothing", "on": "+1 initiative without a shield or two-handed weapon"},
    ),
    Setting("sunlight", "Sunlight", {"off": "troubles nobody", "on": "goblins and their like are Near Blind"}),
)
