"""An Argosa combatant as a card, a full sheet and JSON."""

from tracker.games.argosa.actions.initiative import init_check
from tracker.games.argosa.attack.arguments import PLAIN_ATTACK
from tracker.games.argosa.attack.plan import plan_attack
from tracker.games.argosa.harm import vitals, wounds
from tracker.games.argosa.rows import wording
from tracker.games.argosa.rows.basics import ATTRIBUTES, Attribute, Trait
from tracker.games.argosa.sheet import checks, gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile, full_luck
from tracker.model.types import Data
from tracker.rules.views import Card, Meter, Section, Tag, Tone
from tracker.text import counted, spaced


def card(scene: ArgosaScene, who: Fighter) -> Card:
    figures = (f"AC {Profile(scene, who).ac}", f"Luck {who.luck}", counted(who.rerolls, "Reroll") * bool(who.rerolls))
    tags = () if who.gone else tuple(tag for tag in _tags(scene, who) if tag.text)
    return Card((Meter("HP", who.hp, who.max_hp),), tuple(filter(None, figures)), tags)


def _tags(scene: ArgosaScene, who: Fighter) -> list[Tag]:
    return [
        Tag(who.rank, "info"),
        Tag("Death save due" * vitals.awaits_death_save(scene, who), "bad"),
        Tag("wounded" * (who.wounded and who.state == "up"), "warn"),
        Tag("turn lost" * who.move_lost, "warn"),
        *(_wound_tag(scene, wound) for wound in who.wounds),
        *(Tag(f"{id.title()} -{lost}", "warn") for id, lost in who.losses.items()),
        *(Tag(f"{each.title} dropped", "warn") for each in who.weapons if each.id in who.dropped),
        *(Tag(f"{each.title} unloaded", "warn") for each in who.weapons if each.id in who.unloaded),
    ]


def _wound_tag(scene: ArgosaScene, wound: Wound) -> Tag:
    progress = wounds.progress(scene, wound)
    tone: Tone = "muted" if wounds.is_permanent(scene, wound) else "warn" if wound.bandaged or wound.treated else "bad"
    return Tag(wounds.title(scene, wound) + (f" [{progress}]" if progress else ""), tone)


def sheet(scene: ArgosaScene, who: Fighter) -> list[Section]:
    profile = Profile(scene, who)
    traits = [scene.content.row(Trait, id) for id in who.traits]
    kind = f"HD {who.hd}" if who.hd else f"level {who.level} {spaced(who.calling)}"
    ac = " ".join(f"{amount:+} {reason}" for reason, amount in profile.ac_parts if amount).removeprefix("+")
    figures = (
        ("Kind", f"{kind.strip()} {who.rank}".strip()),
        ("AC", f"{profile.ac} = {ac}"),
        ("Luck", f"{who.luck} of {full_luck(who)} · {checks.luck_check(profile, 'plain').hint}"),
        ("Init", f"{profile.init} · {init_check(scene, who).hint}" * who.is_pc),
        ("Death save", checks.death_check(profile).hint * who.is_pc),
        ("Rerolls", str(who.rerolls or "")),
        ("Skills", ", ".join(map(spaced, who.skills))),
    )
    worn = (f"{who.armor} armor" * bool(who.armor), "shield" * who.shield, "helmet" * who.helmet)
    owned = {"Wears": worn, "Battle Gear": gear.battle_gear(who), "Magic": who.magic}
    nature = {"Immune": who.immune, "Resists": who.resists, "Susceptible": who.susceptible}
    return [
        Section("Injuries", tuple((wounds.title(scene, each), _wound_text(scene, each)) for each in who.wounds)),
        Section("Figures", tuple(line for line in figures if line[1])),
        Section("Attributes", tuple((id.title(), _attribute_text(profile, id)) for id in ATTRIBUTES)),
        Section("Attacks", _attack_lines(scene, who)),
        Section("Gear", tuple((label, ", ".join(filter(None, held))) for label, held in owned.items() if any(held))),
        Section("Nature", (*((t.title, t.text) for t in traits), *((k, ", ".join(v)) for k, v in nature.items() if v))),
    ]


def _wound_text(scene: ArgosaScene, wound: Wound) -> str:
    rule = wounds.trauma_of(scene, wound)
    rules = (f"{label} {text}" for label, text in wording.influence_lines(rule))
    return " · ".join(filter(None, (wounds.progress(scene, wound), rule.text, wound.tick, *rules)))


def _attribute_text(profile: Profile, id: Attribute) -> str:
    if id in profile.who.lacks:
        return "none"
    score, unhurt = profile.score(id), profile.who.stats.get(id, 10)
    save = checks.luck_check(profile, id)
    return f"{score} ({profile.modifier(id):+}){f', unhurt {unhurt}' * (score != unhurt)} · {save.title} {save.hint}"


def _attack_lines(scene: ArgosaScene, who: Fighter) -> tuple[tuple[str, str], ...]:
    lines = []
    for weapon in who.weapons or (gear.default_weapon(scene, who),):
        plan = plan_attack(scene, who, scene.rules.blank(), weapon, PLAIN_ATTACK)
        figures = (
            gear.trouble(who, weapon),
            f"{plan.bonus:+} to hit",
            f"damage {plan.damage_roll.bonus:+}" * bool(plan.damage_roll.bonus),
            f"crits on {plan.crit_from}-20" * (plan.crit_from < 20),
            wording.weapon_text(weapon),
        )
        lines.append((weapon.title, " · ".join(filter(None, figures))))
    return tuple(lines)


def described(scene: ArgosaScene, who: Fighter) -> Data:
    profile = Profile(scene, who)
    scores = {str(id): None if id in who.lacks else profile.score(id) for id in ATTRIBUTES}
    return {
        "init": profile.init,
        "ac": profile.ac,
        "luck": who.luck,
        "max_luck": full_luck(who),
        "rerolls": who.rerolls,
        "level": who.level,
        "class": who.calling or None,
        "bonus": profile.attack_bonus,
        "hd": who.hd or None,
        "rank": who.rank or None,
        "helmet": who.helmet,
        "wounded": who.wounded,
        "stats": scores | {"init": profile.init, "luck": who.luck},
        "skills": list(who.skills),
        "wounds": [_wound_data(scene, each) for each in who.wounds if not wounds.trauma_of(scene, each).keeps_prone],
        "weapons": [{"id": each.id, "trouble": gear.trouble(who, each) or None} for each in who.weapons],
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
