"""A Witcher combatant as a card, a full sheet and JSON."""

from collections.abc import Iterator

from tracker.games.witcher.forms.body_view import WOUND_TONES, body_view
from tracker.games.witcher.forms.focus import attack_summary, flight_text, regeneration_text, spell_names, wound_text
from tracker.games.witcher.harm.damage import weak_to
from tracker.games.witcher.harm.weapons import oil_rounds_left
from tracker.games.witcher.rows.basics import STATS, Skill
from tracker.games.witcher.rows.gear import Armor, Weapon
from tracker.games.witcher.rows.people import Profession
from tracker.games.witcher.rows.verbal import VerbalMove
from tracker.games.witcher.rows.wording.common import modifiers_text
from tracker.games.witcher.rows.wording.weapons import weapon_text
from tracker.games.witcher.sheet import armor, sources, talents, toxicity, wound_state
from tracker.games.witcher.sheet.ability_lines import ability_lines
from tracker.games.witcher.sheet.body import creature_class, locations, plan_locations, weak_spots
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.types import Data
from tracker.rules.common.effects import short_rounds_text
from tracker.rules.content import Content
from tracker.rules.views import Card, Meter, Section, Stat, Tag
from tracker.text import spaced

_ALWAYS_LISTED = ("dodge", "athletics", "brawling", "awareness", "endurance", "resist-magic")


def card(scene: WitcherScene, who: Fighter) -> Card:
    profile = Profile(scene, who)
    meters = [Meter("HP", who.hp, who.max_hp)]
    if not who.vehicle:
        if not who.tireless:
            meters.append(Meter("STA", who.sta, profile.max_sta().value))
        meters.append(Meter("RES", who.resolve, who.max_resolve))
    tags = () if who.gone else (*_hindrance_tags(profile), *_other_tags(scene, who))
    return Card(tuple(meters), (*_armor_stats(profile), *_toxicity_stats(profile)), tags)


def _armor_stats(profile: Profile) -> tuple[Stat, ...]:
    """Where the armor differs from place to place, a card shows the torso's, since most blows land there."""
    sp = {each.id: profile.stopping_power(each) for each in locations(profile.scene, profile.who)}
    if not any(sp.values()):
        return ()
    return (Stat("SP", sp["torso"], "torso" if len(set(sp.values())) > 1 else ""),)


def _toxicity_stats(profile: Profile) -> tuple[Stat, ...]:
    """A drinker's card is crowded with effects, which would push a tag out of sight."""
    if profile.who.gone or not toxicity.doses(profile.scene, profile.who):
        return ()
    return (Stat("TOX", toxicity.total(profile)),)


def _hindrance_tags(profile: Profile) -> Iterator[Tag]:
    scene, who = profile.scene, profile.who
    if who.state == "up" and not who.vehicle and profile.is_wounded:
        yield Tag("wounded", "warn")
    if toxicity.doses(scene, who) and toxicity.is_over_limit(profile):
        yield Tag(f"toxicity {toxicity.total(profile)}%", "bad")
    if who.turn_lost:
        yield Tag("turn lost", "warn")
    for wound in who.wounds:
        yield _wound_tag(scene, wound)
    for weapon in who.weapons:
        if weapon.broken:
            yield Tag(f"{weapon.title} broken", "warn")
        elif weapon.trouble:
            yield Tag(f"{weapon.title} {weapon.trouble}", "warn")
    yield from (Tag(f"prosthetic {each.part}", "muted") for each in who.prosthetics if each.on)
    yield from (Tag(f"prosthetic {each.part} off", "warn") for each in who.prosthetics if not each.on)


