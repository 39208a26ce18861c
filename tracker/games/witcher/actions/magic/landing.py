"""A spell at one target: its chance, the defense against it, its damage and its results."""

from attrs import define, evolve

from tracker.dice.asks import Bonus, Roll
from tracker.dice.results import Result
from tracker.games.witcher.actions.magic import counters
from tracker.games.witcher.actions.magic.spells import NO_DEFENSE, CastArguments, spell_behind
from tracker.games.witcher.attack import defense, guards
from tracker.games.witcher.attack.guards import Guard, Threat
from tracker.games.witcher.harm import consequences, landing, vitals
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.harm.criticals import level_for
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.rows.consequences import PLAIN_EFFECTS, Consequence
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.body import blocking_arm, location_named, locations
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.casting import Casting, CastMark
from tracker.model.formulas import names_in
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import numbers
from tracker.rules.hooks import Origin


@define
class Cast:
    """One cast of a spell, as it goes from target to target."""

    caster: Fighter
    spell: Spell
    # The Stamina that was put into it.
    power: int
    args: CastArguments
    total: int
    # A Greater Focus adds this to what defenders must meet.
    harder_by: int = 0
    # A spell that lasts has the key of its casting here.
    key: str = ""
    # The last damage that was rolled, which further targets share.
    damage: int | None = None
    # It has this many targets, and has come to the one at this place among them.
    target_count: int = 1
    place: int = 0
    is_dispelled: bool = False

    @property
    def to_meet(self) -> int:
        return self.total + self.harder_by

    def origin(self, **more: int) -> Origin:
        known = {"cost": self.power, "total": self.to_meet, **more}
        return Origin(self.caster, self.spell.title, known, self.key)


def _cast_behind(scene: WitcherScene, caster: Fighter, kept: Casting) -> Cast:
    return Cast(caster, spell_behind(scene, kept), kept.cost, CastArguments(), kept.total, key=kept.key)


def land_again(scene: WitcherScene, caster: Fighter, kept: Casting, target: Fighter) -> None:
    """The target defends against the total that was first rolled."""
    cast = _cast_behind(scene, caster, kept)
    if any(each.id == kept.aim for each in locations(scene, target)):
        cast.args = CastArguments(aim=kept.aim)
    land(scene, cast, target, may_counter=False)


def resists_again(scene: WitcherScene, caster: Fighter, kept: Casting, target: Fighter) -> bool:
    cast = _cast_behind(scene, caster, kept)
    if not cast.spell.defenses:
        return False
    guard, defended, is_held = defend(scene, cast, target, cast.spell.defenses[0], cast.spell.allowed_defenses)
    defense.after_fumble(scene, target, guard, defended)
    return is_held


def land(scene: WitcherScene, cast: Cast, target: Fighter, chosen: str = "", may_counter: bool = True) -> bool:
    """Bring the spell to one target, who meets it with the chosen defense. Say whether it takes effect."""
    spell = cast.spell
    if Profile(scene, target).is_immune(*kinds_of(spell)):
        scene.say("note", f"{target.name} is immune to {spell.title}", target=target, brief="immune")
        return False
    if spell.chance and not _comes_by_chance(scene, cast, target):
        return False
    aim = cast.args.aim or spell.location
    chosen = chosen or next(iter(spell.defenses), NO_DEFENSE)
    if chosen == NO_DEFENSE:
        margin = _margin_over_dc(scene, cast, target) if spell.must_beat else 1
        if margin > 0:
            _take_effect(scene, cast, target, margin, aim)
        return margin > 0
    known = counters.known_against(scene, target, spell) if may_counter else ()
    guard, defended, is_held = defend(scene, cast, target, chosen, (*spell.allowed_defenses, *known) or (chosen,))
    if not is_held:
        # A Greater Focus makes a spell harder to meet, and adds nothing to its margin.
        margin = max(cast.total - defended.total, 1)
        if spell.must_beat:
            margin = _margin_over_dc(scene, cast, target)
        is_held = margin <= 0
        if not is_held:
            _take_effect(scene, cast, target, margin, aim)
    elif guard.takes_it_on_the_arm and spell.damage:
        _take_effect(scene, cast, target, 0, blocking_arm(scene, target).id)
    defense.after_fumble(scene, target, guard, defended)
    return not is_held


