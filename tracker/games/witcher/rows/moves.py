"""What a fighter can do: strikes, defenses, other actions and spells, and the situations around them."""

from typing import Literal

from attrs import asdict, evolve, frozen

from tracker.games.witcher.rows.basics import DamageType
from tracker.games.witcher.rows.consequences import Ability, Consequence, EffectRule
from tracker.games.witcher.rows.light import Light
from tracker.model.formulas import Formula
from tracker.model.modifiers import FactorText
from tracker.model.types import Count, DiceText, Id, Positive, Prose
from tracker.rules.content import References, Row
from tracker.rules.shapes import Lasting, rows_named_by
from tracker.text import spaced

_MOST_HITS = 10


@frozen(kw_only=True, eq=False, repr=False)
class _WithResults(Row):
    results: tuple[Consequence, ...] = ()

    def references(self) -> References:
        return rows_named_by(self.results)


@frozen(kw_only=True, eq=False, repr=False)
class Strike(_WithResults):
    KIND = "strikes"

    to_hit: int = 0
    blows: Positive = 1
    bow_blows: Positive | None = None
    # It strikes as many blows as the weapon lists.
    all_attacks: bool = False
    two_weapons: bool = False
    damage: FactorText = "x1"
    harmless: bool = False
    criticals: bool = True
    nonlethal: bool = False
    location: Id = ""
    # This weapon is used, whatever is in hand.
    weapon: Id = ""
    # A creature that has this weapon makes a plain attack with it instead.
    monsters_use: Id = ""
    # Monsters and minor foes lack a heroic strike.
    heroic: bool = False
    with_shield: bool = False
    # It cannot be made with these kinds of missile. The word "missile" stands for them all, and "melee" for none.
    not_with: tuple[Id, ...] = ()
    # The attacker must first have put this effect on the target.
    needs: Id = ""
    # Only these defenses can meet it. With none listed, any can.
    defenses: tuple[Id, ...] = ()
    # The attack gains this bonus if the attacker's Deceit beats the target's Awareness.
    feint: int = 0
    whole_turn: bool = False
    if_blocked: tuple[Consequence, ...] = ()
    # Only one who has this ability can make it. Its results may name that ability's {rank}.
    talent: Id = ""
    # It is rolled with that ability, in place of the weapon's skill.
    rolls_talent: bool = False
    sta: Count = 0
    # One roll that hits lands this many times. All but the first land at random, and are no criticals.
    hits: Positive = 1
    # It strikes one blow at each target, however many there are.
    sweeps: bool = False
    # The weapon gains armor piercing, or improved piercing if it has the first.
    pierces: bool = False

    def references(self) -> References:
        return [*rows_named_by(self.results), *([(Ability, self.talent)] if self.talent else [])]

    def problem(self) -> str:
        if self.hits > _MOST_HITS:
            return f"hits can be {_MOST_HITS} at most."
        return "rolls_talent needs a talent." if self.rolls_talent and not self.talent else ""


@frozen(kw_only=True, eq=False, repr=False)
class Defense(_WithResults):
    """Its results fall on the attacker when it succeeds."""

    KIND = "defenses"

    # With no skill, the defender rolls that of the item in hand.
    skill: Id = ""
    modifier: int = 0
    thrown_modifier: int | None = None
    # This says which missiles it stops. With "shield" it stops any, if the defender holds a shield.
    stops: Literal["all", "thrown", "shield", "melee", "missiles"] = "all"
    wears: bool = False
    takes_it_on_the_arm: bool = False
    # It costs no Stamina, and does not use up the round's free defense.
    free: bool = False
    spells_only: bool = False
    # It is magic that meets any spell, for half that spell's Stamina. Its roll must be over the cast, or may equal it.
    counter: Literal["", "over", "equal-or-over"] = ""
    # The defender must have this knack.
    needs: Id = ""
    # Only one who has this ability can use it. `skill` may name the ability too.
    talent: Id = ""
    # It cannot meet a crushing blow.
    crushed: bool = False
    moves: bool = False
    # A fumble goes to this table when no item is used.
    fumbles: Id = ""

    def references(self) -> References:
        return [*rows_named_by(self.results), *([(Ability, self.talent)] if self.talent else [])]


