"""An Argosa combatant as a card, a full sheet and JSON."""

from tracker.games.argosa.attack.arguments import PLAIN_ATTACK
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.argosa.forms import class_view, magic_view
from tracker.games.argosa.forms.body_view import body_view, wound_tone
from tracker.games.argosa.forms.focus import wound_text
from tracker.games.argosa.forms.nature import nature_facts
from tracker.games.argosa.harm import vitals, wounds
from tracker.games.argosa.rows import wording
from tracker.games.argosa.rows.basics import ATTRIBUTES
from tracker.games.argosa.rows.phrases import Lines, join_present, present_lines
from tracker.games.argosa.sheet import body, checks, class_uses, features, gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile, full_luck
from tracker.model.types import Data
from tracker.rules.views import Card, Meter, Section, Stat, Tag
from tracker.text import spaced


def card(scene: ArgosaScene, who: Fighter) -> Card:
    stats = [Stat("AC", Profile(scene, who).ac), Stat("Luck", who.luck)]
    if who.rerolls:
        stats.append(Stat("Rerolls", who.rerolls))
    tags = [] if who.gone else _tags(scene, who)
    return Card((Meter("HP", who.hp, who.max_hp),), tuple(stats), tuple(tags))


def _tags(scene: ArgosaScene, who: Fighter) -> list[Tag]:
    tags = []
    if who.rank:
        tags.append(Tag(who.rank, "info"))
    if Profile(scene, who).has("off-turn-attacks"):
        tags.append(Tag("off-turn attacks", "info", is_private=True))
    if vitals.awaits_death_save(scene, who):
        tags.append(Tag("Death save due", "bad"))
    if who.wounded and who.state == "up":
        tags.append(Tag("wounded", "warn"))
    tags += magic_view.tags(Profile(scene, who))
    if who.move_lost:
        tags.append(Tag("turn lost", "warn"))
    tags += class_view.tags(who)
    tags += [_wound_tag(scene, wound) for wound in who.wounds]
    tags += [Tag(spaced(id), "bad") for id in body.conditions_of_pairs(scene, who)]
    tags += [Tag(f"{attribute.title()} -{lost}", "warn") for attribute, lost in who.losses.items()]
    tags += [Tag(f"{weapon.title} dropped", "warn") for weapon in who.weapons if weapon.id in who.dropped]
    if gear.is_shield_dropped(who):
        tags.append(Tag("shield dropped", "warn"))
    tags += [Tag(f"{weapon.title} unloaded", "warn") for weapon in who.weapons if weapon.id in who.unloaded]
    return tags


def _wound_tag(scene: ArgosaScene, wound: Wound) -> Tag:
    title, progress = wounds.title(scene, wound), wounds.progress(scene, wound)
    return Tag(f"{title} [{progress}]" if progress else title, wound_tone(scene, wound))


def sheet(scene: ArgosaScene, who: Fighter) -> list[Section]:
    profile = Profile(scene, who)
    return [
        _attributes_section(profile),
        Section("Figures", _figure_lines(profile)),
        Section("Gear", _gear_lines(who), body=body_view(scene, who)),
        Section("Attacks", _attack_lines(scene, who)),
        magic_view.section(profile),
        Section("Nature", _nature_lines(scene, who)),
        Section("Race and class", tuple((row.title, row.text) for row in features.passive_rows(scene, who))),
        Section("Injuries", tuple((wounds.title(scene, each), wound_text(scene, each)) for each in who.wounds)),
    ]


def _figure_lines(profile: Profile) -> Lines:
    who = profile.who
    kind = (
        f"HD {who.hd}" if who.hd else join_present(f"level {who.level}", spaced(who.race), spaced(who.calling), by=" ")
    )
    ac_sum = " ".join(f"{amount:+} {reason}" for reason, amount in profile.ac_parts if amount).removeprefix("+")
    lines = [
        ("Kind", join_present(kind, who.rank, by=" ")),
        ("AC", f"{profile.ac} = {ac_sum}"),
        ("Luck", f"{who.luck} of {full_luck(profile.scene, who)} · {checks.luck_check(profile, 'plain').hint}"),
    ]
    if who.is_pc:
        lines.append(("Init", f"{profile.init} · {checks.init_check(profile).hint}"))
        lines.append(("Death save", checks.death_check(profile).hint))
        lines.append(("Rescue", "spent for this adventure" if who.rescue_spent else "unspent"))
    if who.rerolls:
        lines.append(("Rerolls", str(who.rerolls)))
    if who.skills:
        lines.append(("Skills", ", ".join(map(spaced, who.skills))))
    return tuple(lines)


