"""Spells, signs, invocations, rituals, hexes and gifts, and the elements that lash back at a caster."""

from typing import Literal

from attrs import asdict, evolve, frozen

from tracker.games.witcher.rows.basics import DamageType
from tracker.games.witcher.rows.consequences import Consequence, WithResults
from tracker.games.witcher.rows.defenses import Defense
from tracker.model.formulas import Formula
from tracker.model.types import Count, DiceText, Id, Prose
from tracker.rules.content import References
from tracker.rules.shapes import Lasting, rows_named_by
from tracker.text import spaced

_MOST_HITS = 10
_SKILLS_BY_KIND = {"ritual": "ritual-crafting", "hex": "hex-weaving"}

SpellTrait = Literal[
    "armor-piercing", "improved-piercing", "ablating", "crushing", "nonlethal", "past-armor", "past-hide", "everywhere"
]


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
class Spell(WithResults):
    KIND = "spells"

    # The GM is told that this is not applied, and what the sources doubt.
    left: Prose = ""
    unsure: Prose = ""
    # This is its whole rule in words, which the GM is shown when it takes effect.
    rule: Prose = ""
    # With no cost listed, the caster chooses it.
    sta: Count = 0
    sign: bool = False
    invocation: bool = False
    ritual: bool = False
    hex: bool = False
    gift: bool = False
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
    # Unless the cast beats this number, it is paid for and nothing comes of it.
    casting_dc: Count = 0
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
    traits: tuple[SpellTrait, ...] = ()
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
        marks = {
            "sign": self.sign,
            "invocation": self.invocation,
            "ritual": self.ritual,
            "hex": self.hex,
            "gift": self.gift,
            "power": self.innate,
        }
        return next((kind for kind, is_marked in marks.items() if is_marked), "spell")

    @property
    def skill(self) -> str:
        return _SKILLS_BY_KIND.get(self.kind, "spell-casting")

    @property
    def needs_target(self) -> bool:
        """An area may stand empty, and a ritual may be worked for whoever comes later."""
        return bool(self.is_attack or self.innate or self.must_beat) and not (self.is_area or self.ritual)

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
class Element(WithResults):
    """Its results fall on a caster who fumbles badly or overexerts."""

    KIND = "elements"
