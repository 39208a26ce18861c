"""A Witcher combatant as a card, a full sheet and JSON."""

from tracker.games.witcher.harm import conditions, wounds
from tracker.games.witcher.harm.damage import weak_to
from tracker.games.witcher.rows.verbal import Argument
from tracker.games.witcher.rows.basics import STATS, Skill
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.games.witcher.rows.wording import stage_text, weapon_text
from tracker.games.witcher.sheet import armor
from tracker.games.witcher.sheet.body import creature_class, locations, plan_locations, weak_spots
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.types import Data
from tracker.rules.views import Card, Meter, Section, Tag, Tone
from tracker.text import spaced

_WOUND_TONES: dict[str, Tone] = {"fresh": "bad", "stabilized": "warn", "treated": "info", "healed": "muted"}
_ALWAYS_LISTED = ("dodge", "athletics", "brawling", "awareness", "endurance", "resist-magic")


def card(scene: WitcherScene, who: Fighter) -> Card:
    meters = [Meter("HP", who.hp, who.max_hp)]
    if not who.vehicle:
        stamina = [] if who.tireless else [Meter("STA", who.sta, Profile(scene, who).max_sta().value)]
        meters += [*stamina, Meter("RES", who.resolve, who.max_resolve)]
    sp = [armor.stopping_power(who, each) for each in locations(scene, who)]
    figures = (f"SP {min(sp)}-{max(sp)}" if min(sp) < max(sp) else f"SP {sp[0]}",) if max(sp) else ()
    return Card(tuple(meters), figures, () if who.gone else tuple(tag for tag in _tags(scene, who) if tag.text))


def _tags(scene: WitcherScene, who: Fighter) -> list[Tag]:
    return [
        Tag("wounded" * (who.below_threshold and who.state == "up" and not who.vehicle), "warn"),
        Tag(who.turn_lost and "turn lost", "warn"),
        *(_wound_tag(scene, wound) for wound in who.wounds),
        *(
            Tag(f"{each.title} {'broken' if each.broken else each.trouble}", "warn")
            for each in who.weapons
            if each.broken or each.trouble
        ),
        *(Tag(f"prosthetic {each.part}", "muted") for each in who.prosthetics if each.on),
        *(Tag(f"prosthetic {each.part} off", "warn") for each in who.prosthetics if not each.on),
        Tag(who.mount and f"on {spaced(who.mount)}", "info"),
        Tag(f"adrenaline {who.adrenaline}" * bool(who.adrenaline), "good"),
        Tag(f"{who.temporary_hp} temporary HP" * bool(who.temporary_hp), "good"),
        *(Tag(f"{spaced(each.oil)} oil", "good") for each in who.weapons if each.oil),
        Tag("convinced" * (not who.resolve and bool(who.max_resolve)), "warn"),
        *(Tag(f"{scene.content.row(Argument, each.source).title} {each.amount:+}", "info") for each in who.sways),
        Tag(who.goal and f"goal: {who.goal}", "info"),
    ]


def _wound_tag(scene: WitcherScene, wound: Wound) -> Tag:
    progress = wounds.progress(scene, wound, names_fresh=False)
    return Tag(wounds.title(scene, wound) + (f" [{progress}]" if progress else ""), _WOUND_TONES[wound.stage])


def sheet(scene: WitcherScene, who: Fighter) -> list[Section]:
    profile = Profile(scene, who)
    return [
        Section("Wounds", _wound_lines(scene, who)),
        Section("Stats", _stat_lines(scene, profile)),
        Section("Skills", _skill_lines(scene, profile)),
        Section("Weapons", tuple((each.title, weapon_text(scene.content, each)) for each in who.weapons)),
        Section("Armor", _armor_lines(scene, who)),
        Section("Nature", tuple(line for line in _nature_lines(scene, who) if line[1])),
    ]


def _wound_lines(scene: WitcherScene, who: Fighter) -> tuple[tuple[str, str], ...]:
    def penalties(wound: Wound) -> str:
        return stage_text(scene.content, scene.content.row(WoundRule, wound.id), wound.stage)

    lines = [(wounds.title(scene, each), f"{wounds.progress(scene, each)}: {penalties(each)}") for each in who.wounds]
    for each in who.prosthetics:
        lines.append(
            (
                f"{each.limb} {each.part}",
                f"{each.grade} prosthetic, {each.trained} points trained{', off' * (not each.on)}",
            )
        )
    return tuple(lines)