def _other_tags(scene: WitcherScene, who: Fighter) -> Iterator[Tag]:
    if who.mount:
        yield Tag(f"on {spaced(who.mount)}", "info", about=who.mount)
    if who.adrenaline:
        yield Tag(f"adrenaline {who.adrenaline}", "good")
    if who.temporary_hp:
        yield Tag(f"{who.temporary_hp} temporary HP", "good")
    for weapon in who.weapons:
        if weapon.oil:
            yield Tag(f"{spaced(weapon.oil)} oil ({short_rounds_text(scene, oil_rounds_left(scene, weapon))})", "good")
    if who.max_resolve and not who.resolve:
        yield Tag("convinced", "warn")
    for sway in who.sways:
        yield Tag(f"{scene.content.row(VerbalMove, sway.source).title} {sway.amount:+}", "info")
    if who.goal:
        yield Tag(f"goal: {who.goal}", "info")


def _wound_tag(scene: WitcherScene, wound: Wound) -> Tag:
    progress = wound_state.progress(scene, wound, names_fresh=False)
    return Tag(wound_state.title(scene, wound) + (f" [{progress}]" if progress else ""), WOUND_TONES[wound.stage])


def sheet(scene: WitcherScene, who: Fighter) -> list[Section]:
    profile = Profile(scene, who)
    numbers = [] if who.vehicle else [_stats_section(scene, profile), _skills_section(scene, profile)]
    gear: list[Weapon | Armor] = [*who.weapons, *who.armor]
    described = tuple((each.title, " ".join(each.description.split())) for each in gear if each.description)
    return [
        *numbers,
        Section("Armor", _armor_lines(profile), body=body_view(profile)),
        Section("Weapons", tuple((each.title, _weapon_text(profile, each)) for each in who.weapons)),
        Section("Nature", tuple(_nature_lines(scene, who))),
        Section("Wounds", _wound_lines(scene, who)),
        *([Section("About its gear", described)] if described else []),
    ]


def _weapon_text(profile: Profile, weapon: Weapon) -> str:
    return f"{attack_summary(profile, weapon)} · listed as {weapon_text(profile.scene.content, weapon)}"


def _wound_lines(scene: WitcherScene, who: Fighter) -> tuple[tuple[str, str], ...]:
    lines = [(wound_state.title(scene, each), wound_text(scene, each)) for each in who.wounds]
    for each in who.prosthetics:
        text = f"{each.grade} prosthetic, {each.trained} points trained"
        lines.append((f"{each.limb} {each.part}", text if each.on else f"{text}, off"))
    return tuple(lines)


def _stats_section(scene: WitcherScene, profile: Profile) -> Section:
    who = profile.who
    figures = {stat.upper(): profile.stat(stat) for stat in STATS}
    figures |= {"STUN": profile.stun(), "REC": profile.rec(), "ENC": profile.enc()}
    cells = [(name, str(figure.value)) for name, figure in figures.items()]
    cells += [("RUN", str(profile.run)), ("LEAP", str(profile.leap))]
    if vigor := profile.vigor().value:
        cells.append(("Vigor", str(vigor)))
    more = [f"melee bonus {profile.melee_bonus():+}", f"wounded under {profile.wound_threshold().value} HP"]
    if who.luck_spent:
        more.append(f"LUCK left {who.luck_left}")
    if toxicity.total(profile):
        more.append(f"toxicity {toxicity.text(profile)}")
    changed = figures | {"max STA": profile.max_sta(), "Vigor": profile.vigor(), "threshold": profile.wound_threshold()}
    reasons = [(name, figure.explanation()) for name, figure in changed.items() if figure.modifiers]
    return Section("Stats", (("", " · ".join(more)), *reasons), tuple(cells))


def _skills_section(scene: WitcherScene, profile: Profile) -> Section:
    skills = scene.content.all(Skill).values()
    needed = {*_ALWAYS_LISTED, *(weapon.skill for weapon in profile.who.weapons)}
    if profile.who.profession:
        needed.add(scene.content.row(Profession, profile.who.profession).skill)
    shown = [each for each in skills if profile.who.skills.get(each.id) or each.id in needed]
    lines = []
    for skill in shown:
        modifiers = profile.skill_modifiers(skill.id)
        if modifiers:
            lines.append((skill.title, ", ".join(f"{amount:+} {reason}" for reason, amount in modifiers)))
    return Section("Skill bases", tuple(lines), tuple((each.title, str(profile.base(each.id))) for each in shown))