def _attributes_section(profile: Profile) -> Section:
    who = profile.who
    cells, lines = [], []
    for id in ATTRIBUTES:
        if id in who.lacks:
            cells.append((id.title(), "none"))
            continue
        score, unhurt = profile.score(id), who.unhurt_score(id)
        cells.append((id.title(), f"{score} ({profile.modifier(id):+})"))
        save = checks.luck_check(profile, id)
        lines.append((save.title, save.hint))
        if score != unhurt:
            lines.append((id.title(), f"{score}, unhurt {unhurt}"))
    return Section("Attributes", tuple(lines), tuple(cells))


def _attack_lines(scene: ArgosaScene, who: Fighter) -> Lines:
    lines = []
    for weapon in who.weapons or (gear.default_weapon(scene, who),):
        plan = plan_attack(scene, who, scene.rules.blank(), weapon, PLAIN_ATTACK)
        weapon = plan.weapon
        figures = [gear.trouble(scene, who, weapon), f"{plan.bonus:+} to hit"]
        if weapon.claws and (hands := body.hands(scene, who)) < 2:
            figures.append(f"only {gear.attacks_with(scene, who, weapon)} with one arm" if hands else "no arm for it")
        if plan.damage_roll.bonus:
            figures.append(f"damage {plan.damage_roll.bonus:+}")
        if plan.crit_from < 20:
            figures.append(f"crits on {plan.crit_from}-20")
        lines.append((weapon.title, join_present(*figures, wording.weapon_text(weapon), by=" · ")))
    return tuple(lines)


def _gear_lines(who: Fighter) -> Lines:
    worn = []
    if who.armor:
        worn.append(f"{who.armor} armor")
    if who.shield:
        worn.append("shield")
    if who.helmet:
        worn.append("helmet")
    return present_lines(
        ("Wears", ", ".join(worn)),
        ("Battle Gear", ", ".join(gear.battle_gear(who))),
        ("Magic", ", ".join(who.magic)),
    )


def _nature_lines(scene: ArgosaScene, who: Fighter) -> Lines:
    harms = present_lines(
        ("Immune", ", ".join(who.immune)),
        ("Resists", ", ".join(who.resists)),
        ("Susceptible", ", ".join(who.susceptible)),
    )
    return tuple((fact.label, fact.text) for fact in nature_facts(scene, who)) + harms


def json_keys(scene: ArgosaScene, who: Fighter) -> Data:
    profile = Profile(scene, who)
    scores = {str(id): None if id in who.lacks else profile.score(id) for id in ATTRIBUTES}
    return {
        "init": profile.init,
        "ac": profile.ac,
        "luck": who.luck,
        "max_luck": full_luck(scene, who),
        "rerolls": who.rerolls,
        "rescue": who.is_pc and not who.rescue_spent,
        "uses": class_uses.left(who),
        "spells": list(who.spells),
        "ddm": who.ddm,
        "favour": who.favour,
        "level": who.level,
        "class": who.calling or None,
        "race": who.race or None,
        "style": features.present_style(who) or None,
        "ammo": who.ammo or None,
        "ammo_tally": who.ammo_tally,
        "bonus": profile.attack_bonus,
        "hd": who.hd or None,
        "rank": who.rank or None,
        "magic_resistance": who.magic_resistance,
        "helmet": who.helmet,
        "wounded": who.wounded,
        "stats": scores | {"init": profile.init, "luck": who.luck},
        "skills": list(who.skills),
        "wounds": [_wound_data(scene, each) for each in who.wounds if not wounds.trauma_of(scene, each).keeps_prone],
        "weapons": [{"id": each.id, "trouble": gear.trouble(scene, who, each) or None} for each in who.weapons],
    }


def _wound_data(scene: ArgosaScene, wound: Wound) -> Data:
    return {
        "id": wounds.public_id(scene, wound),
        "permanent": wounds.is_permanent(scene, wound),
        "days": wound.days,
        "rounds": wound.rounds,
        "part": wound.part or None,
        "limb": wound.limb or None,
        "item": wound.item or None,
        "needs_care": wounds.needs_care(scene, wound),
        "bandaged": bool(wound.bandaged),
    }
