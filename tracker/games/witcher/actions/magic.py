"""Signs and spells: Stamina, Vigor, the casting roll, and what lands."""

from typing import NamedTuple

from attrs import define, evolve

from tracker.dice.asks import Bonus, Roll
from tracker.dice.results import Result
from tracker.errors import Refusal
from tracker.games.witcher.attack import defense, riding
from tracker.games.witcher.attack.action import after_attacking
from tracker.games.witcher.attack.defense import Guard, Threat
from tracker.games.witcher.harm import acting, consequences, fumbles, landing, vitals, weapons
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.harm.criticals import level_for
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.rows.basics import DamageType
from tracker.games.witcher.rows.consequences import Consequence, EffectRule
from tracker.games.witcher.rows.moves import Defense, Spell
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.body import blocking_arm, location_named
from tracker.games.witcher.sheet.checks import BonusArguments
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.casting import Casting
from tracker.rules.common.mechanisms import castings, triggers
from tracker.rules.hooks import Origin
from tracker.text import listed, sentence_case

UNLISTED = "unlisted"
NO_DEFENSE = "undefended"
_MOST_SIGN_STA = 7
_HP_PER_EXCESS_STA = 5
_GREATER_FOCUS = 2


class CastArguments(BonusArguments):
    spell: str = ""
    sta: int | None = None
    defense: str = ""
    dice: str = ""
    type: DamageType = ""
    effect: str = ""
    rounds: int | None = None
    name: str = "an unlisted spell"
    aim: str = ""
    situations: tuple[str, ...] = ()
    defense_luck: int = 0


@define
class _Cast:
    """One cast of a spell, as it goes from target to target."""

    caster: Fighter
    spell: Spell
    # The Stamina that was put into it.
    power: int
    args: CastArguments
    # A spell that lasts has the key of its casting here.
    key: str = ""
    # The last damage that was rolled, which further targets share.
    damage: int | None = None


def cast(scene: WitcherScene, args: CastArguments) -> None:
    (caster,) = scene.many(args.who)
    spell = _spell(scene, args)
    power = _power(spell, args)
    targets = scene.many(args.target)
    if not targets and spell.on_self:
        targets = [caster]
    _check_cast(scene, caster, spell, targets, args)
    acting.note_action(scene, caster, spell.title, args.extra)
    if active := [each.name for each in caster.castings if each.upkeep and each.id != spell.id]:
        scene.warn(f"{caster.name} should cast nothing else while keeping up {listed(active, 'and')}", caster)
    if spell.whole_turn:
        acting.spend_whole_turn(scene, caster)
    if spell.is_attack and caster.mount and not riding.keeps_control(scene, caster, riding.ATTACK_DC, []):
        scene.say("attack", f"{caster.name} loses the spell, and pays nothing for it", actor=caster)
        return
    roll = _casting_roll(scene, scene.now(caster), spell, targets, args)
    is_rolled = not spell.dc and (spell.is_attack or not spell.innate)
    result = checks.total(scene, roll) if is_rolled else Result(spell.dc)
    _announce(scene, caster, spell, targets, result.total if is_rolled else None)
    vitals.pay_for_extra_action(scene, caster, args.extra)
    if not spell.innate:
        pay(scene, caster, spell, power)
        if result.fumble and not fumbles.magic_fumble(scene, caster, result.fumble, spell.element):
            return
    if not targets:
        scene.remind(f"{sentence_case(spell.title)} ({spell.range}): {spell.text}")
    casting = _Cast(caster, spell, power, args)
    if spell.lasting:
        origin = Origin(caster, numbers={"cost": power, "total": result.total})
        casting.key = castings.begin(scene, caster, spell, spell.lasting, origin).key
    for place, target in enumerate(scene.one_by_one(targets)):
        # One roll serves every target, unless the GM gave more.
        if place > 0 and is_rolled and scene.offers("attack"):
            result = checks.total(scene, roll)
        _reach(scene, casting, target, result.total)
    if casting.key and targets:
        castings.end_if_all_resisted(scene, casting.key)
    triggers.fire(scene, caster, "casts")
    if spell.is_attack:
        after_attacking(scene, caster, checks.situations_named(scene, args.situations))
    scene.remember(caster, spell=spell.id)


def _reach(scene: WitcherScene, casting: _Cast, target: Fighter, total: int) -> None:
    """Bring a spell that has just been cast to one target. All who are inside an area are under it, even unharmed."""
    lasting = casting.spell.lasting
    if lasting is None:
        _land(scene, casting, target, total)
    elif "entry" not in lasting.strikes or _land(scene, casting, target, total) or lasting.area:
        castings.take_under(scene, casting.key, target)


