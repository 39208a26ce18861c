"""What a fighter can do: strikes, defenses, other actions and spells, and the situations around them."""

from typing import Literal

from attrs import frozen

from tracker.games.witcher.rows.basics import DamageType, FactorText
from tracker.games.witcher.rows.consequences import Consequence, named_by
from tracker.model.types import Count, DiceText, Id, Positive
from tracker.rules.content import References, Row


@frozen(kw_only=True)
class _WithResults(Row):
    results: tuple[Consequence, ...] = ()

    def references(self) -> References:
        return named_by(self.results)


@frozen(kw_only=True)
class Strike(_WithResults):
    KIND = "strikes"

    to_hit: int = 0
    blows: Positive = 1
    bow_blows: Positive | None = None
    all_attacks: bool = False  # as many blows as the weapon lists
    two_weapons: bool = False
    damage: FactorText = "x1"
    harmless: bool = False
    criticals: bool = True
    nonlethal: bool = False
    location: Id = ""
    weapon: Id = ""  # used whatever is in hand
    monsters_use: Id = ""  # a creature that has this weapon makes a plain attack with it instead
    heroic: bool = False  # monsters and minor foes lack it
    with_shield: bool = False
    not_with: tuple[Id, ...] = ()  # kinds of missile; "missile" is all of them
    needs: Id = ""  # an effect that the attacker has put on the target
    defenses: tuple[Id, ...] = ()  # with none, any
    feint: int = 0  # its bonus, after winning Deceit against Awareness
    whole_turn: bool = False
    if_blocked: tuple[Consequence, ...] = ()


@frozen(kw_only=True)
class Defense(_WithResults):
    """Its results fall on the attacker when it succeeds."""

    KIND = "defenses"

    skill: Id = ""  # with none, the skill of the item in hand
    modifier: int = 0
    thrown_modifier: int | None = None
    stops: Literal["all", "thrown", "shield", "melee"] = "all"  # which missiles; "shield" is any, with a shield
    wears: bool = False
    takes_it_on_the_arm: bool = False
    free: bool = False  # costs no Stamina, and is not the round's free one
    spells_only: bool = False
    needs: Id = ""  # an ability on the sheet
    crushed: bool = False  # a crushing blow cannot be met with it
    moves: bool = False
    fumbles: Id = ""  # its table, when no item is used


@frozen(kw_only=True)
class Situation(_WithResults):
    """Its results fall on the attacker after the attack."""

    KIND = "situations"

    attack: int = 0
    defense: int = 0
    evasion: int = 0  # Dodge/Escape and Athletics
    cover: Count = 0
    dc: Count = 0  # of a target that does not roll
    size: int = 0  # added to that DC
    unaware: bool = False
    no_aiming: bool = False


@frozen(kw_only=True)
class Action(_WithResults):
    KIND = "actions"

    whole_turn: bool = False
    recovers: bool = False
    runs: bool = False
    readies: bool = False


@frozen(kw_only=True)
class Spell(_WithResults):
    KIND = "spells"

    sta: Count = 0  # with none, the caster chooses
    sign: bool = False
    innate: bool = False  # a monster's own: no Stamina, no Vigor and no fumble table
    dc: Count = 0  # stands in for the casting roll
    element: Literal["earth", "air", "fire", "water", "mixed"] = "mixed"
    range: str = ""
    on_self: bool = False  # when no target is named
    defenses: tuple[Id, ...] = ()
    damage: DiceText = ""
    damage_per_sta: bool = False
    damage_per_margin: bool = False
    hits_by_margin: Count = 0  # one for each point, up to this many
    type: DamageType = ""
    location: Id = ""
    criticals: bool = False
    heals_as_typed: bool = False
    treats_wounds: bool = False
    counts_as: tuple[Id, ...] = ()

    @property
    def cost(self) -> str:
        return f"{self.sta or ('no' if self.innate else 'n')} STA"

    @property
    def is_attack(self) -> bool:
        return bool(self.defenses or self.damage)

    @property
    def allowed_defenses(self) -> tuple[str, ...]:
        """What can be dodged can be sidestepped too."""
        return (*self.defenses, "reposition") if "dodge" in self.defenses else self.defenses

    def references(self) -> References:
        return [*named_by(self.results), *((Defense, id) for id in self.defenses)]


@frozen(kw_only=True)
class Element(_WithResults):
    """Its results fall on a caster who fumbles badly or overexerts."""

    KIND = "elements"
