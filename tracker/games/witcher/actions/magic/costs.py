"""What magic costs: Stamina, less any focus, and hit points for all that passes the caster's Vigor."""

from typing import NamedTuple

from tracker.errors import Refusal
from tracker.games.witcher.harm import fumbles, vitals, weapons
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.casting import Casting

_HP_PER_EXCESS_STA = 5


class Cost(NamedTuple):
    """What a casting takes from its caster."""

    sta: int
    focus: int
    # This much Stamina went into magic earlier in the round.
    spent_earlier: int
    over_vigor: int

    @property
    def hp(self) -> int:
        return self.over_vigor * _HP_PER_EXCESS_STA


def require_magic(scene: WitcherScene, caster: Fighter) -> None:
    if "no-magic" in Profile(scene, caster).flags:
        raise Refusal(f"{caster.name} can work no magic while the dimeritium lasts.")


def cost_of(scene: WitcherScene, caster: Fighter, power: int) -> Cost:
    """Only the best focus counts, whether it is held or worn. A talent can let a second count."""
    foci = sorted([caster.amulet, *(each.focus for each in weapons.in_hand(caster))], reverse=True)
    focus = sum(foci[:2]) if "two-foci" in Profile(scene, caster).flags else foci[0]
    return _cost_in_vigor(scene, caster, max(power - focus, 1), focus)


def _cost_in_vigor(scene: WitcherScene, caster: Fighter, sta: int, focus: int = 0) -> Cost:
    vigor = Profile(scene, caster).vigor().value
    earlier = caster.cast_sta if scene.head.running and caster.cast_in == scene.round else 0
    return Cost(sta, focus, earlier, over_vigor=max(min(earlier + sta - vigor, sta), 0))


def pay(scene: WitcherScene, caster: Fighter, title: str, power: int, element: str = "mixed") -> None:
    caster = scene.now(caster)
    cost = cost_of(scene, caster, power)
    vitals.spend_stamina(scene, caster, cost.sta, f"{title} with focus {cost.focus}" if cost.focus else title)
    _count_against_vigor(scene, caster, element, cost)


def pay_upkeep(scene: WitcherScene, caster: Fighter, kept: Casting) -> bool:
    """A focus does not lower it, and a spell's counts against Vigor."""
    is_spell = kept.kind == Spell.KIND
    if is_spell and kept.upkeep and "no-magic" in Profile(scene, caster).flags:
        return False
    if kept.upkeep > caster.sta and not caster.tireless:
        return False
    vitals.spend_stamina(scene, caster, kept.upkeep, f"keeping up {kept.name}")
    if is_spell and kept.upkeep:
        element = scene.content.row(Spell, kept.id).element
        _count_against_vigor(scene, caster, element, _cost_in_vigor(scene, caster, kept.upkeep))
    return True


def _count_against_vigor(scene: WitcherScene, caster: Fighter, element: str, cost: Cost) -> None:
    this_round = cost.spent_earlier + cost.sta
    if scene.head.running:
        scene.update(caster, cast_in=scene.round, cast_sta=this_round)
    if cost.over_vigor:
        vigor = Profile(scene, caster).vigor().value
        why = f"{this_round} STA this round, Vigor {vigor}: {cost.over_vigor} × {_HP_PER_EXCESS_STA}"
        vitals.lose_hp(scene, caster, cost.hp, why, cause="overexertion")
        if scene.setting("overexertion") == "elemental":
            fumbles.elemental_effect(scene, caster, element)
