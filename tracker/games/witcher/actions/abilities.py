"""The cost and the roll of a talent or a monster's power."""

from collections.abc import Sequence

from tracker.dice.asks import Bonus
from tracker.errors import Refusal
from tracker.games.witcher.actions import surgery
from tracker.games.witcher.harm import acting, vitals
from tracker.games.witcher.rows.consequences import Ability, EffectRule
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.moves import Strike
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.checks import BonusArguments
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.casting import Casting
from tracker.rules.common.mechanisms import abilities, numbers
from tracker.rules.hooks import Attempt, Origin, Source
from tracker.text import listed, sentence_case

_TIMES_THE_STAT = 3


class TalentArguments(abilities.UseArguments, BonusArguments):
    dc: str = ""
    wound: str = ""


def use(scene: WitcherScene, args: TalentArguments) -> None:
    row = scene.content.row(Ability, args.ability)
    if other_way := played_otherwise(scene, row):
        raise Refusal(f"{sentence_case(row.title)} {other_way}.")
    if args.extra and row.takes == "turn":
        raise Refusal(f"{sentence_case(row.title)} takes the whole turn, and cannot be an extra action.")
    if row.needs_gms_dc and not args.dc and (row.results or row.on_wound):
        raise Refusal(f"{sentence_case(row.title)} needs the total to beat: dc=N.")
    abilities.use(scene, args)


def played_otherwise(scene: WitcherScene, row: Ability) -> str:
    """How an ability that `use` cannot play is played, in words that follow its name. For any other it is empty."""
    strikes = [each.id for each in scene.content.all(Strike).values() if each.rolls_talent and each.talent == row.id]
    if strikes:
        return f"is a way to attack: give the attack the word {listed(strikes)}"
    if any(each.talent == row.id for each in scene.content.all(Defense).values()):
        return "is a defense: name it as the attack or the spell comes"
    return "is rolled by itself, when damage leaves its bearer dying" if row.defies_death else ""


def attempt(
    scene: WitcherScene, who: Fighter, ability: Source[Ability], targets: Sequence[Fighter], args: TalentArguments
) -> Attempt | None:
    """One roll serves every target."""
    row = ability.row
    _pay(scene, who, row, args.extra)
    for target in targets:
        if row.not_with and target.effect(row.not_with):
            why = scene.content.row(EffectRule, row.not_with).text
            scene.warn(f"{row.title} should not work on {target.name}. {why}".strip(), target)
    made = _roll(scene, who, ability, targets or [who], args) if row.stat else Attempt({each.id: 0 for each in targets})
    if made and row.left:
        scene.remind(f"{row.title}, left to you: {row.left}", who)
    return made


def _pay(scene: WitcherScene, who: Fighter, row: Ability, is_extra: bool) -> None:
    if row.is_action or is_extra:
        acting.note_action(scene, who, row.title, is_extra)
    if row.takes == "turn":
        acting.spend_whole_turn(scene, who)
    vitals.pay_for_extra_action(scene, who, is_extra)
    vitals.spend_stamina(scene, who, row.sta, row.title)


def _roll(
    scene: WitcherScene, who: Fighter, ability: Source[Ability], targets: Sequence[Fighter], args: TalentArguments
) -> Attempt | None:
    row = ability.row
    assert row.stat
    # The numbers to beat come first, so that a patient with no wound is refused before any die is asked for.
    dcs = {target.id: _dc(scene, who, ability, target, args) for target in scene.one_by_one(targets, "DC")}
    bonuses = [Bonus(row.title, ability.amount), *checks.declared_bonuses(scene, who, args)]
    roll = checks.skill_roll(scene, who, row.stat, bonuses, dc=dcs[targets[0].id] if len(dcs) == 1 else None)
    total = checks.total(scene, roll._replace(purpose=f"{who.name}'s {row.title}")).total
    if row.needs_gms_dc and not args.dc:
        scene.say("check", f"{who.name}'s {row.title}: {total}", actor=who, totals=[total])
        return Attempt({each.id: 0 for each in targets}, total)
    margins = {}
    for target in scene.one_by_one(targets, "against"):
        needed = dcs[target.id]
        if needed is None:
            needed = checks.total(scene, checks.skill_roll(scene, target, row.against, name="defense")).total
        verdict = f"{total} v {needed}, {'works' if total > needed else 'fails'}"
        scene.say("check", f"{row.title} on {target.name}: {verdict}", target=target, totals=[total], brief=verdict)
        if total > needed:
            margins[target.id] = min(total - needed, row.most_margin or total - needed)
            if row.on_wound:
                surgery.apply(scene, scene.now(target), row, args.wound, margins[target.id])
    return Attempt(margins, total) if margins else None


def _dc(
    scene: WitcherScene, who: Fighter, ability: Source[Ability], target: Fighter, args: TalentArguments
) -> int | None:
    """The GM's DC stands in for any other. It is None if the target rolls, or if there is nothing to beat."""
    row = ability.row
    wounds_dc = surgery.dc_of_wound(scene, target, row, args.wound) if row.on_wound else None
    if args.dc:
        return scene.amount(args.dc, "DC")
    if row.against:
        return None
    if row.dc_stat:
        return _TIMES_THE_STAT * Profile(scene, target)[row.dc_stat]
    if row.dc:
        return numbers.roll(scene, row.dc, Origin(who, numbers={"rank": ability.amount}), who, "DC")
    return wounds_dc


def resists_again(scene: WitcherScene, kept: Casting, target: Fighter) -> bool:
    """A tie goes to the target, as it did at first."""
    skill = scene.content.row(Ability, kept.id).against
    return bool(skill) and checks.beats(scene, target, skill, kept.total - 1, f"resisting {kept.name}")
