"""The command `cast`: the roll, the cost, and bringing the spell to each target."""

from textwrap import shorten

from tracker.dice.asks import Roll
from tracker.dice.results import Result
from tracker.errors import Refusal
from tracker.games.witcher.actions.magic import costs, counters, landing, spells
from tracker.games.witcher.actions.magic.landing import Cast
from tracker.games.witcher.actions.magic.spells import NO_DEFENSE, CastArguments
from tracker.games.witcher.attack import riding
from tracker.games.witcher.attack.action import after_attacking
from tracker.games.witcher.harm import acting, fumbles, vitals, weapons
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.body import location_named
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.rules.common.mechanisms import castings, triggers
from tracker.text import listed, sentence_case

_GREATER_FOCUS = 2
_LONGEST_REMINDER = 400


def cast(scene: WitcherScene, args: CastArguments) -> None:
    (caster,) = scene.many(args.who)
    spell = spells.spell_of(scene, caster, args)
    targets = scene.many(args.target)
    if not targets and spell.on_self:
        targets = [caster]
    running = counters.to_undo(scene, targets, args.undoes) if spell.undoes == "one-beaten" else None
    power = (args.sta or counters.half(running.mark.cost)) if running else spells.power_of(spell, args)
    _check_cast(scene, caster, spell, targets, args)
    if args.keep:
        spells.keep_on_sheet(scene, caster, args)
    _spend_action(scene, caster, spell, args.extra)
    if spell.is_attack and caster.mount and not riding.keeps_control(scene, caster, riding.ATTACK_DC, []):
        scene.say("attack", f"{caster.name} loses the spell, and pays nothing for it", actor=caster)
        return
    roll = _casting_roll(scene, scene.now(caster), spell, targets, args)
    is_rolled = not spell.dc and bool(spell.is_attack or spell.casting_dc or not spell.innate)
    result = checks.total(scene, roll) if is_rolled else Result(spell.dc)
    this = Cast(caster, spell, power, args, result.total, _harder_by(caster, spell), target_count=len(targets))
    _announce(scene, this, targets, is_rolled)
    vitals.pay_for_extra_action(scene, caster, args.extra)
    if not spell.innate:
        costs.pay(scene, caster, spell.title, power, spell.element)
        if result.fumble and not fumbles.magic_fumble(scene, caster, result.fumble, spell.element):
            return
    if spell.casting_dc and not _beats_casting_dc(scene, this):
        return
    _meet_a_dispel(scene, this)
    if running and not this.is_dispelled:
        counters.undo(scene, targets[0], running, spell.title, result.total)
    elif not this.is_dispelled:
        _work(scene, this, targets, roll if is_rolled else None)
    if this.is_dispelled:
        scene.say("effect", f"{caster.name}'s {spell.title} is dispelled", actor=caster, told=True)
    triggers.fire(scene, caster, "casts")
    if spell.is_attack:
        after_attacking(scene, caster, checks.situations_named(scene, args.situations))
    _remember(scene, caster, spell, targets)


def _check_cast(
    scene: WitcherScene, caster: Fighter, spell: Spell, targets: list[Fighter], args: CastArguments
) -> None:
    title = sentence_case(spell.title)
    if not spell.innate:
        costs.require_magic(scene, caster)
    if spell.whole_turn and args.extra:
        raise Refusal(f"{title} takes the whole turn, and cannot be an extra action.")
    if not targets and spell.needs_target:
        raise Refusal(f"{title} needs a target.")
    if spell.heals_as_typed and not args.dice:
        raise Refusal(f"{title} needs the HP that it restores. Give its dice, such as 3d6.")
    _check_defense(scene, spell, targets, args)
    for target in targets:
        for result in (each for each in spell.results if each.effect and target.effect(each.effect)):
            if {"absorbs", "wards"} & set(scene.content.row(EffectRule, result.effect).flags):
                raise Refusal(f"{title} cannot be cast again while {target.name}'s shield stands.")