def _cast_behind(scene: WitcherScene, caster: Fighter, kept: Casting) -> _Cast:
    return _Cast(caster, scene.content.row(Spell, kept.id), kept.cost, CastArguments(), kept.key)


def land_again(scene: WitcherScene, caster: Fighter, kept: Casting, target: Fighter) -> None:
    """The target defends against the total that was first rolled."""
    _land(scene, _cast_behind(scene, caster, kept), target, kept.total)


def resists_again(scene: WitcherScene, caster: Fighter, kept: Casting, target: Fighter) -> bool:
    casting = _cast_behind(scene, caster, kept)
    if not casting.spell.defenses:
        return False
    _, defended = _defend(scene, casting, target, kept.total)
    return defended.total >= kept.total


def pay_upkeep(scene: WitcherScene, caster: Fighter, kept: Casting) -> bool:
    """A focus does not lower it, and a spell's counts against Vigor."""
    is_spell = kept.kind == Spell.KIND
    if is_spell and kept.upkeep and "no-magic" in Profile(scene, caster).flags:
        return False
    if kept.upkeep > caster.sta and not caster.tireless:
        return False
    vitals.spend_stamina(scene, caster, kept.upkeep, f"keeping up {kept.name}")
    if is_spell and kept.upkeep:
        _count_against_vigor(
            scene, caster, scene.content.row(Spell, kept.id), _cost_in_vigor(scene, caster, kept.upkeep)
        )
    return True


def _announce(scene: WitcherScene, caster: Fighter, spell: Spell, targets: list[Fighter], total: int | None) -> None:
    deed = f"{'uses' if spell.innate else 'casts'} {spell.title}"
    text = f"{caster.name} {deed}"
    if targets and targets != [caster]:
        text += f" on {listed((each.name for each in targets), 'and')}"
    # A spell on one other combatant shares its line of the short log with what it does to that one.
    target = targets[0] if len(targets) == 1 and targets != [caster] else None
    brief = spell.title if target else deed
    if total is not None and not (targets and spell.defenses):
        brief += f": {total}"
    scene.say(
        "attack",
        text if total is None else f"{text}: {total}",
        actor=caster,
        target=target,
        others=() if target else targets,
        told=text,
        totals=() if total is None else [total],
        brief=brief,
    )


def _spell(scene: WitcherScene, args: CastArguments) -> Spell:
    """The spell that is cast. An unlisted one is made up from the command's own words."""
    spell = scene.content.row(Spell, args.spell)
    if spell.id != UNLISTED:
        return spell
    results = (Consequence(effect=args.effect, rounds=str(args.rounds or "")),) if args.effect else ()
    defenses: tuple[str, ...] = () if args.defense in ("", NO_DEFENSE) else (args.defense,)
    if defenses and not scene.content.row(Defense, args.defense).spells_only:
        # Quen counts only against a spell that can be blocked.
        defenses += ("block",)
    return evolve(spell, name=args.name, damage=args.dice, type=args.type, defenses=defenses, results=results)


def _power(spell: Spell, args: CastArguments) -> int:
    power = args.sta or spell.sta
    if spell.sign and not power:
        power = 1
    if spell.sign and power > _MOST_SIGN_STA:
        raise Refusal(f"A sign takes 1 to {_MOST_SIGN_STA} STA, not {power}.")
    if not power and not spell.innate:
        raise Refusal(f"{sentence_case(spell.title)} has no listed cost: give it as sta=N.")
    return power


def require_magic(scene: WitcherScene, caster: Fighter) -> None:
    if "no-magic" in Profile(scene, caster).flags:
        raise Refusal(f"{caster.name} can work no magic while the dimeritium lasts.")


def _check_cast(
    scene: WitcherScene, caster: Fighter, spell: Spell, targets: list[Fighter], args: CastArguments
) -> None:
    if not spell.innate:
        require_magic(scene, caster)
    if spell.whole_turn and args.extra:
        raise Refusal(f"{sentence_case(spell.title)} takes the whole turn, and cannot be an extra action.")
    may_be_empty = spell.lasting is not None and spell.lasting.area
    if not targets and (spell.is_attack or spell.innate) and not may_be_empty:
        raise Refusal(f"{sentence_case(spell.title)} needs a target.")
    if spell.heals_as_typed and not args.dice:
        raise Refusal(f"{sentence_case(spell.title)} needs the HP that it restores: dice=3d6.")
    allowed = (*spell.allowed_defenses, NO_DEFENSE)
    if args.defense and args.defense not in allowed:
        raise Refusal(f"{sentence_case(spell.title)} is met by {listed(spell.defenses) or 'no defense'}.")
    for target in targets:
        for result in (each for each in spell.results if each.effect and target.effect(each.effect)):
            if {"absorbs", "wards"} & set(scene.content.row(EffectRule, result.effect).flags):
                raise Refusal(f"{sentence_case(spell.title)} cannot be cast again while {target.name}'s shield stands.")


