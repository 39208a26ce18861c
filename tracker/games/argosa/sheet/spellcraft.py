"""A caster's numbers: its check, its limits, and what stands in its way. Nothing here changes the fight."""

from collections.abc import Iterator

from tracker.games.argosa.rows.basics import Attribute
from tracker.games.argosa.rows.magic import Spell
from tracker.games.argosa.sheet import checks, class_uses, limits
from tracker.games.argosa.sheet.checks import Check
from tracker.games.argosa.sheet.fighter import Fighter
from tracker.games.argosa.sheet.profile import Profile

# A monster with "Spells (3)" has this ability at rank 3.
MONSTER_SPELLS = "spells"
MOST_MONSTER_LEVEL = 10
ITEM_DIE = "1d20"
_ARMORS_BY_WEIGHT = ("", "light", "medium", "heavy")
_RANGES_WITHOUT_SIGHT = ("self", "touch")


def is_caster(profile: Profile) -> bool:
    return bool(profile.who.spells or profile.calling.casts or MONSTER_SPELLS in profile.who.ranks)


def is_blessing(profile: Profile, spell: Spell) -> bool:
    """Any spell that a Cultist casts is a spell-like blessing."""
    return spell.school == "blessing" or profile.calling.casts == "blessings"


def caster_level(who: Fighter) -> int:
    return min(max(who.hit_dice[0], 1), MOST_MONSTER_LEVEL) if who.hd else who.level


def dark_magic_die(who: Fighter) -> str:
    level = caster_level(who)
    if level <= 3:
        return "1d8"
    return "1d10" if level <= 6 else "1d12"


def casting_check(profile: Profile, blesses: bool, how: checks.Circumstances = checks.PLAIN) -> Check:
    """The lore adds its 1 only if it is on the sheet, but the check may always take a Reroll."""
    who = profile.who
    lore, kind = ("divine-lore", "blessing") if blesses else ("arcane-lore", "casting")
    check = checks.attribute_check(profile, _attribute(blesses), (lore, kind), how)
    if who.spell_int and not blesses:
        check = check._replace(score=who.spell_int)
    title = "Will (Divine Lore) check" if blesses else "Int (Arcane Lore) check"
    return check._replace(title=title, rerollable=True)


def _attribute(blesses: bool) -> Attribute:
    return "will" if blesses else "int"


def daily_limit(profile: Profile, spell: Spell) -> int | None:
    """How often it may be cast in a day. Monsters have no such limit, and neither has a true blessing."""
    if profile.who.hd or spell.school == "blessing":
        return None
    return max(profile.modifier(_attribute(is_blessing(profile, spell))), 0)


def cast_today(who: Fighter, spell: Spell) -> int:
    return limits.times_used(who, "day", spell.id)


def casts_left(who: Fighter) -> int | None:
    """It is None for one who has neither a class's uses nor a monster's spells to count."""
    if MONSTER_SPELLS in who.ranks:
        return who.stock.get(MONSTER_SPELLS, who.ranks[MONSTER_SPELLS])
    return class_uses.left(who) if who.calling else None


def objection_to_favour(profile: Profile) -> str:
    """It is empty unless the Cultist owes atonement."""
    cause = profile.cause_of("atoning")
    return f"{profile.who.name} should gain no Favour before atoning ({cause})" if cause else ""


def objections(profile: Profile, spell: Spell) -> Iterator[str]:
    """Each reason why the caster should not cast this now. The GM is warned of them, and has the last word."""
    who, blesses = profile.who, is_blessing(profile, spell)
    if spell.takes != "nothing":
        yield from _hindrances(profile, spell, blesses)
    elif cause := profile.cause_of("atoning"):
        yield f"{who.name} owes atonement ({cause})"
    if who.spells and spell.id not in who.spells:
        yield f"{who.name}'s sheet lacks {spell.title}"
    elif not is_caster(profile):
        yield f"{who.name}'s sheet has no magic"
    limit, so_far = daily_limit(profile, spell), cast_today(who, spell)
    if limit is not None and so_far >= limit:
        why = f"{limit}, the {_attribute(blesses).title()} modifier"
        yield f"{who.name} is over the daily limit for {spell.title} ({why})"


def _hindrances(profile: Profile, spell: Spell, blesses: bool) -> Iterator[str]:
    who = profile.who
    if cause := profile.cause_of("mute"):
        yield f"{who.name} lacks clear speech ({cause})"
    if cause := profile.cause_of("no-blessings" if blesses else "no-spells"):
        yield f"{who.name} should not be able to {'bless' if blesses else 'cast'} ({cause})"
    if not blesses and not profile.hands:
        yield f"{who.name} has no free hand"
    if spell.range.lower() not in _RANGES_WITHOUT_SIGHT and (cause := profile.cause_of("sightless")):
        yield f"{who.name} cannot see the target ({cause})"
    if _ARMORS_BY_WEIGHT.index(who.armor) > _ARMORS_BY_WEIGHT.index(profile.calling.armor):
        yield f"{who.name} casts in {who.armor} armor, which its class does not wear"
