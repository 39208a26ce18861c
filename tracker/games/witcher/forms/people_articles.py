"""The lookup's articles on races, schools, professions and abilities. What is applied is read from each row's data."""

from collections.abc import Iterator

from tracker.games.witcher.rows.basics import Skill
from tracker.games.witcher.rows.consequences import Ability, EffectRule, Influence
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.light import Light
from tracker.games.witcher.rows.moves import Strike
from tracker.games.witcher.rows.people import Background, Profession, Race, School
from tracker.games.witcher.rows.wording.common import modifiers_text
from tracker.rules.content import Content
from tracker.rules.lookup import Article
from tracker.text import listed, spaced

_ON_A_WOUND = {"cancels": "the wound goes", "shortens": "the doctor's turns", "quickens": "the wound's days"}


def people_articles(content: Content) -> Iterator[Article]:
    for race in content.all(Race).values():
        yield _background_article(content, race, "race")
    for school in content.all(School).values():
        yield _background_article(content, school, "witcher school")
    for profession in content.all(Profession).values():
        yield _profession_article(content, profession)
    for ability in content.all(Ability).values():
        yield _ability_article(content, ability)


def _article(title: str, kind: str, *lines: tuple[str, str]) -> Article:
    return Article(title, kind, tuple(line for line in lines if line[1]))


def _always(content: Content, row: Influence) -> list[str]:
    immunity = [f"immune to {listed(map(spaced, row.immune), 'and')}"] if row.immune else []
    triggers = [f"what follows when it {spaced(each.at)}" for each in row.triggers]
    parts = [*modifiers_text(content, row.modifiers), *map(spaced, row.flags), *immunity, *triggers]
    return [part.replace("its strength", "its rank") for part in parts]


def _background_article(content: Content, row: Background, kind: str) -> Article:
    applied = [*_always(content, row), *(content.row(Ability, id).title for id in row.grants)]
    lines = (("applied", "; ".join(applied)), ("left to you", row.left), ("unsure", row.unsure))
    return _article(row.title, kind, ("does", row.text), *lines)


def _profession_article(content: Content, row: Profession) -> Article:
    skill = content.row(Skill, row.skill)
    return _article(
        # The bare name is also that of a race, a monster or a rule, and is more often meant for those.
        f"{row.title}'s talents",
        "profession",
        ("", row.text),
        ("defining skill", f"{skill.title} ({skill.stat.upper()})"),
        ("starting Vigor", str(row.vigor)),
        ("talents", ", ".join(content.row(Ability, id).title for id in row.talents)),
        ("unsure", row.unsure),
    )


def _ability_article(content: Content, row: Ability) -> Article:
    changes, paid = changes_made(content, row), _costs_and_roll(row)
    left = row.left or " ".join(f"{each.note}." for each in row.results if each.note and not each.effect)
    return _article(
        row.title,
        "ability",
        ("does", row.text),
        ("applied", "; ".join([*paid, *changes]) or "nothing; it is a note"),
        ("left to you", left or ("" if changes else "what comes of it")),
        ("unsure", row.unsure),
    )


def _costs_and_roll(row: Ability) -> list[str]:
    parts = [
        ("the whole turn" if row.takes == "turn" else "an action") if row.is_action else "",
        f"{row.sta} STA" if row.sta else "",
        "its uses" if row.uses else "",
        f"its roll with {row.stat.upper()}" if row.stat else "",
    ]
    return list(filter(None, parts))


def changes_made(content: Content, row: Ability) -> list[str]:
    """All that the ability changes in a fight by itself. One that changes nothing is only a note."""
    parts = _always(content, row)
    parts += [f"the strike {each.id}" for each in content.all(Strike).values() if each.talent == row.id]
    parts += [f"the defense {each.id}" for each in content.all(Defense).values() if each.talent == row.id]
    parts += [f"it stands in for {content.row(Skill, each).title}" for each in _served(content, row)]
    if row.implies:
        parts.append(f"{content.row(EffectRule, row.implies).title}, {_condition_text(content, row)}")
    if any(each.while_led_by == row.id for each in content.all(Ability).values()):
        parts.append("its followers' bonus")
    if row.defies_death:
        parts.append("fighting on while dying")
    if row.on_wound:
        parts.append(_ON_A_WOUND[row.on_wound])
    for result in row.results:
        parts += [f"the effect {content.row(EffectRule, result.effect).title}"] if result.effect else []
        parts += [f"summons {spaced(result.summons)}"] if result.summons else []
        parts += ["its damage"] if result.damage else []
        parts += ["its healing"] if result.heal else []
    return parts


def _served(content: Content, row: Ability) -> list[str]:
    skill = content.all(Skill).get(row.id)
    return [skill.serves_as] if skill and skill.serves_as else []


def _condition_text(content: Content, row: Ability) -> str:
    conditions = [
        f"while it has {content.row(EffectRule, row.while_effect).title}" if row.while_effect else "",
        f"in {listed(content.row(Light, id).title for id in row.while_light)}" if row.while_light else "",
        f"while an ally of its class has {content.row(Ability, row.while_led_by).title}" if row.while_led_by else "",
    ]
    return " and ".join(filter(None, conditions)) or "always"