def armor_text(content: Content, piece: Armor) -> str:
    parts = [
        f"SP {piece.sp}",
        "/".join(piece.covers),
        armor.layer_of(piece),
        f"EV {piece.encumbrance}" if piece.encumbrance else "",
        f"resists {', '.join(piece.resists)}" if piece.resists else "",
        *modifiers_text(content, piece.modifiers),
        piece.text,
    ]
    return ", ".join(filter(None, parts))


def _armor_lines(profile: Profile) -> tuple[tuple[str, str], ...]:
    lines = [(piece.title, armor_text(profile.scene.content, piece)) for piece in profile.who.armor]
    encumbrance = profile.encumbrance()
    if encumbrance.base or encumbrance.value:
        lines.append(("EV", encumbrance.explanation()))
    return tuple(lines)


def _nature_lines(scene: WitcherScene, who: Fighter) -> Iterator[tuple[str, str]]:
    kind = creature_class(scene, who)
    body = ["vehicle" if who.vehicle else kind.title, f"{spaced(who.weight)} weight"]
    if not kind.anatomy:
        body.append("no anatomy")
    if not kind.legs:
        body.append("no legs")
    yield "class", ", ".join(body)
    for background in talents.backgrounds(scene, who):
        yield background.title, " ".join(filter(None, (background.text, background.left)))
    if who.profession:
        yield "profession", scene.content.row(Profession, who.profession).title
    metal = weak_to(scene, who)
    if metal:
        yield "halves", f"weapons that are not {metal}"
    lists = {"resists": who.resists, "immune": who.immune, "susceptible": who.susceptible}
    for label, ids in lists.items():
        if ids:
            yield label, ", ".join(map(spaced, ids))
    if spells := spell_names(scene, who):
        yield "spells", ", ".join(spells)
    if who.regeneration:
        yield "regenerates", regeneration_text(scene, who)
    if who.flies:
        yield "flies", flight_text(who)
    if who.ram:
        yield "ridden", f"rams for {who.ram}, Control {who.control:+}"
    for line in ability_lines(who):
        yield line.name or "ability", line.text


def json_keys(scene: WitcherScene, who: Fighter) -> Data:
    profile, mount = Profile(scene, who), scene.find(who.mount)
    derived = {"stun": profile.stun().value, "rec": profile.rec().value, "enc": profile.enc().value}
    riding = sources.effects_with_flag(scene, who, "in-the-saddle")
    return {
        "effects": [{"id": each.id, "rounds": each.rounds} for each in who.effects if each not in riding],
        "riding": [each.id for each in riding],
        "turn_lost": who.turn_lost or None,
        "sta": who.sta,
        "max_sta": profile.max_sta().value,
        "resolve": who.resolve,
        "max_resolve": who.max_resolve,
        "adrenaline": who.adrenaline,
        "toxicity": toxicity.total(profile),
        "class": who.creature,
        "race": who.race or None,
        "school": who.school or None,
        "profession": who.profession or None,
        "mount": mount.name if mount else None,
        "stats": {stat: profile[stat] for stat in STATS}
        | derived
        | {"run": profile.run, "leap": profile.leap, "vigor": profile.vigor().value},
        "bases": {id: profile.base(id) for id in scene.content.all(Skill)},
        "sp": {
            each.id: profile.stopping_power(each) for each in (*plan_locations(scene, who), *weak_spots(scene, who))
        },
        "wounds": [
            {"id": each.id, "stage": each.stage, "limb": each.limb or None, "days": each.days} for each in who.wounds
        ],
        "weapons": [{"id": each.id, "reliability": each.reliability, "damage": each.damage} for each in who.weapons],
    }
