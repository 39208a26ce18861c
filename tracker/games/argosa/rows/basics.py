"""Attributes, skills, classes, conditions and traits."""

from typing import Literal, get_args

from attrs import Factory, frozen

from tracker.games.argosa.rows.options import Limit, Reaction, Unarmed
from tracker.model.formulas import Formula
from tracker.model.modifiers import Additions
from tracker.model.types import Count, DiceText, Id, Percent, Positive
from tracker.rules.content import EffectRow, InfluenceRow, References, Row
from tracker.rules.shapes import AbilityRow, BaseConsequence, BaseTrigger, rows_named_by

Attribute = Literal["str", "dex", "con", "int", "perc", "will", "cha"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
DamageType = Literal["", "slashing", "piercing", "bludgeoning", "fire", "cold", "lightning", "acid", "holy"]
DAMAGE_TYPES: tuple[str, ...] = get_args(DamageType)[1:]
PHYSICAL_TYPES = ("slashing", "piercing", "bludgeoning")
# Some monsters are hurt only by a weapon that counts as one of these, or stop regenerating when they are.
Material = Literal["magic", "cold-iron", "silver"]
MATERIALS: tuple[Material, ...] = get_args(Material)
Nature = Literal["", "mind", "poison", "madness"]
LuckKind = Literal["", "plain", "str", "dex", "con", "int", "perc", "will", "cha"]
# Some have advantage on a save or a check against one of these.
Threat = Literal["", "mind", "poison", "disease", "magic", "fire", "cold", "lightning"]
THREATS: tuple[str, ...] = get_args(Threat)[1:]

# A row's `modifiers`, `adv` and `disadv` may name these, as well as the attributes and the skills.
TARGETS = (
    *("attack", "melee-attack", "attacked", "melee-attacked", "attacked-by-sighted", "outnumbering", "damage"),
    *("ac", "init", "check", "morale", "death", "luck", "max-hp", "temp-hp"),
    *("casting", "blessing"),
    *(f"luck-{attribute}" for attribute in ATTRIBUTES),
    *("melee-damage", "two-handed-damage", "melee-trauma", "second-weapon", "attacked-leaving", "shield"),
    *("ac-unless-heavy", "damage-taken", "physical-damage-taken", "max-luck", "max-rerolls", "reasoning"),
    "extra-attacks",
    *(f"against-{threat}" for threat in THREATS),
)

Flag = Literal[
    "helpless",  # Its bearer takes no action, and one melee action can kill it.
    "out",  # Its bearer counts as down.
    "no-action",
    "acts-last",
    "no-free-attacks",
    "sightless",
    "cannot-move",
    "no-charge",
    "one-handed",
    "no-rest",
    "unsteady",  # A charge needs a Dex check, and a failed mobility check means Prone.
    "sluggish",  # Standing up needs a Will check.
    "half-armor",
    "surprised",
    "veteran",
    "leader",
    "sun-shy",
    "rampage",
    "goring-charge",
    "rearguard",  # The party has advantage on a retreat.
    "lucky-company",  # The other PCs have +1 on Luck rolls.
    "alert",  # When its bearer is surprised, a Great Success on Con ends that.
    "hardy",  # Its bearer's Death save always has the bonus of healing magic.
    "small",  # A second hand on a weapon adds no damage.
    "needs-free-hand",  # A style with this counts only with no shield and no two-handed weapon.
    "dex-in-melee",
    "extra-unarmed",  # A melee action ends with one more attack, which is unarmed.
    "off-hand",  # A second weapon has no disadvantage.
    "rethrows-fumbles",
    "no-fumbles",
    "sure-shot",  # Its bearer's shots ignore cover, and never stray.
    "top-ranged-damage",  # A ranged hit deals the damage of a critical one.
    "top-melee-damage",
    "finisher",  # The first melee hit on each Wounded foe adds the dice of a sneak attack.
    "clear-sight",
    "blind-sense",
    "companion",  # Its bearer is a ranger's beast.
    "protector",  # Its bearer's Rescue needs no Init check.
    "magic-attacks",  # Every weapon of its bearer counts as magic.
    "magic-weapons-only",  # A weapon hurts its bearer only if it is magic or of cold iron.
    "wards-off-weapons",  # A hit on its bearer fails half of the time, unless the weapon is magic.
    "halves-weapon-damage",
    "off-turn-attacks",
    "regenerates-at-zero",
    "invisible",  # Attacks on its bearer have the miss chance of the Blind.
    "sees-invisible",
    "mute",  # Its bearer lacks the clear speech that spells and blessings need.
    "no-spells",
    "no-blessings",
    "atoning",  # Its bearer gains no Favour.
]


@frozen(kw_only=True)
class CheckRule:
    """A roll that a condition or a wound calls for. If it lists several checks, the best is taken."""

    checks: tuple[Attribute, ...] = ()
    luck: LuckKind = ""
    skill: Id = ""
    contest: Attribute | None = None  # While somebody resists, this contest replaces the checks.
    contest_if_named: bool = False  # Only a foe whom the GM names resists, and not the one who caused it.
    when: Literal["asked", "turn-opens", "turn-closes"] = "asked"
    action: bool = False  # A try takes the action of whoever makes it.
    costs: str = ""  # This says in words what else a try costs.
    fails: str = ""  # This says in words what a failure means.
    damage: DiceText = ""  # A failure deals this damage.
    rounds: DiceText = ""  # A failure holds for this many rounds.

    @property
    def cost_text(self) -> str:
        return self.costs or ("takes the action" if self.action else "")


@frozen(kw_only=True)
class Loss:
    """The points that a trauma or a consequence takes from one of these attributes."""

    of: tuple[Attribute, ...]
    dice: DiceText
    in_helmet: DiceText = ""
    daily: DiceText = ""  # This much more is lost at each dawn without care, and at 0 its bearer dies.
    returns: Literal["with-rest", "on-healing", "never"] = "with-rest"
    fatal: bool = False  # A consequence that brings the attribute to 0 kills.


@frozen(kw_only=True, repr=False)
class Consequence(BaseConsequence):
    """One thing that befalls a victim: of a trigger, a spell, a class's option or a monster's power."""

    on: Literal["", "user"] = ""  # It befalls the victim, unless this names the one who caused it.
    if_roll: Literal["", "great", "plain"] = ""  # It needs the user's check to be a Great Success, or not to be one.
    if_save: Literal["", "passed", "failed", "terrible"] = ""  # It needs the victim's last save to have gone so.
    most_hd: Formula = ""  # It spares a victim with more Hit Dice or levels than this.
    nature: Nature = ""  # It spares those who are immune to this.
    # Passing this Luck save, or this check, avoids it. With `half`, that only halves its damage and its loss.
    save: LuckKind = ""
    check: Attribute | None = None
    half: bool = False
    against: Threat = ""  # That roll is against this, besides what its nature, type and effect say.
    other_save: LuckKind = ""  # The victim makes this save instead, if that is likelier.
    save_disadv: bool = False
    contest: Attribute | None = None  # Winning this contest against its user avoids it.

    type: Id = ""  # This is the kind of its damage.
    explodes: bool = False  # Each die of its damage that shows its top face is thrown once more, and added.
    better_if_great: bool = False  # After a Great Success, its damage is the better of two rolls.
    loss: Loss | None = None
    luck: Formula = ""  # The victim loses this much Luck.
    drains_level: bool = False
    loses: Literal["", "action", "turn"] = ""
    fate: Literal["", "zero", "dead", "fled"] = ""
    # It applies this row of trauma, or rolls on this table with these dice.
    trauma: Id = ""
    table: Id = ""
    table_dice: DiceText = ""
    spell: Id = ""  # This spell strikes the victim, with no check.
    mishap: Id = ""  # The victim rolls on this table of mishaps, or suffers this row.
    unleashes: Id = ""  # This monster joins the foes, for the consequence's time.

    @property
    def changes_hp(self) -> bool:
        return bool(self.heal or self.damage or self.fate or self.trauma or self.table or self.spell or self.mishap)

    def references(self) -> References:
        named: References = [(Condition, self.effect), (Condition, self.clear), (Ability, self.restores)]
        return [(kind, id) for kind, id in named if id]


@frozen(kw_only=True, repr=False)
class Trigger(BaseTrigger):
    results: tuple[Consequence, ...] = ()

    def references(self) -> References:
        return [*rows_named_by(self.results), *((Condition, id) for id in (self.has, self.lacks) if id)]


@frozen(kw_only=True, slots=False)
class Influence(InfluenceRow):
    """Whatever changes its bearer's rolls while it lasts."""

    modifiers: Additions = Factory(dict)
    triggers: tuple[Trigger, ...] = ()
    adv: tuple[Id, ...] = ()
    disadv: tuple[Id, ...] = ()
    caps: dict[Attribute, Count] = Factory(dict)
    floors: dict[Attribute, Count] = Factory(dict)
    fixed_ac: Count = 0  # This replaces the AC that its bearer has from its sheet.
    unarmed: Unarmed | None = None
    melee_crit: Positive = 20  # This face and every higher one is a critical hit in melee.
    fells_at: Count = 0  # A foe whom its bearer's hit leaves with this many hit points, or fewer, drops to 0.
    miss_chance: Percent = 0
    cover: Count = 0
    flags: tuple[Flag, ...] = ()
    immune: tuple[Id, ...] = ()
    nature: Nature = ""  # Those who are immune to this nature ignore the row.
    tick: DiceText = ""  # Its bearer loses these hit points as each turn opens.
    physical: bool = False  # The tick counts as a blow.
    held: bool = False  # It ends when the one who caused it can no longer hold on.
    ending: CheckRule | None = None  # A success ends it.
    when_struck: CheckRule | None = None  # A failure loses the next action.
    when_acting: CheckRule | None = None  # A failure deals the check's damage, or wastes the action if it has none.
    urge: CheckRule | None = None  # A success resists it for the moment, but does not end it.
    reminder: str = ""  # The GM sees this as its bearer's turn opens.

    def modifier_targets(self) -> list[str]:
        return [*self.modifiers, *self.adv, *self.disadv]


@frozen(kw_only=True)
class Condition(Influence, EffectRow):
    KIND = "effects"

    # To collapse is to be down, Helpless or gone. A roll ends it only if it bears on that roll.
    ends_with: Literal["", "turn", "attack", "roll", "sleep", "collapse"] = ""
    tick_type: DamageType = ""
    drains: Attribute | None = None  # Its bearer loses a point of this each time that it is gained.
    wakes: bool = False  # Its bearer is at 0 hp but in no danger, and has 1 hp when it ends.


@frozen(kw_only=True)
class Trait(Influence):
    KIND = "traits"


@frozen(kw_only=True)
class Race(Influence):
    KIND = "races"


@frozen(kw_only=True)
class Feature(Influence):
    """What a class has by itself from some level on."""

    KIND = "features"


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class Ability(Influence, AbilityRow):
    """A class's option, or a monster's power."""

    action: bool = False  # Using it takes the turn's action.
    # It works only if its user passes a check of this attribute, with this skill.
    check: Attribute | None = None
    skill: Id = ""
    beast_check: Attribute | None = None  # Its user's beast must pass a check of this attribute first.
    results: tuple[Consequence, ...] = ()

    calling: Id = ""  # It is an option of this class.
    style: bool = False  # Its modifiers and the like count only while it is its bearer's style.
    costs_reroll: bool = False
    limit: Limit | None = None
    most_targets: DiceText = ""
    on_failure: tuple[Consequence, ...] = ()  # These befall its user if the check fails.
    backfires: bool = False  # If the check fails, its results befall its user.
    draws: tuple[Consequence, ...] = ()  # A die picks one of these for its user, in place of any picked before.
    reaction: Reaction | None = None
    ends: Nature = ""  # It ends its user's newest condition or wound of this nature.
    adds_trauma: bool = False  # Its target suffers a roll on the table of its user's weapon.
    unsure: str = ""  # This is our reading, where the rules are unclear.

    def references(self) -> References:
        named: References = [(Skill, self.skill), (Calling, self.calling)]
        more = rows_named_by(self.on_failure + self.draws)
        return [*super().references(), *((kind, id) for kind, id in named if id), *more]


@frozen(kw_only=True)
class Skill(Row):
    """A skill. With `trained = false` it is only a kind of check that an injury can hinder."""

    KIND = "skills"

    attribute: Attribute
    counts_as: tuple[Id, ...] = ()
    trained: bool = True


@frozen(kw_only=True)
class Calling(Row):
    """A character class. Each list runs by level, and its last entry holds for every higher level."""

    KIND = "classes"

    ability: str = ""  # This names what its uses are spent on.
    casts: Literal["", "spells", "blessings"] = ""
    key: tuple[Attribute, ...] = ()
    armor: Literal["", "light", "medium", "heavy"] = "heavy"  # This is the heaviest that it may wear.
    shield: bool = True
    off_class: tuple[Id, ...] = ()  # It attacks with these weapons at disadvantage.
    skills: tuple[Id, ...] = ()
    other_skills: tuple[Id, ...] = ()  # A new character has three of these too.
    # Each of these comes at its level: features, options that every member has, and the features of its beast.
    features: dict[Id, Positive] = Factory(dict)
    options: dict[Id, Positive] = Factory(dict)
    beast_features: dict[Id, Positive] = Factory(dict)
    hp_per_level: Count = 1
    bonus: tuple[int, ...] = (0,)
    ac: tuple[int, ...] = (0, 0, 0, 1, 1, 1, 1, 2)
    attacks: tuple[Positive, ...] = (1,)
    crit: tuple[Positive, ...] = (20,)
    ranged_crit: tuple[Positive, ...] = (20,)
    crit_needs_weapon: bool = False
    crits_fire_nat19: bool = False
    light_armor: Count = 1
    sneak_bonus: Count = 0
    sneak_dice: tuple[DiceText, ...] = ("",)

    def references(self) -> References:
        skills: References = [(Skill, id) for id in (*self.skills, *self.other_skills)]
        features: References = [(Feature, id) for id in (*self.features, *self.beast_features)]
        return [*skills, *features, *((Ability, id) for id in self.options)]

    def problem(self) -> str:
        lists = (self.bonus, self.ac, self.attacks, self.crit, self.ranged_crit, self.sneak_dice)
        return "" if all(lists) else "a list by level needs at least one entry."


@frozen(kw_only=True)
class Build(Row):
    """The usual numbers of a home-made monster that has at least this many Hit Dice."""

    KIND = "builds"

    hd: Count
    ac: int
    damage: DiceText
    luck: Count
