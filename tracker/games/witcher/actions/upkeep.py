"""What is due as a turn opens, in this order (D1): ticks, healing, the Death save, the Stun save, timed saves."""

from attrs import evolve

from tracker.games.witcher.actions import moves
from tracker.games.witcher.attack import riding
from tracker.games.witcher.harm import acting, conditions, last_stand, saves, vitals, weapons, wounds
from tracker.games.witcher.harm.damage import Blow, work_out_damage
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.games.witcher.sheet import armor, effect_causes, wound_state
from tracker.games.witcher.sheet.ability_lines import reminders
from tracker.games.witcher.sheet.body import locations
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.games.witcher.sheet.profile import Profile, figure, prosthetic_for, stage_of
from tracker.model.combatant import Effect
from tracker.rules.common.effects import rows_on, with_rows
from tracker.rules.common.mechanisms import triggers


def open_turn(scene: WitcherScene, who: Fighter) -> None:
    acting.open_turn(scene, who)
    weapons.age_oils(scene, who, 1)
    for step in (_tick, _heal, _death_save, _stun_save, _timed_saves, _remind):
        who = scene.now(who)
        if who.gone:
            return
        step(scene, who)


def tick_timed_effects(scene: WitcherScene, who: Fighter) -> None:
    for effect, rule in with_rows(scene, who, EffectRule):
        if rule.tick and effect.is_timed and not scene.now(who).gone:
            _tick_effect(scene, scene.now(who), effect, rule)


def _tick(scene: WitcherScene, who: Fighter) -> None:
    for effect, rule in with_rows(scene, who, EffectRule):
        if rule.tick and not scene.now(who).gone:
            _tick_effect(scene, scene.now(who), effect, rule)
    for wound in who.wounds:
        stage = stage_of(scene.content.row(WoundRule, wound.id), wound)
        if stage.tick and not scene.now(who).gone:
            worked = work_out_damage(Profile(scene, scene.now(who)), Blow(stage.tick, type=stage.tick_type), None)
            vitals.lose_hp(
                scene, who, worked.total, _working_line(worked.steps), cause=wound_state.title(scene, wound), save=False
            )


def _working_line(steps: tuple[str, ...]) -> str:
    """The steps of some damage as one line. A lone step explains nothing, and is left out."""
    return " → ".join(steps) if len(steps) > 1 else ""


def _tick_effect(scene: WitcherScene, who: Fighter, effect: Effect, rule: EffectRule) -> None:
    profile = Profile(scene, who)
    amount = scene.amount(rule.tick, rule.title, "damage")
    steps = [str(amount)]
    if rule.id == "bleed" and scene.setting("bleeding") == "stacks" and len(effect.sources) > 1:
        amount *= len(effect.sources)
        steps.append(f"{len(effect.sources)} sources = {amount}")
    for each in figure(amount, profile.on(f"{rule.id}-damage")).modifiers:
        amount = each.factor.of(amount) if each.factor else amount + each.add
        steps.append(f"{each.reason} {each.factor or format(each.add, '+')} = {amount}")
    if not rule.everywhere and armor.resists_tick(who, locations(scene, who), rule.id):
        amount //= 2
        steps.append(f"armor resists ½ = {amount}")
    blow = Blow(amount, tuple(steps), rule.tick_type, counts_as=conditions.kinds_of(rule))
    if rule.everywhere:
        _burn(scene, profile, blow, rule.title)
    else:
        worked = work_out_damage(profile, blow, None)
        vitals.lose_hp(scene, who, worked.total, _working_line(worked.steps), cause=rule.title, save=False)


def _burn(scene: WitcherScene, profile: Profile, blow: Blow, cause: str) -> None:
    """Every location takes it through armor, and all armor and weapons wear by 1 (T5)."""
    who, total, lines = profile.who, 0, []
    flat = scene.setting("fire") == "flat"
    for location in locations(scene, who):
        if not prosthetic_for(who, location.part, location.side):
            worked = work_out_damage(profile, blow, location, multiplied=not flat)
            total += worked.total
            lines.append(f"{location.title}: {worked.line}" if flat else worked.line)
        scene.put(armor.with_wear(scene.now(who), location, 1))
    if scene.now(who) != who:
        lines.append("armor wears by 1 everywhere")
    vitals.lose_hp(scene, who, total, *lines, cause=cause, save=False)
    for weapon in who.weapons:
        if weapon.trouble != "dropped":
            weapons.wear(scene, who, weapon, 1)


def _heal(scene: WitcherScene, who: Fighter) -> None:
    triggers.fire(scene, who, "turn-opens")
    if who.struck:
        scene.update(who, struck=False)


def _death_save(scene: WitcherScene, who: Fighter) -> None:
    if who.state == "dying" and not last_stand.is_fighting_on(scene, who):
        saves.death_save(scene, who)


def _stun_save(scene: WitcherScene, who: Fighter) -> None:
    stun = who.effect("stun")
    if stun is None:
        return
    if conditions.is_out_cold(stun):
        moves.recover(scene, who)
    saves.try_to_wake(scene, who)


def _timed_saves(scene: WitcherScene, who: Fighter) -> None:
    for wound in who.wounds:
        every = stage_of(scene.content.row(WoundRule, wound.id), wound).stun_save_every
        if every:
            with scene.occasion(wound.key, who):
                _count_down_to_stun_save(scene, who, wound, every)
    triggers.fire(scene, who, "before-acting")
    for rule in rows_on(scene, who, EffectRule):
        if rule.control_dc:
            riding.keeps_control(scene, scene.now(who), rule.control_dc, ())


def _count_down_to_stun_save(scene: WitcherScene, who: Fighter, wound: Wound, every: str) -> None:
    left = max((wound.save_in or scene.amount(every, "rounds to its Stun save")) - 1, 0)
    if not left:
        saves.stun_save(scene, who, wound_state.title(scene, wound))
    wounds.put(scene, who, evolve(wound, save_in=left or scene.amount(every, "rounds to the next Stun save")))


def _remind(scene: WitcherScene, who: Fighter) -> None:
    if scene.quiet:
        return
    scene.flush()
    for effect, rule in with_rows(scene, who, EffectRule):
        if rule.remind:
            scene.remind(f"{who.name}: {rule.remind}", who)
        elif rule.ending.skill or rule.ending.action:
            scene.remind(f"{who.name}, {rule.title}: ends {effect_causes.how_it_ends(scene, who, effect, rule)}", who)
    for weapon in who.weapons:
        if weapon.trouble:
            scene.remind(f"{who.name}'s {weapon.title} is {weapon.trouble}: an action readies it", who)
    if who.abilities and not _abilities_were_given(scene, who):
        for line in reminders(who):
            scene.remind(f"{who.kind or who.name}: {line}", who)


def _abilities_were_given(scene: WitcherScene, who: Fighter) -> bool:
    """A pack's abilities are given once, as the first of it acts."""
    others = (each for each in scene.combatants if each.id != who.id and each.last_turn == scene.round)
    return any(each.abilities == who.abilities for each in others)
