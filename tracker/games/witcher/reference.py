"""The Witcher's tables, as a GM looks them up."""

from collections.abc import Iterable, Iterator

from tracker.model.command import Command
from tracker.rules.content import Content, Row
from tracker.rules.lookup import Article, Lookup, Reference, Table

NOTICE = (
    "The Witcher TRPG is a game of R. Talsorian Games. This tracker is unofficial, holds names and numbers only, "
    "and needs the rulebook."
)
_FUMBLE_KEYS = {"magic": "g"}


def critical_tables(content: Content) -> list[Table]:
    from tracker.games.witcher.rows.injuries import Level, WoundRule
    from tracker.games.witcher.rows.wording import stage_text

    tables = []
    for level in content.all(Level).values():
        rules = [rule for rule in content.all(WoundRule).values() if rule.level == level.id]
        by_roll = {roll: rule for rule in rules for roll in rule.rolls}
        rows = []
        for rule in rules:
            stages = tuple((stage, stage_text(content, rule, stage)) for stage in ("fresh", "stabilized", "treated"))
            organ = f"; without anatomy, {level.without_anatomy} more damage instead" if rule.organ else ""
            lines = (*stages, ("where", " · ".join(filter(None, (rule.part + organ, rule.text)))))
            rolls = tuple(roll for roll in rule.rolls if by_roll[roll] is rule)
            if rolls:
                apply = Command("wound", {"wound": rule.id})
                rows.append(Article(rule.title, f"{level.title} critical", lines, rolls, apply))
        doctor, spell = f"{level.turns} × DC {level.dc}", f"{level.spell_uses} × DC {level.spell_dc}"
        care = f"First Aid DC {level.dc}, doctor {doctor}, spell {spell}"
        note = f"beats by {level.margin}+, +{level.bonus} damage · {care}"
        if rows:
            tables.append(
                Table(level.id, level.key or level.id[0], "2d6", tuple(sorted(rows, key=lambda row: row.rolls)), note)
            )
    return tables


def fumble_tables(content: Content) -> list[Table]:
    from tracker.games.witcher.rows.consequences import Fumble

    rules = content.all(Fumble).values()
    tables = []
    for id in dict.fromkeys(rule.table for rule in rules):
        by_roll = {roll: rule for rule in rules if rule.table == id for roll in rule.rolls}
        rows = []
        for rule in {each.id: each for _, each in sorted(by_roll.items())}.values():
            rolls = tuple(roll for roll in rule.rolls if by_roll[roll] is rule)
            apply = Command("fumble", {"table": id, "row": rolls[0]})
            rows.append(Article(rule.title, f"{id} fumble", (("", rule.text),), rolls, apply))
        tables.append(Table(id, _FUMBLE_KEYS.get(id, id[0]), "1d10", tuple(rows), "the die after a natural 1", True))
    return tables


def articles(content: Content) -> Iterator[Article]:
    from tracker.games.witcher.rows import arguments, basics, consequences, gear, injuries, moves, wording

    for effect in content.all(consequences.EffectRule).values():
        rule = (("does", effect.text), ("ends", wording.ending_text(content, effect)))
        yield Article(effect.title, "effect", rule, apply=Command("effect", {"effect": effect.id}))
    for sheet in content.sheets.values():
        listed = [(key, value) for key, value in sheet.items() if key != "name"]
        numbers = " · ".join(f"{key} {value}" for key, value in listed if isinstance(value, int))
        rest = [(key, _plain(value)) for key, value in listed if not isinstance(value, int)]
        yield Article(sheet["name"], "sheet", (("numbers", numbers), *rest))
    for weapon in content.all(gear.Weapon).values():
        yield Article(weapon.title, "weapon", (("", wording.weapon_text(content, weapon)),))
    for piece in content.all(gear.Armor).values():
        resists = f", resists {', '.join(piece.resists)}" if piece.resists else ""
        text = f"SP {piece.sp}, {'/'.join(piece.covers)}, EV {piece.encumbrance}{resists}. {piece.text}"
        yield Article(piece.title, "armor", (("", text.strip()),))
    for spell in content.all(moves.Spell).values():
        cost = f"{spell.cost}, range {spell.range}, defense: {' or '.join(spell.defenses) or 'none'}"
        yield Article(spell.title, "sign" if spell.sign else "spell", (("cast", cost), ("does", spell.text)))
    for item in content.all(gear.Item).values():
        yield Article(item.title, item.use, (("", item.text),))
    for mishap in content.all(consequences.Mishap).values():
        yield Article(mishap.title, f"{mishap.table} mishap", (("", mishap.text),), mishap.rolls)
    for place in content.all(basics.Location).values():
        faces = [
            (plan, ", ".join(map(str, rolls)))
            for plan, rolls in (("humanoid", place.humanoid), ("monster", place.monster))
        ]
        lines = (
            ("", f"aim {place.aim}, damage {place.damage}"),
            *((f"{plan} d10", text) for plan, text in faces if text),
        )
        yield Article(place.title, "location", lines)
    plain: dict[str, type[Row]] = {
        "strike": moves.Strike,
        "defense": moves.Defense,
        "action": moves.Action,
        "situation": moves.Situation,
        "verbal combat": arguments.Argument,
        "prosthetic": injuries.ProstheticRule,
        "monster class": basics.CreatureClass,
        "weight": basics.Weight,
    }
    for kind, rows in plain.items():
        yield from (Article(row.title, kind, (("", row.text),)) for row in content.all(rows).values())


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(
            f"{_plain(each)}" if key in ("name", "damage") else f"{key}={_plain(each)}" for key, each in value.items()
        )
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ", ".join(map(_plain, value))
    return " ".join(str(value).split())


REFERENCE = Reference(
    "The Witcher",
    NOTICE,
    (Lookup("crit", "c", "criticals", critical_tables), Lookup("fumble", "f", "fumbles", fumble_tables)),
    articles,
)
