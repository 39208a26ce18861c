"""A spreadsheet's profession, with the defining skill and the talents that the tracker lacks."""

from tracker.errors import Refusal
from tracker.games.witcher.rows.basics import Skill
from tracker.games.witcher.rows.consequences import Ability
from tracker.games.witcher.spreadsheet.cells import account_for
from tracker.rules.content import Content
from tracker.rules.imported import ImportedRow
from tracker.text import quoted, slug, split_list


def read_profession(row: ImportedRow, content: Content) -> ImportedRow:
    cells = row.data
    stat = cells.pop("stat", "")
    parts = []
    if "skill" in cells:
        skill = content.find(Skill, cells["skill"])
        if skill is None and not stat:
            raise Refusal(f"{quoted(cells['skill'])} is a new skill, so give its stat in a Stat column.")
        if skill is None:
            parts.append(ImportedRow(Skill.KIND, slug(cells["skill"]), {"name": cells["skill"], "stat": stat}))
        cells["skill"] = skill.id if skill else parts[0].id
    talents = {name: content.find(Ability, name) for name in split_list(cells.get("talents", ""), ",;\n")}
    new = [name for name, known in talents.items() if known is None]
    parts += [ImportedRow(Ability.KIND, slug(name), {"name": name}) for name in new]
    cells["talents"] = [known.id if known else slug(name) for name, known in talents.items()]
    left = [f"what {name} does" for name in new]
    return row._replace(remarks=account_for("professions", cells["name"], left), parts=tuple(parts))