def _check_defense(scene: WitcherScene, spell: Spell, targets: list[Fighter], args: CastArguments) -> None:
    counter = _counter_named(scene, args)
    if (counter or args.by) and spell.innate:
        raise Refusal(f"{sentence_case(spell.title)} is no spell, and cannot be countered.")
    if counter and counter.talent and not any(counters.knows(each, counter) for each in targets):
        raise Refusal(f"No target has the talent {counter.title}.")
    if counter and not targets and not args.by:
        raise Refusal(f"Say who meets it with {counter.title}, as by=NAME.")
    if not counter and args.defense not in ("", NO_DEFENSE, *spell.allowed_defenses):
        raise Refusal(f"{sentence_case(spell.title)} is met by {listed(spell.defenses) or 'no defense'}.")


def other_active_spells(caster: Fighter, spell: Spell) -> list[str]:
    """The names of all else that the caster pays upkeep for."""
    return [each.name for each in caster.castings if each.upkeep and each.id != spell.id]


def _spend_action(scene: WitcherScene, caster: Fighter, spell: Spell, is_extra: bool) -> None:
    acting.note_action(scene, caster, spell.title, is_extra)
    if active := other_active_spells(caster, spell):
        scene.warn(f"{caster.name} should cast nothing else while keeping up {listed(active, 'and')}", caster)
    if spell.whole_turn:
        acting.spend_whole_turn(scene, caster)


def _casting_roll(
    scene: WitcherScene, caster: Fighter, spell: Spell, targets: list[Fighter], args: CastArguments
) -> Roll:
    profile = Profile(scene, caster)
    bonuses = profile.skill_bonuses(spell.skill)
    if spell.is_attack:
        bonuses += [
            *profile.bonuses("attack"),
            *checks.attack_bonuses(profile, checks.situations_named(scene, args.situations)),
        ]
    else:
        bonuses += profile.bonuses("checks")
    if spell.is_attack and len(targets) == 1:
        bonuses += [*profile.versus(targets[0].id), *Profile(scene, targets[0]).as_target()]
    bonuses += checks.declared_bonuses(scene, caster, args)
    target = scene.one(args.target)
    if args.aim and target:
        aimed = location_named(scene, target, args.aim)
        bonuses.append(checks.aim_penalty(aimed))
    return checks.open_roll("attack", "casting", caster, (bonus for bonus in bonuses if bonus.amount))


def _harder_by(caster: Fighter, spell: Spell) -> int:
    has_greater_focus = any("greater-focus" in each.traits for each in weapons.in_hand(caster))
    return _GREATER_FOCUS if has_greater_focus and not spell.innate else 0


def _announce(scene: WitcherScene, this: Cast, targets: list[Fighter], is_rolled: bool) -> None:
    caster, spell = this.caster, this.spell
    deed = f"{'uses' if spell.innate else 'casts'} {spell.title}"
    text = f"{caster.name} {deed}"
    if targets and targets != [caster]:
        text += f" on {listed((each.name for each in targets), 'and')}"
    # A spell on one other combatant shares its line of the short log with what it does to that one.
    target = targets[0] if len(targets) == 1 and targets != [caster] else None
    brief = spell.title if target else deed
    if is_rolled and not (targets and (spell.defenses or spell.must_beat or spell.undoes == "one-beaten")):
        brief += f": {this.total}"
    scene.say(
        "attack",
        f"{text}: {this.total}" if is_rolled else text,
        f"Greater Focus +{this.harder_by}: defenders must meet {this.to_meet}" if this.harder_by else "",
        actor=caster,
        target=target,
        others=() if target else targets,
        told=text,
        totals=[this.total] if is_rolled else (),
        brief=brief,
    )


def _beats_casting_dc(scene: WitcherScene, this: Cast) -> bool:
    works = this.total > this.spell.casting_dc
    verdict = f"DC {this.spell.casting_dc}, {'works' if works else 'fails'}"
    scene.say("check", f"{this.spell.title}: {this.total} v {verdict}", actor=this.caster, brief=verdict)
    return works


def _counter_named(scene: WitcherScene, args: CastArguments) -> Defense | None:
    row = scene.content.all(Defense).get(args.defense)
    return row if row and row.counter else None


def _meet_a_dispel(scene: WitcherScene, this: Cast) -> None:
    """One who is named with `by` tries to dispel the spell before it reaches anybody."""
    dispeller = scene.one(this.args.by)
    if dispeller:
        with scene.occasion("dispel", dispeller):
            landing.defend(scene, this, dispeller, "dispel", ("dispel",))