def _stat_lines(scene: WitcherScene, profile: Profile) -> tuple[tuple[str, str], ...]:
    who = profile.who
    figures = {stat.upper(): profile.stat(stat) for stat in STATS}
    derived = {"STUN": profile.stun(), "REC": profile.rec(), "ENC": profile.enc()}
    more = [
        f"RUN {profile.run}",
        f"LEAP {profile.run // 5}",
        f"melee {profile.melee_bonus():+}",
        f"wounded under {who.max_hp // 5}",
        f"Vigor {who.vigor}" * bool(who.vigor),
        f"LUCK left {max(who.score('luck') - who.luck_spent, 0)}" * bool(who.luck_spent),
        f"toxicity {conditions.toxicity(scene, who)}%" * bool(conditions.toxicity(scene, who)),
    ]
    changed = figures | derived | {"max STA": profile.max_sta()}
    return (
        ("", "  ".join(f"{name} {figure.value}" for name, figure in figures.items())),
        ("", "  ".join([*(f"{name} {figure.value}" for name, figure in derived.items()), *filter(None, more)])),
        *((name, figure.explained()) for name, figure in changed.items() if figure.modifiers),
    )


def _skill_lines(scene: WitcherScene, profile: Profile) -> tuple[tuple[str, str], ...]:
    skills = scene.content.all(Skill).values()
    shown = [each for each in skills if profile.who.skills.get(each.id) or each.id in _ALWAYS_LISTED]
    lines = [("", " · ".join(f"{each.title} {profile.base(each.id)}" for each in shown))]
    for skill in shown:
        modifiers = profile.skill_modifiers(skill.id)
        if modifiers:
            lines.append((skill.title, ", ".join(f"{amount:+} {reason}" for reason, amount in modifiers)))
    return tuple(lines)


def _armor_lines(scene: WitcherScene, who: Fighter) -> tuple[tuple[str, str], ...]:
    by_location = " · ".join(
        f"{each.title} {armor.stopping_power(who, each)}" for each in (*locations(scene, who), *weak_spots(scene, who))
    )
    lines = [("", by_location)]
    for piece in who.armor:
        resists = f", resists {', '.join(piece.resists)}" if piece.resists else ""
        lines.append((piece.title, f"SP {piece.sp}, {'/'.join(piece.covers)}, {armor.layer_of(piece)}{resists}"))
    return (*lines, *([("EV", str(armor.encumbrance(who)))] if armor.encumbrance(who) else []))


def _nature_lines(scene: WitcherScene, who: Fighter) -> list[tuple[str, str]]:
    kind, metal = creature_class(scene, who), weak_to(scene, who)
    body = [kind.title, f"{spaced(who.weight)} weight", "no anatomy" * (not kind.anatomy), "no legs" * (not kind.legs)]
    under = f" under {who.regenerates_under} HP" if who.regenerates_under else ""
    return [
        ("class", ", ".join(filter(None, body))),
        ("halves", metal and f"weapons that are not {metal}"),
        *(
            (name, ", ".join(map(spaced, getattr(who, name))))
            for name in ("resists", "immune", "susceptible", "spells")
        ),
        ("regenerates", f"{who.regeneration} HP a round{under}" * bool(who.regeneration)),
        ("flies", f"a stun, or one hit of over {who.flies}, downs it" * bool(who.flies)),
        ("ridden", who.ram and f"rams for {who.ram}, Control {who.control:+}"),
        *(("ability", line) for line in who.abilities.splitlines()),
    ]


def described(scene: WitcherScene, who: Fighter) -> Data:
    profile, mount = Profile(scene, who), scene.find(who.mount)
    derived = {"stun": profile.stun().value, "rec": profile.rec().value, "enc": profile.enc().value}
    riding = conditions.flagged(scene, who, "in-the-saddle")
    return {
        "effects": [{"id": each.id, "rounds": each.rounds} for each in who.effects if each not in riding],
        "riding": [each.id for each in riding],
        "turn_lost": who.turn_lost or None,
        "sta": who.sta,
        "max_sta": profile.max_sta().value,
        "resolve": who.resolve,
        "max_resolve": who.max_resolve,
        "adrenaline": who.adrenaline,
        "class": who.creature,
        "mount": mount.name if mount else None,
        "stats": {stat: profile[stat] for stat in STATS} | derived | {"run": profile.run, "vigor": who.vigor},
        "bases": {id: profile.base(id) for id in scene.content.all(Skill)},
        "sp": {
            each.id: armor.stopping_power(who, each) for each in (*plan_locations(scene, who), *weak_spots(scene, who))
        },
        "wounds": [
            {"id": each.id, "stage": each.stage, "limb": each.limb or None, "days": each.days} for each in who.wounds
        ],
        "weapons": [{"id": each.id, "reliability": each.reliability, "damage": each.damage} for each in who.weapons],
    }