def _comes_by_chance(scene: WitcherScene, cast: Cast, target: Fighter) -> bool:
    percent = numbers.roll(scene, cast.spell.chance, cast.origin(), cast.caster, "chance")
    if scene.chance(percent, cast.spell.title):
        return True
    scene.say("note", f"{cast.spell.title} spares {target.name}", target=target, brief=f"spared by {cast.spell.title}")
    return False


def _margin_over_dc(scene: WitcherScene, cast: Cast, target: Fighter) -> int:
    """A stat in the DC is the target's, so the origin here has no user."""
    dc = numbers.roll(scene, cast.spell.must_beat, Origin(), target, "DC")
    verdict = f"{cast.total} v DC {dc}, {'works' if cast.total > dc else 'fails'}"
    scene.say("check", f"{cast.spell.title} on {target.name}: {verdict}", target=target, brief=verdict)
    return cast.total - dc


def defend(
    scene: WitcherScene, cast: Cast, who: Fighter, chosen: str, allowed: tuple[str, ...]
) -> tuple[Guard, Result, bool]:
    """Roll one defense or counter, pay for it, and say whether it holds."""
    spell, args, total = cast.spell, cast.args, cast.to_meet
    checks.spend_luck(scene, who, args.defense_luck)
    resisting = Profile(scene, who).resistance(*_kinds_resisted_by_roll(spell))
    threat = Threat(
        is_spell=True,
        situations=checks.situations_named(scene, args.situations),
        bonuses=(*resisting, Bonus("mod", args.defense_mod)),
        luck=args.defense_luck,
        attacker=cast.caster.id,
    )
    guard = guards.guard(scene, scene.now(who), chosen, threat)
    guard, defended = defense.roll_defense(scene, who, guard, threat, total, allowed)
    counter = guard.row if guard.row and guard.row.counter else None
    is_held = defended.total > total if counter and counter.counter == "over" else defended.total >= total
    _announce_defense(scene, who, guard, defended.total, total, is_held)
    defense.pay(scene, who, guard)
    if counter:
        is_held = counters.work(scene, who, counter, cast.power, defended) and is_held
        cast.is_dispelled = is_held and not counter.talent
    elif is_held:
        defense.after_success(scene, who, cast.caster, guard, threat)
    return guard, defended, is_held


def _announce_defense(scene: WitcherScene, who: Fighter, guard: Guard, rolled: int, total: int, is_held: bool) -> None:
    failure = f"fails by {total - rolled}" if total > rolled else "fails on a tie"
    verdict = "holds" if is_held else failure
    text = f"{who.name}, {guard.title}: {rolled} v {total}, {verdict}"
    brief = f"{total} v {rolled} fails" if is_held else f"{total} v {rolled}"
    scene.say("check", text, target=who, totals=[rolled, total], brief=brief)


def _take_effect(scene: WitcherScene, cast: Cast, target: Fighter, margin: int, aim: str) -> None:
    spell = cast.spell
    margin = min(margin, spell.most_margin or spell.hits_by_margin or margin)
    origin = cast.origin(margin=margin, **{"target-hp": max(scene.now(target).hp, 0)})
    results = [each for each in spell.results if each not in spell.results_on_caster]
    # An effect that comes with damage needs some of that damage to be dealt (D9).
    if spell.damage and not _deal_damage(scene, cast, target, origin, aim):
        results = [each for each in results if not each.effect]
    if spell.heals_as_typed:
        vitals.regain_hp(scene, target, scene.amount(cast.args.dice, "healing"))
    if spell.undoes == "each-resisted":
        counters.resist_anew(scene, target)
    apply_results(scene, cast, target, results, origin)


