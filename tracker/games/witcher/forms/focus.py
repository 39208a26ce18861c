"""What the focus panel says of a Witcher combatant. Every number comes from the rule that uses it."""

from collections.abc import Iterator

from tracker.dice.asks import sum_of
from tracker.dice.expression import with_bonus
from tracker.errors import Refusal
from tracker.games.witcher.attack import guards
from tracker.games.witcher.forms.body_view import WOUND_TONES, body_view
from tracker.games.witcher.forms.people_facts import background_facts, turn_facts
from tracker.games.witcher.harm import weapons
from tracker.games.witcher.harm.damage import weak_to
from tracker.games.witcher.harm.weapons import base_bonuses
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.games.witcher.rows.wording.common import stage_text
from tracker.games.witcher.rows.wording.weapons import weapon_qualities
from tracker.games.witcher.sheet import ranges, save_targets, toxicity, wound_state
from tracker.games.witcher.sheet.ability_lines import ability_lines
from tracker.games.witcher.sheet.body import creature_class, locations, weak_spots
from tracker.games.witcher.sheet.effect_causes import how_it_ends
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.sheet.sources import regeneration
from tracker.model.combatant import Effect
from tracker.rules.views import BACKGROUND, ESSENTIAL, IMPORTANT, USEFUL, Fact, Focus
from tracker.text import spaced

# A fighter's first weapons matter most, so that a long list of them cannot crowd out the rest.
_ESSENTIAL_WEAPONS = 3


def focus(scene: WitcherScene, who: Fighter) -> Focus:
    """To add a line to the panel, yield a `Fact` from one of these, or add another."""
    profile = Profile(scene, who)
    facts = (
        *turn_facts(scene, who),
        *_attack_facts(profile),
        *_defense_facts(profile),
        *_weakness_facts(profile),
        *_armor_facts(profile),
        *_save_facts(profile),
        *background_facts(scene, who),
        *_power_facts(scene, who),
        *_wound_facts(scene, who),
        *_named_ability_facts(who),
    )
    return Focus(facts, None if who.vehicle else body_view(profile))


# Attacks


def attack_summary(profile: Profile, weapon: Weapon) -> str:
    """The base and the damage of a plain strike, as in `+16 4d6+4`."""
    if weapon.broken:
        return "broken"
    try:
        base = sum_of(base_bonuses(profile, weapon, off_hand=bool(weapon.shield)))
    except Refusal:
        return "cannot be used"
    if not weapon.damage:
        return f"{base:+}"
    damage = weapons.damage_roll(profile, weapon)
    return f"{base:+} {with_bonus(damage.dice, damage.bonus)}"


def _attack_facts(profile: Profile) -> Iterator[Fact]:
    scene, who = profile.scene, profile.who
    if who.vehicle:
        return
    held = [each for each in who.weapons if not each.shield] or [weapons.default_weapon(scene, who)]
    for index, weapon in enumerate(held):
        summary = attack_summary(profile, weapon)
        meters = ranges.range_of(profile, weapon) if weapon.missile else None
        reach = f"range {meters} m" if meters else ""
        text = " · ".join(filter(None, (summary, *weapon_qualities(weapon), reach, weapon.text, weapon.trouble)))
        priority = ESSENTIAL if index < _ESSENTIAL_WEAPONS else USEFUL
        attacks = f", {weapon.attacks} attacks" if weapon.attacks > 1 else ""
        yield Fact(weapon.title, text, priority, f"{weapon.title} {summary}{attacks}")


# Defenses


def _defense_facts(profile: Profile) -> Iterator[Fact]:
    scene, who = profile.scene, profile.who
    if who.gone:
        return
    dodge = guards.guard_by(profile, scene.content.row(Defense, "dodge"), guards.Threat())
    if dodge.roll is None:
        text = f"{dodge.title}: a hit must beat {dodge.dc}"
        yield Fact("defense", text, ESSENTIAL, text, "warn")
        return
    text = " · ".join(_defense_bases(profile))
    yield Fact("defense", text, ESSENTIAL, text)


def _defense_bases(profile: Profile) -> Iterator[str]:
    scene, who = profile.scene, profile.who
    has_item = any(not each.missile and not each.is_body for each in weapons.in_hand(who))
    for row in guards.against_blows(scene, [who]):
        # Anybody can take a blow on the arm or parry with bare hands, and few would.
        if row.takes_it_on_the_arm or not (row.skill or has_item):
            continue
        try:
            guard = guards.guard_by(profile, row, guards.Threat(missile="bow" if row.stops == "missiles" else ""))
        except Refusal:
            continue
        if guard.roll:
            yield f"{guard.title} {guard.roll.bonus:+}"


def _save_facts(profile: Profile) -> Iterator[Fact]:
    who = profile.who
    if who.vehicle or who.gone:
        return
    if profile.is_in_death_state:
        target = save_targets.death_save_target(profile, who.death_saves).total
        yield Fact("dying", f"Death save under {target}", ESSENTIAL, f"Death save under {target}", "bad")
    stun = "" if profile.is_immune("stun") else f"Stun save under {save_targets.stun_save_target(profile).total}"
    magic = f"Resist Magic {profile.base('resist-magic'):+}"
    yield Fact("saves", " · ".join(filter(None, (stun, magic))), USEFUL, stun)


