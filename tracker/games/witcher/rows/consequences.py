"""Consequences and effects: the data from which fumbles, mishaps, spells, bombs and holds are all built."""

from functools import cached_property
from typing import Literal

from attrs import Factory, frozen

from tracker.games.witcher.rows.basics import DamageType, Skill, Stat
from tracker.model.formulas import Formula
from tracker.model.modifiers import Modifiers
from tracker.model.types import Count, DiceText, Id, Percent, Prose
from tracker.rules.content import EffectRow, InfluenceRow, References, Row
from tracker.rules.shapes import AbilityRow, BaseConsequence, BaseTrigger, rows_named_by

WeaponTrouble = Literal["", "dropped", "stuck", "jammed", "unloaded"]
# A spell may cause these, but no magic keeps them going, so they cannot be dispelled.
PLAIN_EFFECTS = ("fire", "prone", "stagger", "bleed")


@frozen(kw_only=True, repr=False)
class Consequence(BaseConsequence):
    """One thing that befalls a victim.

    The first group of fields decides whether it happens at all. Besides a setting, `when` may be "water" or "land".
    """

    # It befalls the victim, unless this names the one who caused it, the victim's mount, or whoever summoned the user.
    on: Literal["", "user", "mount", "summoner"] = ""
    chance_per_sta: Percent = 0
    # The victim avoids the rest by passing a check of this skill, or of "control".
    check: Id = ""
    dc: Count = 0
    # The check must beat the cast of the spell behind it. `dc` serves if there is none.
    against_cast: bool = False
    # With this set, passing the check brings the rest instead.
    if_passed: bool = False
    # The one who caused it rolls this skill, in place of a DC.
    against: Id = ""
    # The victim avoids the rest by rolling a d10 under this stat.
    under: Stat | None = None

    # This distance stands in the note, in place of {meters}.
    meters: DiceText = ""
    # The distance is the BODY of the one who caused it, divided by this.
    meters_by_body: Count = 0
    # The victim is pushed this many meters, and may strike an obstacle; or it falls from this height.
    push: Formula = ""
    falls: Formula = ""
    dismount: bool = False
    amount: int = 0
    amount_per_sta: int = 0
    # This is added for each two points of Stamina past the first.
    amount_per_two_sta: int = 0
    # The effect ends when this other effect does.
    held_by: Id = ""
    weapon: WeaponTrouble = ""
    # The victim's weapon passes to the one who caused it.
    taken: bool = False
    breaks_thrown: bool = False
    wear: Formula = ""
    per_meter_on_impact: bool = False
    # This is where the damage lands. With none, it ignores armor and location.
    hits: Literal["", "random", "head", "torso", "leg", "everywhere"] = ""
    nonlethal: bool = False
    # The victim regains this much Stamina.
    refreshes: Formula = ""
    mount_too: bool = False
    # The victim hits this one with the weapon in hand.
    strikes: Literal["", "self", "ally"] = ""
    stun_save: int | None = None
    knockout: bool = False
    # The victim loses the turn, and this is the reason given.
    loses_turn: str = ""

    def references(self) -> References:
        effects = [(EffectRule, id) for id in (self.effect, self.clear, self.held_by) if id]
        skills = [(Skill, id) for id in (self.check, self.against) if id not in ("", "control")]
        return [*effects, *skills, *([(Ability, self.restores)] if self.restores else [])]


@frozen(kw_only=True, repr=False)
class Trigger(BaseTrigger):
    # It does nothing if a blow has struck its bearer since its last turn opened.
    unless_struck: bool = False
    # Whatever stops regeneration stops it.
    is_regeneration: bool = False
    results: tuple[Consequence, ...] = ()

    def references(self) -> References:
        return [*rows_named_by(self.results), *((EffectRule, id) for id in (self.has, self.lacks) if id)]


@frozen(kw_only=True, repr=False)
class Ending:
    """How `shake` ends an effect. With nothing filled in, only the GM's word ends it."""

    skill: Id = ""
    dc: Count = 0
    # The holder rolls this skill, in place of a DC.
    against: Id = ""
    # The check must beat the cast of the spell that gave the effect. `dc` serves if none did.
    against_cast: bool = False
    # This much damage to the bond ends it too. The effect's strength is what the bond has left.
    hp: Count = 0
    # The effect ends with no roll, and this says what that costs.
    action: str = ""
    # That action takes the whole turn.
    whole_turn: bool = False
    # That action takes only the move.
    is_move: bool = False
    # It is no deed of the bearer's, so it can befall one who cannot act.
    passive: bool = False
    stun_save: bool = False
    # A success helps, but does not end the effect.
    stays: bool = False

    @property
    def takes_the_action(self) -> bool:
        """Whether the bearer ends it with no roll, at the cost of its action."""
        return bool(self.action) and not (self.passive or self.is_move)


