"""A spell put into words from its data, so that its lookup cannot claim more than the tracker applies."""

from tracker.games.witcher.rows.basics import Skill
from tracker.games.witcher.rows.consequences import Consequence, EffectRule
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.spells import Spell
from tracker.model.formulas import names_in
from tracker.rules.content import Content
from tracker.rules.shapes import Lasting
from tracker.text import listed, spaced

_UNDOING = {"one-beaten": "ending the spell that it beats", "each-resisted": "the new rolls to resist"}


def cost_text(spell: Spell) -> str:
    """What the caster pays, at first and to keep it up."""
    prices = [str(way.sta) for way in spell.ways if way.sta]
    if spell.innate:
        return "no STA"
    if spell.undoes == "one-beaten":
        return "half the other spell's STA"
    chosen = "1 to 7" if spell.sign else "any"
    text = f"{spell.sta or listed(prices) or chosen} STA"
    upkeep = spell.lasting.upkeep if spell.lasting else ""
    if not upkeep:
        return text
    by_cost = {"{cost}": "as much", "{cost/2}": "half as much"}
    return f"{text}, then {by_cost.get(upkeep, upkeep)} a round"


def changes(content: Content, spell: Spell) -> list[str]:
    """All that the spell does to the fight's numbers by itself, in any of its ways. A note has none."""
    found = []
    for each in [spell.in_way(way.id) for way in spell.ways] or [spell]:
        found += ["its damage"] if each.damage else []
        found += ["its healing"] if each.heals_as_typed else []
        found += [_UNDOING[each.undoes]] if each.undoes else []
        found += [change for result in each.results for change in _changes_of(content, result)]
    return list(dict.fromkeys(found))


def _changes_of(content: Content, result: Consequence) -> list[str]:
    effect = content.row(EffectRule, result.effect) if result.effect else None
    parts = (
        f"the effect {effect.title}" if effect and _does_something(effect) else "",
        f"ending {spaced(result.clear)}" if result.clear else "",
        "its damage" if result.damage else "",
        "its healing" if result.heal else "",
        "the knockout" if result.knockout else "",
        "the push" if result.push else "",
        "the Stun save" if result.stun_save is not None else "",
        f"the weapon being {result.weapon}" if result.weapon else "",
        f"the {spaced(result.summons)} that it brings" if result.summons else "",
        "the change of sides" if result.changes_side else "",
    )
    return list(filter(None, parts))


def _does_something(effect: EffectRule) -> bool:
    numbers = (effect.modifiers, effect.tick, effect.weapon_dice, effect.temporary_hp)
    return any((*numbers, effect.flags, effect.immune, effect.all_triggers))


def _time_text(lasting: Lasting) -> str:
    times = {"rounds": lasting.rounds, "minutes": lasting.minutes, "hours": lasting.hours, "days": lasting.days}
    if any(names_in(each) for each in times.values()):
        return "as long as its strength allows"
    text = " and ".join(f"{each} {unit[:-1] if each == '1' else unit}" for unit, each in times.items() if each)
    return text or ("while it is kept up" if lasting.upkeep else "until it is dropped")


def _roll_text(content: Content, spell: Spell) -> str:
    """It is empty for the usual roll, of Spell Casting with no DC of its own."""
    skill = content.row(Skill, spell.skill).title
    if spell.casting_dc:
        return f"{skill}, over DC {spell.casting_dc}"
    return skill if spell.ritual or spell.hex else ""


def spell_lines(content: Content, spell: Spell) -> tuple[tuple[str, str], ...]:
    defenses = " or ".join(content.row(Defense, id).title for id in spell.defenses)
    paperwork = ["its cost", "its roll", *(["its time"] if spell.lasting else [])]
    done = changes(content, spell)
    lines = (
        ("does", spell.text),
        ("costs", cost_text(spell)),
        ("element", "" if spell.innate else spell.element),
        ("range", spell.range),
        ("roll", _roll_text(content, spell)),
        ("defense", defenses or "none"),
        ("lasts", _time_text(spell.lasting) if spell.lasting else ""),
        ("ways", ", ".join(spaced(way.id) for way in spell.ways)),
        ("applied", listed(done, "and") if done else f"only {listed(paperwork, 'and')}"),
        ("left to you", spell.left),
        ("unsure", spell.unsure),
        ("its rule", spell.rule),
    )
    return tuple(line for line in lines if line[1])
