"""What a fighter has from its race, its class and its level, and which of its fighting styles counts."""

from attrs import evolve

from tracker.games.argosa.rows.basics import Ability, Calling, Feature, Influence, Race
from tracker.games.argosa.sheet import class_uses, gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.rules.hooks import Source


def reached(levels: dict[str, int], who: Fighter) -> list[str]:
    return [id for id, level in levels.items() if who.level >= level]


def passive_rows(scene: ArgosaScene, who: Fighter) -> list[Influence]:
    """Its race, and the features of its class that its level has reached."""
    row = scene.content.row
    rows: list[Influence] = [row(Race, who.race)] if who.race else []
    if who.calling:
        rows += [row(Feature, id) for id in reached(row(Calling, who.calling).features, who)]
    if who.ranger:
        rows += [row(Feature, id) for id in reached(row(Calling, "ranger").beast_features, who)]
    return rows


def ability_sources(scene: ArgosaScene, who: Fighter) -> list[Source[Influence]]:
    """The abilities that its sheet lists, its styles, and those that every member of its class has."""
    row = scene.content.row
    granted = reached(row(Calling, who.calling).options, who) if who.calling else []
    ranks = dict.fromkeys(filter(None, (*granted, who.style, who.swapped_style)), 1) | who.ranks
    sources: list[Source[Influence]] = [class_uses.USES] if who.calling else []
    return sources + [Source(_as_it_counts(scene, who, row(Ability, id)), rank) for id, rank in ranks.items()]


def present_style(who: Fighter) -> str:
    return who.swapped_style or who.style


def _as_it_counts(scene: ArgosaScene, who: Fighter, ability: Ability) -> Ability:
    """A style gives nothing while it is not in use, and going back to the default one costs nothing."""
    if not ability.style:
        return ability
    if ability.id == who.style:
        ability = evolve(ability, uses="", pool="")
    lacks_hand = "needs-free-hand" in ability.flags and not _has_free_hand(scene, who)
    if ability.id == present_style(who) and not lacks_hand:
        return ability
    return Ability(
        id=ability.id,
        name=ability.name,
        text=ability.text,
        style=True,
        uses=ability.uses,
        pool=ability.pool,
        returns=ability.returns,
    )


def _has_free_hand(scene: ArgosaScene, who: Fighter) -> bool:
    return not gear.holds_shield(who) and gear.hands_needed(gear.in_hand(scene, who)) < 2
