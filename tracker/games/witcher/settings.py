"""The optional rules, and the readings on which printings and tables differ."""

from tracker.rules.ruleset import Setting

_ATTACKS = "Attacks and defenses"
_DAMAGE = "Damage and armor"
_WOUNDS = "Wounds and effects"
_MAGIC = "Magic"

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
        "Damage from being on fire",
        {"multiplied": "each location is multiplied: 28 on a bare person", "flat": "no multipliers: 30"},
        _DAMAGE,
    ),
    Setting(
        "crit-bonus",
        "A critical's bonus damage",
        {"multiplied": "it is halved by resistance and multiplied by location", "flat": "it is added last, unchanged"},
        _DAMAGE,
    ),
    Setting("extra-action", "An extra action's cost", {"revised": "3 STA", "first": "1 STA"}, _ATTACKS),
    Setting(
        "resistance",
        "A creature's resistance",
        {"after-armor": "halves what armor lets through", "before-armor": "halves the blow before armor"},
        _DAMAGE,
    ),
    Setting(
        "nonlethal",
        "Non-lethal damage",
        {"stamina": "comes off Stamina", "hp": "comes off HP, and knocks out at 1 HP"},
        _DAMAGE,
    ),
    Setting(
        "monster-torso",
        "A monster's torso",
        {"revised": "is hit on a location roll of 2-5", "first": "is hit on a location roll of 2-4"},
        _ATTACKS,
    ),
    Setting(
        "quen",
        "The Quen sign",
        {"revised": "absorbs 5 damage for each STA", "first": "stops one whole blow for each STA"},
        _MAGIC,
    ),
    Setting(
        "yrden",
        "The Yrden sign",
        {"revised": "-1, and -1 more for each 2 STA past the first", "first": "-1 for each STA"},
        _MAGIC,
    ),
    Setting("death-state", "Dying", {"at-0": "begins at 0 HP", "below-0": "begins below 0 HP"}, _WOUNDS),
    Setting("stun-cap", "The Stun save's number", {"on": "is at most 10", "off": "has no cap"}, _WOUNDS),
    Setting(
        "armor-piercing",
        "Armor piercing",
        {"revised": "skips the armor's resistance", "first": "halves the armor's SP"},
        _DAMAGE,
    ),
    Setting(
        "beasts",
        "Steel against beasts",
        {"revised": "no beast halves it", "first": "every beast but the wolf halves it"},
        _DAMAGE,
    ),
    Setting("dodge-stat", "The Dodge/Escape skill", {"ref": "goes with REF", "dex": "goes with DEX"}, _ATTACKS),
    Setting(
        "fumble-one", "A fumble's natural 1", {"dropped": "is not added to the total", "kept": "is added"}, _ATTACKS
    ),
    Setting("ranged-tie", "A tied ranged attack", {"misses": "misses, like any other", "hits": "hits"}, _ATTACKS),
    Setting(
        "stagger",
        "Stagger",
        {"until-turn": "ends as the victim's next turn starts", "through-turn": "lasts a round longer"},
        _WOUNDS,
    ),
    Setting("bleeding", "Several bleeding wounds", {"once": "tick once", "stacks": "tick once each"}, _WOUNDS),
    Setting("spell-crits", "Spells that strike physically", {"on": "can score criticals", "off": "score none"}, _MAGIC),
    Setting(
        "overexertion",
        "Casting past Vigor",
        {"elemental": "costs 5 HP a point, and brings the element's backlash", "hp-only": "costs 5 HP a point"},
        _MAGIC,
    ),
)