@frozen(kw_only=True, eq=False, repr=False)
class Situation(_WithResults):
    """Its results fall on the attacker after the attack."""

    KIND = "situations"

    attack: int = 0
    defense: int = 0
    # This is added to a defense with Dodge/Escape or Athletics.
    evasion: int = 0
    cover: Count = 0
    # This is the DC of a target that does not roll.
    dc: Count = 0
    # The target's size adds this to that DC.
    size: int = 0
    unaware: bool = False
    no_aiming: bool = False
    # The weapon is held in one hand, whatever it is made for.
    one_handed: bool = False
    # It stands for this light on one attack, and spares those whom that light spares.
    light: Id = ""
    # It is the band of range that ends at this multiple of the weapon's range.
    up_to: FactorText | None = None
    # A distance falls in this band only for one who has this effect.
    needs: Id = ""

    def references(self) -> References:
        named = [(Light, self.light), (EffectRule, self.needs)]
        return [*rows_named_by(self.results), *((kind, id) for kind, id in named if id)]


@frozen(kw_only=True, eq=False, repr=False)
class OtherAction(_WithResults):
    """Something to do with a turn besides attacking or casting, such as running or recovering."""

    KIND = "actions"

    whole_turn: bool = False
    # It takes the move, or nothing, and so leaves the action.
    is_free: bool = False
    recovers: bool = False
    runs: bool = False
    readies: bool = False


@frozen(kw_only=True, repr=False)
class Way:
    """One of a spell's uses. Each field that is filled in takes the place of the spell's own."""

    id: Id
    sta: Count = 0
    defenses: tuple[Id, ...] = ()
    must_beat: Formula = ""
    chance: Formula = ""
    damage: DiceText = ""
    location: Id = ""
    results: tuple[Consequence, ...] = ()


@frozen(kw_only=True, eq=False, repr=False)
class Spell(_WithResults):
    KIND = "spells"

    # The GM is told that this is not applied, and what the sources doubt.
    left: Prose = ""
    unsure: Prose = ""
    # With no cost listed, the caster chooses it.
    sta: Count = 0
    sign: bool = False
    invocation: bool = False
    # A monster's own power needs no Stamina and no Vigor, and never fumbles.
    innate: bool = False
    whole_turn: bool = False
    # This number stands in for the casting roll.
    dc: Count = 0
    element: Literal["earth", "air", "fire", "water", "mixed"] = "mixed"
    range: str = ""
    # It falls on the caster when no target is named.
    on_self: bool = False
    defenses: tuple[Id, ...] = ()
    # The cast must beat this number. A stat that it names is the target's.
    must_beat: Formula = ""
    # It has only this percent chance to reach each target.
    chance: Formula = ""
    # A formula counts no more of the margin than this.
    most_margin: Count = 0
    damage: DiceText = ""
    damage_per_sta: bool = False
    damage_per_margin: bool = False
    # It hits this many times. Unless that goes by the margin, its targets share the hits.
    hits: Formula = ""
    # This is short for `hits = "{margin}"` with this `most_margin`.
    hits_by_margin: Count = 0
    type: DamageType = ""
    location: Id = ""
    criticals: bool = False
    heals_as_typed: bool = False
    treats_wounds: bool = False
    lasting: Lasting | None = None
    counts_as: tuple[Id, ...] = ()
    # It ends one running spell whose cast it beats, or each that the target resists anew.
    undoes: Literal["", "one-beaten", "each-resisted"] = ""
    ways: tuple[Way, ...] = ()

    @property
    def kind(self) -> str:
        if self.sign or self.invocation:
            return "sign" if self.sign else "invocation"
        return "power" if self.innate else "spell"

    @property
    def is_area(self) -> bool:
        return self.lasting is not None and self.lasting.area

    @property
    def hits_formula(self) -> str:
        return "{margin}" if self.hits_by_margin else self.hits

    @property
    def results_on_caster(self) -> list[Consequence]:
        """What a lasting spell keeps up on its own caster comes once, whoever else it reaches."""
        return [each for each in self.results if self.lasting and each.kept and each.on == "user"]

    def in_way(self, id: str) -> "Spell":
        """The spell as it is when cast in this way. An id that names none leaves it as it is."""
        way = next((each for each in self.ways if each.id == id), None)
        if way is None:
            return self
        filled = {name: value for name, value in asdict(way, recurse=False).items() if value and name != "id"}
        return evolve(self, name=f"{self.title} ({spaced(way.id)})", **filled)

    @property
    def is_attack(self) -> bool:
        return bool(self.defenses or self.damage)

    @property
    def allowed_defenses(self) -> tuple[str, ...]:
        """The spell's defenses. One that can be dodged can also be escaped by repositioning."""
        return (*self.defenses, "reposition") if "dodge" in self.defenses else self.defenses

    def references(self) -> References:
        results = (*self.results, *(each for way in self.ways for each in way.results))
        defenses = (*self.defenses, *(id for way in self.ways for id in way.defenses))
        return [*rows_named_by(results), *((Defense, id) for id in defenses)]


@frozen(kw_only=True, eq=False, repr=False)
class Element(_WithResults):
    """Its results fall on a caster who fumbles badly or overexerts."""

    KIND = "elements"