def _weakness_facts(profile: Profile) -> Iterator[Fact]:
    scene, who = profile.scene, profile.who
    kind = creature_class(scene, who)
    weaknesses = [spaced(id) for id in who.susceptible if id != "silver"]
    weaknesses += [f"its {each.title}" for each in weak_spots(scene, who)]
    if not who.vehicle and (kind.counts_as or kind.id) != "humanoid":
        weaknesses.append(f"{spaced(kind.counts_as or kind.id)} oil")
    if weaknesses:
        yield Fact("weak to", ", ".join(weaknesses), ESSENTIAL, f"weak to {', '.join(weaknesses)}", "good")
    metal = weak_to(scene, who)
    if metal:
        yield Fact("halves", f"all weapons but {metal}", ESSENTIAL, f"halves all but {metal}", "warn")
    resisted = ", ".join(spaced(id) for id in who.resists if id != "steel")
    if resisted:
        yield Fact("resists", resisted, ESSENTIAL, f"resists {resisted}", "warn")
    immune = ", ".join(spaced(id) for id in sorted(profile.immune) if profile.is_immune(id))
    if immune:
        yield Fact("immune to", immune, ESSENTIAL, f"immune to {immune}", "warn")


def _armor_facts(profile: Profile) -> Iterator[Fact]:
    scene, who = profile.scene, profile.who
    by_part: dict[str, dict[str, int]] = {}
    for location in locations(scene, who):
        by_part.setdefault(location.part, {})[location.title] = profile.stopping_power(location)
    sp: dict[str, int] = {}
    for part, sides in by_part.items():
        is_even_pair = len(sides) > 1 and len(set(sides.values())) == 1
        sp |= {f"{part}s": max(sides.values())} if is_even_pair else sides
    sp |= {each.title: profile.stopping_power(each) for each in weak_spots(scene, who)}
    if len(set(sp.values())) > 1:
        text = "SP " + ", ".join(f"{place} {points}" for place, points in sp.items())
        yield Fact("armor", text, IMPORTANT, text)
    elif points := max(sp.values()):
        yield Fact("armor", f"SP {points} all over", IMPORTANT, f"SP {points}")
    else:
        yield Fact("armor", "none", BACKGROUND)


# Powers and wounds


def _power_facts(scene: WitcherScene, who: Fighter) -> Iterator[Fact]:
    if who.spells or who.own_spells:
        points = Profile(scene, who).vigor().value
        vigor = f"Vigor {points} · " if points else ""
        yield Fact("casts", vigor + ", ".join(spell_names(scene, who)), USEFUL)
    if toxicity.doses(scene, who):
        text = toxicity.text(Profile(scene, who))
        yield Fact("toxicity", text, IMPORTANT, f"toxicity {text}")
    if who.regeneration:
        text = regeneration_text(scene, who)
        yield Fact("regains", text, USEFUL, f"regains {text}")
    if who.flies:
        yield Fact("flies", flight_text(who), USEFUL)
    for line in ability_lines(who):
        if not line.name:
            yield Fact("ability", line.text, USEFUL)


def spell_names(scene: WitcherScene, who: Fighter) -> list[str]:
    """The spells' table is found by its name, so that a fight with no caster never loads it or its module."""
    listed = scene.content.all(scene.viewer.kinds_by_name["spells"]) if who.spells else {}
    names = [listed[id].title if id in listed else spaced(id) for id in who.spells]
    return [*names, *(each.name for each in who.own_spells)]


def _named_ability_facts(who: Fighter) -> Iterator[Fact]:
    """They come after the wounds, so that their long texts crowd out no wound's."""
    for line in ability_lines(who):
        if line.name:
            yield Fact(line.name, line.text, IMPORTANT, line.name, needs_explaining=True)


def regeneration_text(scene: WitcherScene, who: Fighter) -> str:
    under = f" under {who.regenerates_under} HP" if who.regenerates_under else ""
    return f"{regeneration(scene, who)} HP a round{under}"


def flight_text(who: Fighter) -> str:
    return f"a stun, or one hit of over {who.flies}, downs it"


def _wound_facts(scene: WitcherScene, who: Fighter) -> Iterator[Fact]:
    for wound in who.wounds:
        title = wound_state.title(scene, wound)
        priority = BACKGROUND if wound.stage == "healed" else IMPORTANT
        yield Fact(title, wound_text(scene, wound), priority, title, WOUND_TONES[wound.stage], needs_explaining=True)


def wound_text(scene: WitcherScene, wound: Wound) -> str:
    """What the wound does at its stage, and the care that it needs next."""
    level = wound_state.level_of(scene, wound)
    does = stage_text(scene.content, scene.content.row(WoundRule, wound.id), wound.stage)
    next_care = {
        "fresh": f"First Aid DC {level.dc} stabilizes it",
        "stabilized": f"a doctor treats it in {level.turns} turns at DC {level.dc}",
    }
    return " · ".join(
        filter(None, (does, wound_state.progress(scene, wound, names_fresh=False), next_care.get(wound.stage)))
    )


def effect_ending(scene: WitcherScene, who: Fighter, effect: Effect) -> str:
    rule = scene.content.row(EffectRule, effect.id)
    is_timed = effect.rounds is not None or effect.until is not None
    has_own_ending = rule.ending.skill or rule.ending.action or rule.ending.stun_save or rule.ending.hp
    if is_timed and not has_own_ending:
        return ""
    return f"ends {how_it_ends(scene, who, effect, rule)}"
