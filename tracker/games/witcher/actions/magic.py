"""Signs and spells: Stamina, Vigor, the casting roll, and what lands."""

from attrs import evolve, frozen

from tracker.dice.asks import Bonus, Roll
from tracker.dice.results import Result
from tracker.errors import Refusal
from tracker.games.witcher.attack import defense, riding
from tracker.games.witcher.attack.defense import Threat
from tracker.games.witcher.harm import conditions, consequences, fumbles, landing, vitals, weapons
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.harm.criticals import level_for
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.rows.basics import DamageType
from tracker.games.witcher.rows.consequences import Consequence, EffectRule
from tracker.games.witcher.rows.moves import Defense, Situation, Spell
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.body import location_named
from tracker.games.witcher.sheet.checks import RollArguments
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.text import listed, sentence_case

UNLISTED = "unlisted"
NO_DEFENSE = "undefended"
_MOST_SIGN_STA = 7
_HP_PER_EXCESS_STA = 5
_GREATER_FOCUS = 2


@frozen(kw_only=True)
class CastArguments(RollArguments):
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


def cast(scene: WitcherScene, args: CastArguments) -> None:
    (caster,) = scene.many(args.who)
    spell = _spell(scene, args)
    power = _power(spell, args)
    targets = scene.many(args.target) or ([caster] if spell.on_self else [])
    _check(scene, caster, spell, targets, args)
    conditions.note_action(scene, caster)
    if spell.is_attack and caster.mount and not riding.keeps_control(scene, caster, riding.ATTACK_DC, []):
        scene.say("attack", f"{caster.name} loses the spell, and pays nothing for it", actor=caster)
        return
    roll = _casting_roll(scene, scene.now(caster), spell, targets, args)
    is_rolled = not spell.dc and (spell.is_attack or not spell.innate)
    result = checks.total(scene, roll) if is_rolled else Result(spell.dc)
    on = f" on {listed((each.name for each in targets), 'and')}" if targets and targets != [caster] else ""
    text = f"{caster.name} {'uses' if spell.innate else 'casts'} {spell.title}{on}"
    seen = not any(each.hidden for each in targets)
    scene.say("attack", f"{text}: {result.total}" if is_rolled else text, actor=caster, told=text if seen else "")
    vitals.pay_for_extra_action(scene, caster, args.extra)
    if not spell.innate:
        pay(scene, caster, spell, power)
        if result.fumble and not fumbles.magic_fumble(scene, caster, result.fumble, spell.element):
            return
    if not targets:
        scene.remind(f"{sentence_case(spell.title)} ({spell.range}): {spell.text}")
    shared: dict[str, int] = {}
    for place, target in enumerate(targets):
        if place and is_rolled and scene.offers("attack"):
            result = checks.total(scene, roll)
        _land(scene, caster, scene.now(target), spell, power, result, args, shared)
    scene.remember(caster, spell=spell.id)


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


def _check(scene: WitcherScene, caster: Fighter, spell: Spell, targets: list[Fighter], args: CastArguments) -> None:
    if "no-magic" in Profile(scene, caster).flags and not spell.innate:
        raise Refusal(f"{caster.name} can work no magic while the dimeritium lasts.")
    if not targets and (spell.is_attack or spell.innate):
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


def _situations(scene: WitcherScene, args: CastArguments) -> tuple[Situation, ...]:
    return tuple(scene.content.row(Situation, id) for id in args.situations)


def _casting_roll(
    scene: WitcherScene, caster: Fighter, spell: Spell, targets: list[Fighter], args: CastArguments
) -> Roll:
    profile = Profile(scene, caster)
    bonuses = profile.skill_bonuses("spell-casting")
    if spell.is_attack:
        bonuses += [*profile.bonuses("attack"), *(Bonus(each.title, each.attack) for each in _situations(scene, args))]
    if spell.is_attack and len(targets) == 1:
        bonuses += [*profile.versus(targets[0].id), *Profile(scene, targets[0]).as_target()]
    bonuses += [
        Bonus(
            "greater focus", _GREATER_FOCUS * any("greater-focus" in each.traits for each in weapons.in_hand(caster))
        ),
        *checks.declared(scene, caster, args),
    ]
    if args.aim and (target := scene.one(args.target)):
        aimed = location_named(scene, target, args.aim)
        bonuses.append(Bonus(f"aim at the {aimed.title}", aimed.aim))
    return checks.open_roll("attack", "casting", caster, (bonus for bonus in bonuses if bonus.amount))


