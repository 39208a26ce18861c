"""A caster's magic on its card, its focus panel and its sheet."""

from collections.abc import Iterator

from tracker.games.argosa.rows.magic import Spell
from tracker.games.argosa.rows.phrases import join_present
from tracker.games.argosa.sheet import spellcraft
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.views import IMPORTANT, Fact, Section, Tag


def tags(profile: Profile) -> Iterator[Tag]:
    who = profile.who
    is_private = who.true_side != "party"
    if who.ddm > 1 or spellcraft.is_caster(profile):
        yield Tag(f"DDM {who.ddm}", "muted", is_private)
    if who.favour:
        yield Tag("Favour", "good", is_private)


def facts(profile: Profile) -> Iterator[Fact]:
    if not spellcraft.is_caster(profile):
        return
    check = spellcraft.casting_check(profile, profile.calling.casts == "blessings")
    yield Fact("casting", _casting_text(profile), IMPORTANT, f"casting {check.target} or under{check.edge.suffix}")
    if spells := _spells(profile):
        label = "blessings" if profile.calling.casts == "blessings" else "spells"
        yield Fact(label, ", ".join(_name_and_count(profile, spell) for spell in spells), IMPORTANT)


def section(profile: Profile) -> Section:
    if not spellcraft.is_caster(profile):
        return Section("Magic", ())
    lines = [("Casting", _casting_text(profile))]
    for spell in _spells(profile):
        lines.append((_name_and_count(profile, spell), join_present(spell.range, spell.text, by=" · ")))
    return Section("Magic", tuple(lines))


def _spells(profile: Profile) -> list[Spell]:
    return [profile.scene.content.row(Spell, id) for id in profile.who.spells]


def _casting_text(profile: Profile) -> str:
    who, blesses = profile.who, profile.calling.casts == "blessings"
    favour = "has Favour" if who.favour else "no Favour"
    tally = f"DDM {who.ddm} on {spellcraft.dark_magic_die(who)}"
    return join_present(spellcraft.casting_check(profile, blesses).hint, tally, favour if blesses else "", by=" · ")


def _name_and_count(profile: Profile, spell: Spell) -> str:
    so_far, limit = spellcraft.cast_today(profile.who, spell), spellcraft.daily_limit(profile, spell)
    return f"{spell.title} ({so_far} of {limit} today)" if so_far and limit is not None else spell.title
