"""The optional rules, and the readings on which printings and tables differ."""

from tracker.rules.ruleset import Setting

SETTINGS = (
    Setting(
        "adrenaline",
        "Adrenaline",
        {"off": "no adrenaline dice", "on": "each critical earns a d6, spent for 10 STA on damage or temporary HP"},
    ),
    Setting(
        "novels",
        "Monsters as in the novels",
        {
            "off": "silver works on every monster",
            "on": "beasts, hybrids, draconids, insectoids and ogroids need meteorite steel, not silver",
        },
    ),
    Setting(
        "fire",
        "Fire by location",
        {"multiplied": "each location is multiplied: 28 on a bare person", "flat": "no multipliers: 30"},
    ),
    Setting(
        "crit-bonus",
        "A critical's bonus",
        {"multiplied": "it is halved by resistance and multiplied by location", "flat": "it is added last, unchanged"},
    ),
    Setting("extra-action", "An extra action's cost", {"revised": "3 STA", "first": "1 STA"}),
    Setting(
        "resistance",
        "A creature's resistance",
        {"after-armor": "halves what armor lets through", "before-armor": "halves the blow before armor"},
    ),
    Setting(
        "nonlethal",
        "Non-lethal damage",
        {"stamina": "comes off Stamina", "hp": "comes off HP, and knocks out at 1 HP"},
    ),
    Setting("monster-torso", "A monster's torso", {"revised": "hit on 2-5", "first": "hit on 2-4"}),
    Setting("quen", "Quen", {"revised": "absorbs 5 damage for each STA", "first": "stops one whole blow for each STA"}),
    Setting("yrden", "Yrden", {"revised": "-1, and -1 more for each 2 STA past the first", "first": "-1 for each STA"}),
    Setting("death-state", "The death state", {"at-0": "begins at 0 HP", "below-0": "begins below 0 HP"}),
    Setting("stun-cap", "A derived STUN", {"on": "is at most 10", "off": "has no cap"}),
    Setting(
        "armor-piercing",
        "Armor piercing",
        {"revised": "skips the armor's resistance", "first": "halves the armor's SP"},
    ),
    Setting(
        "beasts",
        "Steel against beasts",
        {"revised": "no beast halves it", "first": "every beast but the wolf halves it"},
    ),
    Setting("dodge-stat", "Dodge/Escape", {"ref": "goes with REF", "dex": "goes with DEX"}),
    Setting("fumble-one", "A fumble's natural 1", {"dropped": "is not added to the total", "kept": "is added"}),
    Setting("ranged-tie", "A tied ranged attack", {"misses": "misses, like any other", "hits": "hits"}),
    Setting(
        "stagger",
        "Stagger",
        {"until-turn": "ends as the victim's next turn starts", "through-turn": "lasts a round longer"},
    ),
    Setting("bleeding", "Several bleeding wounds", {"once": "tick once", "stacks": "tick once each"}),
    Setting("spell-crits", "Spells that strike physically", {"on": "can score criticals", "off": "score none"}),
    Setting(
        "overexertion",
        "Casting past Vigor",
        {"elemental": "costs 5 HP a point, and brings the element's backlash", "hp-only": "costs 5 HP a point"},
    ),
)