def pay(scene: WitcherScene, caster: Fighter, spell: Spell, power: int) -> None:
    """Stamina, less any focus; and hit points for what passes Vigor this round."""
    caster = scene.now(caster)
    focus = max((each.focus for each in weapons.in_hand(caster)), default=0)
    cost = max(power - focus, 1)
    vitals.spend_stamina(scene, caster, cost, f"{spell.title} with focus {focus}" if focus else spell.title)
    earlier = caster.cast_sta if scene.head.running and caster.cast_in == scene.round else 0
    if scene.head.running:
        scene.update(caster, cast_in=scene.round, cast_sta=earlier + cost)
    if (excess := min(earlier + cost - caster.vigor, cost)) > 0:
        why = f"{earlier + cost} STA this round, Vigor {caster.vigor}: {excess} × {_HP_PER_EXCESS_STA}"
        vitals.lose_hp(scene, caster, excess * _HP_PER_EXCESS_STA, why, cause="overexertion")
        if scene.setting("overexertion") == "elemental":
            fumbles.elemental_effect(scene, caster, spell.element)


def _land(
    scene: WitcherScene,
    caster: Fighter,
    target: Fighter,
    spell: Spell,
    power: int,
    cast: Result,
    args: CastArguments,
    shared: dict[str, int],
) -> None:
    profile = Profile(scene, target)
    # A spell that deals damage meets resistances in the damage order; any other, in its roll and its duration.
    kinds = (*_kinds(spell), *(() if spell.damage else (each.effect for each in spell.results if each.effect)))
    if profile.is_immune(*_kinds(spell)):
        scene.say("note", f"{target.name} is immune to {spell.title}", target=target)
        return
    margin, guard, defended = cast.total, None, Result(0)
    if spell.defenses and args.defense != NO_DEFENSE:
        luck = checks.spend_luck(scene, target, args.defense_luck)
        bonuses = (*([] if spell.damage else profile.resistance(*kinds)), *luck)
        threat = Threat(is_spell=True, situations=_situations(scene, args), bonuses=bonuses, by=caster.id)
        guard = defense.guard(scene, scene.now(target), args.defense or spell.defenses[0], threat)
        guard, defended = defense.roll_defense(scene, target, guard, threat, cast.total, spell.allowed_defenses)
        margin = cast.total - defended.total
        verdict = f"fails by {margin}" if margin > 0 else "holds"
        scene.say("check", f"{target.name}, {guard.title}: {defended.total} v {cast.total}, {verdict}", target=target)
        defense.pay(scene, target, guard)
        if margin <= 0:
            defense.after_success(scene, target, caster, guard, threat)
    on_the_arm = guard is not None and guard.row is not None and guard.row.takes_it_on_the_arm
    if margin > 0 or guard is None or (on_the_arm and spell.damage):
        aim = (args.aim or spell.location) if margin > 0 or guard is None else "left-arm"
        dealt = _damage(scene, caster, target, spell, power, margin if guard else 1, aim, shared, args)
        if spell.heals_as_typed:
            vitals.regain_hp(scene, target, scene.amount(args.dice, "healing"))
        doubled = not spell.damage and any(kind in target.susceptible for kind in kinds)
        # A chance that comes with damage needs some of it dealt (D9).
        results = (each for each in spell.results if dealt or not spell.damage or not each.effect)
        consequences.apply(scene, target, results, Cause(caster, sta=power, duration_factor=1 + doubled))
    if guard:
        defense.after_fumble(scene, target, guard, defended)


def _damage(
    scene: WitcherScene,
    caster: Fighter,
    target: Fighter,
    spell: Spell,
    power: int,
    margin: int,
    aim: str,
    shared: dict[str, int],
    args: CastArguments,
) -> int:
    if not spell.damage:
        return 0
    times = power if spell.damage_per_sta else max(margin, 1) if spell.damage_per_margin else 1
    roll = Roll("damage", _times(spell.damage, times), "damage", caster.id)
    cover = sum(each.cover for each in _situations(scene, args))
    blow = Blow(0, type=spell.type, counts_as=_kinds(spell), cover=cover, past_shields="block" not in spell.defenses)

    def rolled_blow() -> Blow:
        # One roll serves every target of an area, unless the GM gave more.
        if spell.hits_by_margin or spell.damage_per_margin or "damage" not in shared or scene.offers("damage"):
            shared["damage"] = max(scene.roll(roll).total, 0)
        return blow._replace(amount=shared["damage"])

    level = level_for(scene.content, margin) if spell.criticals and scene.setting("spell-crits") == "on" else None
    aimed = location_named(scene, target, aim) if aim else None
    hits = max(min(margin, spell.hits_by_margin), 1)
    return sum(landing.land(scene, target, rolled_blow, aimed=aimed, level=level, by=caster) for _ in range(hits))


def _kinds(spell: Spell) -> tuple[str, ...]:
    return (spell.id, *spell.counts_as, *(() if spell.innate else ("magic",)))


def _times(dice: str, times: int) -> str:
    number, _, sides = dice.partition("d")
    return (
        f"{int(number or 1) * times}d{sides}"
        if sides.isdigit() and (number or "1").isdigit()
        else "+".join([dice] * times)
    )