def apply_results(scene: WitcherScene, cast: Cast, target: Fighter, results: list[Consequence], origin: Origin) -> None:
    """Apply the results, and mark each effect that they give with the cast, for an escape or a Dispel to beat."""
    spell, before = cast.spell, scene.now(target)
    is_susceptible = any(kind in target.susceptible for kind in _kinds_resisted_by_roll(spell))
    cause = Cause(cast.caster, sta=cast.power, duration_factor=2 if is_susceptible else 1, origin=origin)
    consequences.apply(scene, target, results, cause)
    if spell.innate:
        return
    mark = CastMark(id=spell.id, name=spell.title, total=cast.to_meet, cost=cast.power)
    for id in (each.effect for each in results if each.effect not in PLAIN_EFFECTS):
        earlier, effect = before.effect(id), scene.now(target).effect(id)
        if effect and (earlier is None or earlier.cast):
            effects.put(scene, target, evolve(effect, cast=mark))


def _deal_damage(scene: WitcherScene, cast: Cast, target: Fighter, origin: Origin, aim: str) -> int:
    spell, margin = cast.spell, origin.numbers["margin"]
    times = 1
    if spell.damage_per_sta:
        times = cast.power
    elif spell.damage_per_margin:
        times = max(margin, 1)
    roll = Roll("damage", _multiply_dice(spell.damage, times), "damage", cast.caster.id)
    cover = sum(each.cover for each in checks.situations_named(scene, cast.args.situations))
    blow = Blow(0, type=spell.type, counts_as=kinds_of(spell), cover=cover, past_shields="block" not in spell.defenses)
    blow = blow._replace(traits=spell.traits, nonlethal="nonlethal" in spell.traits)

    def roll_blow() -> Blow:
        # One roll serves every target of an area, unless each hit has its own or the GM gave more rolls.
        is_rolled_anew = spell.hits_formula or spell.damage_per_margin
        if cast.damage is None or is_rolled_anew or scene.offers("damage"):
            is_shared = cast.damage is None and not is_rolled_anew
            cast.damage = max(scene.roll(roll._replace(shared=is_shared)).total, 0)
        return blow._replace(amount=cast.damage)

    level = level_for(scene.content, margin) if spell.criticals and scene.setting("spell-crits") == "on" else None
    aimed = location_named(scene, target, aim) if aim else None
    dealt = 0
    for _ in range(_hits_on_one(scene, cast, origin)):
        with scene.occasion("hit", target):
            if "everywhere" in spell.traits:
                dealt += landing.land_everywhere(scene, target, roll_blow(), by=cast.caster)
            else:
                dealt += landing.land(
                    scene, target, roll_blow, aimed=aimed, level=level, by=cast.caster, past_shields=blow.past_shields
                )
    return dealt


def _hits_on_one(scene: WitcherScene, cast: Cast, origin: Origin) -> int:
    """Hits that do not go by the margin are dealt out evenly, and the first targets get any that are over."""
    formula = cast.spell.hits_formula
    hits = max(numbers.roll(scene, formula, origin, cast.caster, "hits"), 1)
    if not formula or "margin" in names_in(formula):
        return hits
    share, over = divmod(hits, cast.target_count)
    return share + 1 if cast.place < over else share


def kinds_of(spell: Spell) -> tuple[str, ...]:
    """All the names under which a creature may resist the spell."""
    kinds = (spell.id, *spell.counts_as)
    return kinds if spell.innate else (*kinds, "magic")


def _kinds_resisted_by_roll(spell: Spell) -> tuple[str, ...]:
    """Resistance to these changes the defense roll and the duration. A damaging spell meets it in the damage alone."""
    if spell.damage:
        return ()
    return (*kinds_of(spell), *(each.effect for each in spell.results if each.effect))


def _multiply_dice(dice: str, times: int) -> str:
    """Three times `2d6` is `6d6`. Any longer expression is added to itself."""
    number, _, sides = dice.partition("d")
    number = number or "1"
    if number.isdigit() and sides.isdigit():
        return f"{int(number) * times}d{sides}"
    return "+".join([dice] * times)