def _defense_of(scene: WitcherScene, this: Cast, target: Fighter, targets: list[Fighter]) -> str:
    """The defense that the command names for this target. With none, it makes the spell's usual one."""
    counter = _counter_named(scene, this.args)
    if counter is None:
        return this.args.defense
    if counter.talent:
        return counter.id if counters.knows(target, counter) else ""
    # One Dispel serves all. It is left to the first target that knows it.
    dispeller = next((each for each in targets if counters.knows(each, counter)), targets[0])
    return counter.id if target.id == dispeller.id and not this.args.by else ""


def _work(scene: WitcherScene, this: Cast, targets: list[Fighter], roll: Roll | None) -> None:
    caster, spell = this.caster, this.spell
    if spell.lasting:
        way = spells.way_of(spell, this.args)
        is_personal = castings.is_personal(spell.range, spell.lasting, caster, targets)
        this.key = castings.begin(scene, caster, spell, spell.lasting, this.origin(), way, personal=is_personal).key
        castings.amend(scene, this.key, dice=this.args.dice, aim=this.args.aim)
        landing.apply_results(scene, this, caster, spell.results_on_caster, this.origin())
    # A target that dispels the spell does so before it reaches the others.
    in_order = sorted(targets, key=lambda each: _defense_of(scene, this, each, targets) != "dispel")
    has_landed = not targets
    for place, target in enumerate(scene.one_by_one(in_order)):
        # One roll serves every target, unless the GM gave more.
        if place > 0 and roll and scene.offers("attack"):
            this.total = checks.total(scene, roll).total
        this.place = place
        if not this.is_dispelled:
            has_landed |= _reach(scene, this, target, _defense_of(scene, this, target, targets))
    if this.is_dispelled:
        castings.end(scene, this.key, "dispelled")
        return
    if not targets:
        scene.count_for_odds("hold", caster)
    if this.key and targets:
        castings.end_if_all_resisted(scene, this.key)
    if has_landed or spell.is_area:
        _remind_of_what_is_left(scene, spell, has_targets=bool(targets))


def _remind_of_what_is_left(scene: WitcherScene, spell: Spell, has_targets: bool) -> None:
    if spell.rule:
        rule = shorten(spell.rule, _LONGEST_REMINDER, placeholder="… (look it up for the rest)")
        scene.remind(rule if spell.title in rule else f"{sentence_case(spell.title)}: {rule}")
    if spell.left:
        scene.remind(f"Left to you: {spell.left}")
    elif spell.text and not (has_targets or spell.rule):
        scene.remind(f"{sentence_case(spell.title)} ({spell.range}): {spell.text}")


def _reach(scene: WitcherScene, this: Cast, target: Fighter, defense: str) -> bool:
    """Bring the spell to one target, and say whether it takes. All inside an area are under it, even unharmed."""
    lasting = this.spell.lasting
    takes = (lasting is not None and "entry" not in lasting.strikes) or landing.land(scene, this, target, defense)
    if lasting and not lasting.area and _bears_none_of_it(scene, this, target):
        takes = False
    if lasting and (takes or lasting.area):
        castings.take_under(scene, this.key, target)
    if takes:
        scene.count_for_odds("hold", target)
    return takes


def _bears_none_of_it(scene: WitcherScene, this: Cast, target: Fighter) -> bool:
    """Whether the spell only keeps up effects, and the target has none of them, as one who is immune has not."""
    results = this.spell.results
    only_keeps_effects = bool(results) and all(each.effect and each.kept and not each.on for each in results)
    strikes_again = this.spell.lasting is not None and "round" in this.spell.lasting.strikes
    if not only_keeps_effects or strikes_again or this.spell.damage:
        return False
    return not any(scene.now(target).effect(each.effect) for each in results)


def inside_habit(spell: Spell) -> str:
    """Under this habit a combatant has the id of the caster whose area it was last inside."""
    return f"inside-{spell.id}"


def _remember(scene: WitcherScene, caster: Fighter, spell: Spell, targets: list[Fighter]) -> None:
    scene.remember(caster, spell=spell.id)
    inside = {each.id for each in targets} if spell.is_area or len(targets) > 1 else set()
    for who in scene.combatants:
        if who.id in inside or who.habits.get(inside_habit(spell)) == caster.id:
            scene.remember(who, **{inside_habit(spell): caster.id if who.id in inside else ""})
