"""Using an ability, and listing abilities on a sheet."""

import re
from typing import Any

from attrs import evolve

from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.plain import from_plain
from tracker.model.types import Count
from tracker.rules.arguments import Who, WhoAndTarget
from tracker.rules.common.mechanisms import castings, uses
from tracker.rules.content import Content
from tracker.rules.fields import list_entries
from tracker.rules.hooks import Origin, Source
from tracker.rules.ruleset import Field, Option, Scene
from tracker.rules.shapes import AbilityRow
from tracker.text import listed, sentence_case, slug, spaced

_NAME_AND_RANK = re.compile(r"(?P<name>.*?\S)\s+(?P<rank>\d+)")


class UseArguments(WhoAndTarget):
    ability: str = ""
    mod: int = 0


def options(scene: Scene[Any], args: Who) -> list[Option]:
    """Every ability, with the user's own first."""
    who = scene.one(args.who)
    own = {each.row.id for each in uses.abilities_of(scene, who)} if who else set()
    rows = sorted(scene.content.all(scene.viewer.ability_row).values(), key=lambda row: row.id not in own)
    return [Option(row.id, row.title, row.text) for row in rows]


def use(scene: Scene[Any], args: UseArguments) -> None:
    (who,) = scene.many(args.who)
    ability = _ability_named(scene, who, args.ability)
    row, named = ability.row, scene.many(args.target)
    if row.needs_target and not named:
        raise Refusal(f"{sentence_case(row.title)} needs a target.")
    is_area = bool(row.lasting and row.lasting.area)
    targets = list({each.id: each for each in named}.values()) or ([] if is_area else [who])

    others = listed((each.name for each in targets if each.id != who.id), "and")
    text = f"{who.name} uses {row.title} on {others}" if others else f"{who.name} uses {row.title}"
    scene.say("action", text, row.text, actor=who, others=targets, told=True)
    uses.spend(scene, who, ability)
    attempt = scene.rules.mechanisms.attempt(scene, scene.now(who), ability, targets, args)
    if attempt is None:
        return

    origin = Origin(
        who, row.title, {"rank": ability.amount, "total": attempt.total}, is_great=attempt.is_great, rolled={}
    )
    if not targets:
        scene.count_for_odds("hold", who)
    if row.lasting:
        origin = origin._replace(casting=castings.begin(scene, who, row, row.lasting, origin).key)
    for target in scene.one_by_one(targets):
        margin = attempt.margins.get(target.id)
        if margin is not None and (row.lasting is None or "entry" in row.lasting.strikes):
            with_margin = origin._replace(numbers={**origin.numbers, "margin": margin})
            if scene.rules.mechanisms.apply(scene, target, row.results, with_margin):
                scene.count_for_odds("hold", target)
        elif margin is not None:
            scene.count_for_odds("hold", target)
        if row.lasting and (margin is not None or is_area):
            castings.take_under(scene, origin.casting, target)
    if row.lasting:
        castings.end_if_all_resisted(scene, origin.casting)


def _ability_named(scene: Scene[Any], who: Combatant, id: str) -> Source[AbilityRow]:
    row = scene.content.row(scene.viewer.ability_row, id)
    held = next((each for each in uses.abilities_of(scene, who) if each.row.id == row.id), None)
    if held is None:
        scene.warn(f"{who.name}'s sheet lacks {row.title}, so it counts as rank 1", who)
    return held or Source(row, 1)


def with_rank(who: Combatant, id: str, rank: int) -> Combatant:
    return evolve(who, ranks={name: each for name, each in (who.ranks | {id: rank}).items() if each})


def ranks_as_list(who: Combatant) -> list[str]:
    return [spaced(id) if rank == 1 else f"{spaced(id)} {rank}" for id, rank in who.ranks.items()]


def list_field(id: str, section: str, kind: type[AbilityRow], hint: str) -> Field:
    """The field that lists a sheet's abilities, each with its rank if that is not 1."""

    def write(scene: Scene[Any], who: Combatant, value: Any) -> Combatant:
        who = evolve(who, ranks={})
        for entry in list_entries(value):
            id, rank = _id_and_rank(scene.content, kind, from_plain(str, entry))
            who = with_rank(who, id, from_plain(Count, rank))
        return who

    return Field(id, section, ranks_as_list, write, hint, catalog=kind)


def _id_and_rank(content: Content, kind: type[AbilityRow], text: str) -> tuple[str, str]:
    """A number at the end may be part of the name. Ids are tried first, since only a search by name reads every row."""
    found = _NAME_AND_RANK.fullmatch(text)
    if slug(text) in content.all(kind):
        return slug(text), "1"
    if found and slug(found["name"]) in content.all(kind):
        return slug(found["name"]), found["rank"]
    if found and not content.find(kind, text):
        return content.row(kind, found["name"]).id, found["rank"]
    return content.row(kind, text).id, "1"


def rank_field(id: str) -> Field:
    """A field with which one ability's rank can be set by its own name."""

    def write(scene: Scene[Any], who: Combatant, value: Any) -> Combatant:
        return with_rank(who, id, from_plain(Count, value))

    hint = "its rank in that ability"
    return Field(id, "", lambda who: who.ranks.get(id, 0), write, hint, listed_as="ABILITY")