Flag = Literal[
    # The bearer rolls no defense.
    "helpless",
    "no-actions",
    "no-moving",
    "ends-when-struck",
    "free-defenses",
    "no-aiming",
    "no-magic",
    "no-regeneration",
    "solid",
    # It absorbs its amount in damage.
    "absorbs",
    # It wards off its amount in whole blows.
    "wards",
    # A missile at the bearer must beat its amount. With no amount, none can.
    "turns-missiles",
    "ends-on-acting",
    "ends-after-attacking",
    "until-round-ends",
    # It is a state of the ride, and ends when the rider leaves the saddle.
    "in-the-saddle",
    # One who gains it falls from an animal's back.
    "unseats",
    "flying",
    # The next decoction that its bearer drinks is transmuted.
    "transmutes",
    # Its bearer's next attack takes no action.
    "free-attack",
    # Its bearer, though dying, is only wounded.
    "fights-on",
    "two-foci",
    # Each level of light lists which of these three it spares.
    "night-vision",
    "dark-vision",
    "ignores-light",
]


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class Influence(InfluenceRow):
    """Whatever changes its bearer while it is borne: an effect, an ability, a race or the like."""

    modifiers: Modifiers = Factory(dict)
    triggers: tuple[Trigger, ...] = ()
    flags: tuple[Flag, ...] = ()
    # It makes its bearer immune to these.
    immune: tuple[Id, ...] = ()


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class EffectRule(Influence, EffectRow):
    tick: DiceText = ""
    tick_type: DamageType = ""
    # The tick strikes every location through its armor, and wears gear.
    everywhere: bool = False
    heal: DiceText = ""
    heal_unless_struck: bool = False
    every: Count = 0
    periodic: tuple[Consequence, ...] = ()
    # As each turn opens, the bearer makes a Control check at this DC.
    control_dc: Count = 0
    ending: Ending = Ending()
    afterwards: tuple[Consequence, ...] = ()
    # Immunity or resistance to any of these also holds against it.
    counts_as: tuple[Id, ...] = ()
    struck_bonus: DiceText = ""
    # Its bearer's weapons deal these dice too.
    weapon_dice: DiceText = ""
    amount_after_kill: int = 0
    # With this set, the amounts from several sources add up, to this limit.
    most: Count = 0
    toxicity: Count = 0
    remind: str = ""

    @cached_property
    def all_triggers(self) -> tuple[Trigger, ...]:
        """Several of its fields are short ways to write a trigger."""
        short = []
        if self.heal:
            heals = (Consequence(heal=self.heal),)
            short.append(Trigger(at="turn-opens", unless_struck=self.heal_unless_struck, results=heals))
        if self.every:
            short.append(Trigger(at="before-acting", every=self.every, results=self.periodic))
        if self.amount_after_kill:
            short.append(Trigger(at="kills", results=(Consequence(sets=str(self.amount_after_kill)),)))
        if self.afterwards:
            short.append(Trigger(at="ends", results=self.afterwards))
        return (*short, *self.triggers)

    def references(self) -> References:
        skills = [(Skill, id) for id in (self.ending.skill, self.ending.against) if id not in ("", "control")]
        return [*super().references(), *rows_named_by(self.periodic), *skills]


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class Ability(Influence, AbilityRow):
    """A talent, or a monster's power. Its roll is `stat`, its rank and a d10."""

    sta: Count = 0
    takes: Literal["action", "turn", "nothing"] = "action"
    # With no stat, it needs no roll.
    stat: Stat | None = None
    # The roll must beat this number, three times this stat of the target's, or the target's roll of this skill.
    dc: Formula = ""
    dc_stat: Stat | None = None
    against: Id = ""
    # A formula counts no more of the margin than this.
    most_margin: Count = 0
    # It should not be used on one who has this effect.
    not_with: Id = ""
    # A success cancels the target's newest wound, shortens the worst one's treatment, or quickens its healing.
    on_wound: Literal["", "cancels", "shortens", "quickens"] = ""
    # It is rolled whenever damage leaves its bearer dying, who fights on after a success.
    defies_death: bool = False
    results: tuple[Consequence, ...] = ()

    # At exactly this rank, it gives these modifiers too.
    bonus_rank: Count = 0
    rank_bonus: Modifiers = Factory(dict)
    # Its bearer counts as having this effect, as strong as its rank, while every condition below holds.
    implies: Id = ""
    while_effect: Id = ""
    # The scene's light is one of these.
    while_light: tuple[Id, ...] = ()
    # One of the same side and class, who has this ability, is in the fight.
    while_led_by: Id = ""

    # The tracker does not apply this part of the rule.
    left: Prose = ""
    # The sources are in doubt about this.
    unsure: Prose = ""

    @property
    def is_passive(self) -> bool:
        return not (self.stat or self.sta or self.uses or self.results or self.lasting)

    @property
    def is_action(self) -> bool:
        return self.takes != "nothing" and not self.is_passive

    @property
    def needs_gms_dc(self) -> bool:
        """Whether it is rolled with nothing of its own to beat. A wound that is tended has a DC."""
        has_own = self.dc or self.dc_stat or self.against or self.on_wound in ("shortens", "quickens")
        return bool(self.stat) and not has_own

    def references(self) -> References:
        named = [
            (Skill, self.against),
            (Ability, self.while_led_by),
            *((EffectRule, id) for id in (self.not_with, self.implies, self.while_effect)),
        ]
        return [*super().references(), *((kind, id) for kind, id in named if id)]

    def modifier_targets(self) -> list[str]:
        return [*self.modifiers, *self.rank_bonus]

    def problem(self) -> str:
        if (self.dc or self.dc_stat or self.against) and not self.stat:
            return "dc, dc_stat and against need a stat to roll."
        if (self.on_wound or self.defies_death) and not self.stat:
            return "on_wound and defies_death need a stat to roll."
        if (self.while_effect or self.while_light or self.while_led_by) and not self.implies:
            return "while_effect, while_light and while_led_by need implies."
        return super().problem()


@frozen(kw_only=True, eq=False, repr=False)
class WithResults(Row):
    results: tuple[Consequence, ...] = ()

    def references(self) -> References:
        return rows_named_by(self.results)
