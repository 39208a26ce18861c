"""An actor's race and professions, with the ranks of their skills."""

from attrs import Factory, define

from tracker.games.witcher.foundry.node import Node, items_of
from tracker.games.witcher.foundry.people import Talent, read_profession, read_race
from tracker.games.witcher.foundry.reading import Reading, filled
from tracker.games.witcher.foundry.words import name_key
from tracker.games.witcher.rows.consequences import Ability
from tracker.games.witcher.rows.people import Profession, Race
from tracker.model.modifiers import adjustment
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import slug


@define
class Background:
    """What the rows that a sheet names will add to its numbers by themselves."""

    # Foundry gives the actor a Vigor of its own, and not only its profession's.
    is_vigor_stored: bool
    race_name: str = ""
    race_modifiers: dict[str, str] = Factory(dict)
    # For the folded name of each talent, these are the sizes of its row's modifiers at the actor's rank.
    talent_modifiers: dict[str, dict[str, int]] = Factory(dict)


def add_background(sheet: Data, actor: Node, reading: Reading) -> Background:
    background = Background(is_vigor_stored="vigor" in sheet)
    races = [item for item in items_of(actor, "race") if slug(item.name)]
    if races:
        _add_race(sheet, races[0], background, reading)
    for item in races[1:]:
        reading.keep_in_notes("races", f"A sheet has one race, so {item.name} is only noted")
    for item in items_of(actor, "profession"):
        _add_profession(sheet, item, background, reading)
    return background


def _add_race(sheet: Data, item: Node, background: Background, reading: Reading) -> None:
    """Whichever row of that name is kept, it must add the same, since the sheet's scores are set by it."""
    row = read_race(item, reading.content)
    known = reading.content.all(Race).get(row.id)
    if known:
        row = row._replace(data=filled(row.data | {"modifiers": dict(known.modifiers)}))
    reading.rows.append(row)
    sheet["race"] = row.id
    background.race_name = item.name
    background.race_modifiers = row.data.get("modifiers", {})


def _add_profession(sheet: Data, item: Node, background: Background, reading: Reading) -> None:
    """The first profession is the sheet's. The ranks of any other count too."""
    profession = read_profession(item, reading.content)
    reading.rows += profession.rows
    if profession.id and "profession" not in sheet:
        sheet["profession"] = profession.id
        known = reading.content.all(Profession).get(profession.id)
        if known and known.vigor:
            sheet.setdefault("vigor", known.vigor)
    elif not profession.id:
        reading.keep_in_notes("professions", f"Its profession, {item.name}, has no defining skill")
    for talent in profession.talents:
        if not talent.rank:
            continue
        if talent.is_defining:
            sheet[talent.id] = talent.rank
        else:
            sheet["talents"].append(f"{talent.id} {talent.rank}")
        background.talent_modifiers[name_key(talent.name)] = _modifiers_of(talent, reading.content)
        reading.applied("ranks", f"{talent.name} {talent.rank}")


def _modifiers_of(talent: Talent, content: Content) -> dict[str, int]:
    row = content.all(Ability).get(talent.id)
    if row is None:
        return {}
    sizes = {target: adjustment(written).size(talent.rank) for target, written in row.modifiers.items()}
    for target, written in row.rank_bonus.items() if talent.rank == row.bonus_rank else ():
        sizes[target] = sizes.get(target, 0) + adjustment(written).add
    return sizes