def _casting_roll(
    scene: WitcherScene, caster: Fighter, spell: Spell, targets: list[Fighter], args: CastArguments
) -> Roll:
    profile = Profile(scene, caster)
    bonuses = profile.skill_bonuses("spell-casting")
    if spell.is_attack:
        bonuses += [
            *profile.bonuses("attack"),
            *checks.attack_bonuses(profile, checks.situations_named(scene, args.situations)),
        ]
    else:
        bonuses += profile.bonuses("checks")
    if spell.is_attack and len(targets) == 1:
        bonuses += [*profile.versus(targets[0].id), *Profile(scene, targets[0]).as_target()]
    if any("greater-focus" in each.traits for each in weapons.in_hand(caster)):
        bonuses.append(Bonus("greater focus", _GREATER_FOCUS))
    bonuses += checks.declared_bonuses(scene, caster, args)
    target = scene.one(args.target)
    if args.aim and target:
        aimed = location_named(scene, target, args.aim)
        bonuses.append(checks.aim_penalty(aimed))
    return checks.open_roll("attack", "casting", caster, (bonus for bonus in bonuses if bonus.amount))


class Cost(NamedTuple):
    """What a casting takes from its caster."""

    sta: int
    focus: int
    # This much Stamina went into magic earlier in the round.
    spent_earlier: int
    over_vigor: int

    @property
    def hp(self) -> int:
        return self.over_vigor * _HP_PER_EXCESS_STA


def cost_of(scene: WitcherScene, caster: Fighter, power: int) -> Cost:
    """A spell costs its Stamina, less any focus. What passes the caster's Vigor this round also costs hit points."""
    focus = max((each.focus for each in weapons.in_hand(caster)), default=0)
    return _cost_in_vigor(scene, caster, max(power - focus, 1), focus)


def _cost_in_vigor(scene: WitcherScene, caster: Fighter, sta: int, focus: int = 0) -> Cost:
    vigor = Profile(scene, caster).vigor().value
    earlier = caster.cast_sta if scene.head.running and caster.cast_in == scene.round else 0
    return Cost(sta, focus, earlier, over_vigor=max(min(earlier + sta - vigor, sta), 0))


def pay(scene: WitcherScene, caster: Fighter, spell: Spell, power: int) -> None:
    caster = scene.now(caster)
    cost = cost_of(scene, caster, power)
    vitals.spend_stamina(
        scene, caster, cost.sta, f"{spell.title} with focus {cost.focus}" if cost.focus else spell.title
    )
    _count_against_vigor(scene, caster, spell, cost)


def _count_against_vigor(scene: WitcherScene, caster: Fighter, spell: Spell, cost: Cost) -> None:
    this_round = cost.spent_earlier + cost.sta
    if scene.head.running:
        scene.update(caster, cast_in=scene.round, cast_sta=this_round)
    if cost.over_vigor:
        vigor = Profile(scene, caster).vigor().value
        why = f"{this_round} STA this round, Vigor {vigor}: {cost.over_vigor} × {_HP_PER_EXCESS_STA}"
        vitals.lose_hp(scene, caster, cost.hp, why, cause="overexertion")
        if scene.setting("overexertion") == "elemental":
            fumbles.elemental_effect(scene, caster, spell.element)


def _land(scene: WitcherScene, casting: _Cast, target: Fighter, total: int) -> bool:
    """Bring the spell to one target, who defends against the casting roll's total. Say whether it takes effect."""
    spell, args = casting.spell, casting.args
    if Profile(scene, target).is_immune(*_kinds(spell)):
        scene.say("note", f"{target.name} is immune to {spell.title}", target=target, brief="immune")
        return False
    aim = args.aim or spell.location
    if not spell.defenses or args.defense == NO_DEFENSE:
        _take_effect(scene, casting, target, total, 1, aim)
        return True
    guard, defended = _defend(scene, casting, target, total)
    margin = total - defended.total
    if margin > 0:
        _take_effect(scene, casting, target, total, margin, aim)
    elif guard.takes_it_on_the_arm and spell.damage:
        _take_effect(scene, casting, target, total, margin, blocking_arm(scene, target).id)
    defense.after_fumble(scene, target, guard, defended)
    return margin > 0


