"""What the focus panel says of an Argosa combatant. Every number comes from the rule that uses it."""

from collections.abc import Iterator

from tracker.dice.expression import with_bonus
from tracker.games.argosa.actions import morale
from tracker.games.argosa.attack.arguments import PLAIN_ATTACK
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.argosa.forms import magic_view
from tracker.games.argosa.forms.body_view import body_view, wound_tone
from tracker.games.argosa.forms.class_view import class_facts
from tracker.games.argosa.forms.nature import nature_facts
from tracker.games.argosa.harm import vitals, wounds
from tracker.games.argosa.rows import wording
from tracker.games.argosa.rows.basics import ATTRIBUTES, Condition
from tracker.games.argosa.rows.phrases import join_present
from tracker.games.argosa.rows.result_wording import results_text
from tracker.games.argosa.sheet import checks, gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.combatant import Effect
from tracker.rules.views import BACKGROUND, ESSENTIAL, IMPORTANT, USEFUL, Fact, Focus
from tracker.text import spaced

# A fighter's first weapons matter most, so that a long list of them cannot crowd out the rest.
_ESSENTIAL_WEAPONS = 3
_ENDINGS = {
    "turn": "ends with its turn",
    "attack": "ends with its attack",
    "roll": "ends with that roll",
    "sleep": "ends with sleep",
    "collapse": "ends when it is down or Helpless",
}


def focus(scene: ArgosaScene, who: Fighter) -> Focus:
    """To add a line to the panel, yield a `Fact` from one of these, or add another."""
    profile = Profile(scene, who)
    facts = (
        *_attack_facts(scene, who),
        *_defense_facts(profile),
        *magic_view.facts(profile),
        *_weakness_facts(who),
        *nature_facts(scene, who),
        *class_facts(scene, who),
        *_wound_facts(scene, who),
    )
    return Focus(facts, body_view(scene, who))


def _attack_facts(scene: ArgosaScene, who: Fighter) -> Iterator[Fact]:
    for index, weapon in enumerate(who.weapons or (gear.default_weapon(scene, who),)):
        plan = plan_attack(scene, who, scene.viewer.blank(), weapon, PLAIN_ATTACK)
        weapon = plan.weapon
        attacks = weapon.rolled_attacks or gear.attacks_with(scene, who, weapon)
        damage = with_bonus(weapon.damage, plan.damage_roll.bonus) if weapon.deals_damage else "to hit"
        summary = f"{plan.bonus:+} {damage}{plan.edge.suffix}"
        if attacks != 1:
            summary += f", {attacks} attacks"
        if not gear.is_usable(scene, who, weapon):
            summary = gear.trouble(scene, who, weapon) or "cannot be used"
        crits = f"crits on {plan.crit_from}-20" if plan.crit_from < 20 else ""
        text = join_present(
            summary, results_text(weapon.results), crits, wording.nat19_text(weapon), weapon.text, by=" · "
        )
        yield Fact(weapon.title, text, ESSENTIAL if index < _ESSENTIAL_WEAPONS else USEFUL, f"{weapon.title} {summary}")


def _defense_facts(profile: Profile) -> Iterator[Fact]:
    scene, who = profile.scene, profile.who
    luck = checks.luck_check(profile, "plain")
    text = f"AC {profile.ac} · Luck save {luck.target} or under{luck.edge.suffix}"
    yield Fact("defense", text, ESSENTIAL, f"AC {profile.ac} · Luck {who.luck}")
    saves = [f"{id.title()} {checks.luck_check(profile, id).target}" for id in ATTRIBUTES if id not in who.lacks]
    yield Fact("Luck with", ", ".join(saves), USEFUL)
    if who.is_pc or who.ranger:
        is_due = vitals.awaits_death_save(scene, who)
        hint = checks.death_check(profile).hint
        yield Fact("Death save", hint, ESSENTIAL if is_due else BACKGROUND, f"Death save {hint}" if is_due else "")
    elif morale.can_break(scene, who):
        yield Fact("morale", morale.morale_check(scene, who).hint, USEFUL)


def _weakness_facts(who: Fighter) -> Iterator[Fact]:
    weak, resisted, immune = (", ".join(map(spaced, ids)) for ids in (who.susceptible, who.resists, who.immune))
    if weak:
        yield Fact("weak to", weak, ESSENTIAL, f"weak to {weak}", "good")
    if resisted:
        yield Fact("resists", resisted, ESSENTIAL, f"resists {resisted}", "warn")
    if immune:
        yield Fact("immune to", immune, ESSENTIAL, f"immune to {immune}", "warn")


def _wound_facts(scene: ArgosaScene, who: Fighter) -> Iterator[Fact]:
    for wound in who.wounds:
        title = wounds.title(scene, wound)
        yield Fact(title, wound_text(scene, wound), IMPORTANT, title, wound_tone(scene, wound), needs_explaining=True)


def wound_text(scene: ArgosaScene, wound: Wound) -> str:
    """What the wound does, how it ends, and how far it has healed."""
    rule = wounds.trauma_of(scene, wound)
    influences = [f"{label} {text}" for label, text in wording.influence_lines(rule)]
    tick = f"{wound.tick} damage a turn" if wound.tick else ""
    return join_present(rule.text.removesuffix("."), tick, *influences, wounds.progress(scene, wound), by=" · ")


def effect_ending(scene: ArgosaScene, effect: Effect) -> str:
    rule = scene.content.row(Condition, effect.id)
    check = ""
    if rule.ending:
        has_roll = rule.ending.checks or rule.ending.luck or rule.ending.skill or rule.ending.contest
        check = f"ends on a {wording.check_text(rule.ending)}" if has_roll else f"ending it {rule.ending.cost_text}"
    ways = join_present(check, _ENDINGS.get(rule.ends_with), "ends when its holder lets go" if rule.held else "")
    if ways or effect.rounds is not None or effect.until is not None:
        return ways
    return "ends with its wound" if effect.sources else "ends on the GM's word"
