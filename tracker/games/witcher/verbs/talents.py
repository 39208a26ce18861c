"""Using a talent or a monster's power. The Witcher adds a DC, a wound, LUCK and the extra action to the shared verb."""

from tracker.games.witcher.actions import abilities
from tracker.games.witcher.actions.abilities import TalentArguments
from tracker.games.witcher.harm import wounds
from tracker.games.witcher.rows.consequences import Ability, EffectRule
from tracker.games.witcher.sheet import talents
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.verbs.params import DC, LUCK, as_second_action, extra_action, first
from tracker.rules.common.verbs import SHARED_VERBS
from tracker.rules.params import options_of
from tracker.rules.ruleset import Option, Param

_SHARED = next(verb for verb in SHARED_VERBS if verb.name == "use")


def _chosen(scene: WitcherScene, args: TalentArguments) -> Ability | None:
    return scene.content.all(Ability).get(args.ability)


def _usable(scene: WitcherScene, args: TalentArguments) -> list[Ability]:
    """The user's own abilities that are played by this verb. Those that bring something about come first."""
    who = first(scene, args.who)
    own = [scene.content.row(Ability, id) for id in talents.ranks_of(scene, who)] if who else []
    usable = [each for each in own if not each.is_passive and not abilities.played_otherwise(scene, each)]
    return sorted(usable, key=lambda each: not (each.stat and (each.results or each.on_wound)))


def _abilities(scene: WitcherScene, args: TalentArguments) -> list[Option]:
    usable = _usable(scene, args)
    return options_of([*usable, *(each for each in scene.content.all(Ability).values() if each not in usable)])


def _first_usable(scene: WitcherScene, args: TalentArguments) -> str | None:
    return next((each.id for each in _usable(scene, args)), None)


def _helps(scene: WitcherScene, row: Ability) -> bool:
    given = [scene.content.row(EffectRule, each.effect) for each in row.results if each.effect and not each.on]
    return bool(row.on_wound) or (bool(given) and all(each.tone == "good" for each in given))


def _friend_in_need(scene: WitcherScene, args: TalentArguments) -> list[str] | None:
    """An ability that helps is offered for the worst hurt of the user's side, and not for an opponent."""
    who, row = first(scene, args.who), _chosen(scene, args)
    if who is None or row is None or not _helps(scene, row):
        return None

    def need(friend: Fighter) -> tuple[bool, bool, float, bool]:
        has_wound = any(each.stage != "healed" for each in friend.wounds)
        return not friend.effect(row.not_with), has_wound, -friend.hp / friend.max_hp, friend is not who

    friends = [each for each in scene.combatants if each.side == who.side and not each.gone and not each.vehicle]
    return [max(friends, key=need).id] if friends else None


def _needs_gms_dc(scene: WitcherScene, args: TalentArguments) -> bool:
    row = _chosen(scene, args)
    return bool(row and row.needs_gms_dc)


def _bears_on_a_wound(scene: WitcherScene, args: TalentArguments) -> bool:
    row = _chosen(scene, args)
    return bool(row and row.on_wound)


def _wounds(scene: WitcherScene, args: TalentArguments) -> list[Option]:
    patient = first(scene, args.target or args.who)
    return wounds.wound_options(scene, patient) if patient else []


def _as_extra(scene: WitcherScene, args: TalentArguments) -> bool | None:
    row = _chosen(scene, args)
    return as_second_action(scene, args.who) if row and row.is_action and row.takes != "turn" else None


def _adapted(param: Param) -> Param:
    if param.name == "ability":
        return param._replace(options=_abilities, suggest=_first_usable)
    return param._replace(suggest=_friend_in_need) if param.name == "target" else param


USE = _SHARED._replace(
    params=(
        *map(_adapted, _SHARED.params),
        # As an amount it takes the first digits typed, which would otherwise begin the roll.
        DC._replace(kind="amount", when=_needs_gms_dc),
        Param("wound", "option", "named", "the wound that it bears on", options=_wounds, when=_bears_on_a_wound),
        extra_action(_as_extra),
        LUCK,
    ),
    rule=abilities.use,
)

WITH_TALENTS = tuple(USE if verb is _SHARED else verb for verb in SHARED_VERBS)