def _defend(scene: WitcherScene, casting: _Cast, target: Fighter, total: int) -> tuple[Guard, Result]:
    spell, args = casting.spell, casting.args
    checks.spend_luck(scene, target, args.defense_luck)
    threat = Threat(
        is_spell=True,
        situations=checks.situations_named(scene, args.situations),
        bonuses=tuple(Profile(scene, target).resistance(*_kinds_resisted_by_roll(spell))),
        luck=args.defense_luck,
        attacker=casting.caster.id,
    )
    guard = defense.guard(scene, scene.now(target), args.defense or spell.defenses[0], threat)
    guard, defended = defense.roll_defense(scene, target, guard, threat, total, spell.allowed_defenses)
    margin = total - defended.total
    verdict = f"fails by {margin}" if margin > 0 else "holds"
    text = f"{target.name}, {guard.title}: {defended.total} v {total}, {verdict}"
    brief = f"{total} v {defended.total}" if margin > 0 else f"{total} v {defended.total} fails"
    scene.say("check", text, target=target, totals=[defended.total, total], brief=brief)
    defense.pay(scene, target, guard)
    if margin <= 0:
        defense.after_success(scene, target, casting.caster, guard, threat)
    return guard, defended


def _take_effect(scene: WitcherScene, casting: _Cast, target: Fighter, total: int, margin: int, aim: str) -> None:
    spell = casting.spell
    results = list(spell.results)
    if spell.damage:
        dealt = _deal_damage(scene, casting, target, margin, aim)
        # An effect that comes with damage needs some of that damage to be dealt (D9).
        if not dealt:
            results = [each for each in results if not each.effect]
    if spell.heals_as_typed:
        vitals.regain_hp(scene, target, scene.amount(casting.args.dice, "healing"))
    is_susceptible = any(kind in target.susceptible for kind in _kinds_resisted_by_roll(spell))
    known = {"cost": casting.power, "total": total, "margin": max(margin, 0)}
    origin = Origin(casting.caster, numbers=known, casting=casting.key)
    cause = Cause(casting.caster, sta=casting.power, duration_factor=2 if is_susceptible else 1, origin=origin)
    consequences.apply(scene, target, results, cause)


def _deal_damage(scene: WitcherScene, casting: _Cast, target: Fighter, margin: int, aim: str) -> int:
    spell = casting.spell
    times = 1
    if spell.damage_per_sta:
        times = casting.power
    elif spell.damage_per_margin:
        times = max(margin, 1)
    roll = Roll("damage", _multiply_dice(spell.damage, times), "damage", casting.caster.id)
    cover = sum(each.cover for each in checks.situations_named(scene, casting.args.situations))
    blow = Blow(0, type=spell.type, counts_as=_kinds(spell), cover=cover, past_shields="block" not in spell.defenses)

    def roll_blow() -> Blow:
        # One roll serves every target of an area, unless the margin matters or the GM gave more rolls.
        goes_by_margin = spell.hits_by_margin or spell.damage_per_margin
        if casting.damage is None or goes_by_margin or scene.offers("damage"):
            is_shared = casting.damage is None and not goes_by_margin
            casting.damage = max(scene.roll(roll._replace(shared=is_shared)).total, 0)
        return blow._replace(amount=casting.damage)

    level = level_for(scene.content, margin) if spell.criticals and scene.setting("spell-crits") == "on" else None
    aimed = location_named(scene, target, aim) if aim else None
    hits = max(min(margin, spell.hits_by_margin), 1)
    dealt = 0
    for _ in range(hits):
        with scene.occasion("hit", target):
            dealt += landing.land(
                scene, target, roll_blow, aimed=aimed, level=level, by=casting.caster, past_shields=blow.past_shields
            )
    return dealt


def _kinds(spell: Spell) -> tuple[str, ...]:
    """All the names under which a creature may resist the spell."""
    kinds = (spell.id, *spell.counts_as)
    return kinds if spell.innate else (*kinds, "magic")


def _kinds_resisted_by_roll(spell: Spell) -> tuple[str, ...]:
    """Resistance to these changes the defense roll and the duration. A damaging spell meets it in the damage alone."""
    if spell.damage:
        return ()
    return (*_kinds(spell), *(each.effect for each in spell.results if each.effect))


def _multiply_dice(dice: str, times: int) -> str:
    """Three times `2d6` is `6d6`. Any longer expression is added to itself."""
    number, _, sides = dice.partition("d")
    number = number or "1"
    if number.isdigit() and sides.isdigit():
        return f"{int(number) * times}d{sides}"
    return "+".join([dice] * times)
