"""Casting a spell or a blessing, from its cost to its Dark & Dangerous Magic check."""

from collections.abc import Sequence

from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.games.argosa.actions import reactions
from tracker.games.argosa.actions.magic import undoing
from tracker.games.argosa.attack import action, dark_magic, spell_effects
from tracker.games.argosa.harm import acting
from tracker.games.argosa.rows.magic import DARK_MAGIC, REBUKE, Spell
from tracker.games.argosa.sheet import checks, class_uses, limits, questions, spellcraft
from tracker.games.argosa.sheet.checks import Verdict
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.arguments import Who, WhoAndTarget
from tracker.rules.common.mechanisms import numbers, stock, triggers
from tracker.rules.hooks import Origin
from tracker.text import counted, listed


class CastArguments(WhoAndTarget):
    spell: str = ""
    adv: bool = False
    disadv: bool = False
    mod: int = 0


class MishapArguments(WhoAndTarget):
    table: str = DARK_MAGIC
    row: int | None = None


class TallyArguments(Who):
    item: bool = False


def cast(scene: ArgosaScene, args: CastArguments) -> None:
    """Cast the spell, and then make any rampage that it provokes."""
    with reactions.rampages_afterwards(scene):
        _cast(scene, args)


def _cast(scene: ArgosaScene, args: CastArguments) -> None:
    (who,) = scene.many(args.who)
    spell = scene.content.row(Spell, args.spell)
    targets = _targets(scene, who, spell, scene.many(args.target))
    profile = Profile(scene, who)
    blesses = spellcraft.is_blessing(profile, spell)
    _announce(scene, who, spell, targets)
    for objection in spellcraft.objections(profile, spell):
        scene.warn(objection, who)
    if spell.takes == "nothing":
        _work(scene, who, spell, targets, is_great=False)
        return
    if spell.takes == "action-and-use" and not acting.takes_action(scene, who):
        return
    _pay(scene, scene.now(who), spell)
    triggers.fire(scene, who, "casts")

    is_favoured = blesses and _spends_favour(scene, scene.now(who))
    verdict = _roll_casting(scene, scene.now(who), spell, args, is_favoured)
    if verdict.passed:
        _work(scene, who, spell, targets, verdict.great)
    else:
        scene.say("state", f"{who.name}'s {spell.title} fails", actor=who, told=True, brief="it fails")
    if is_favoured or scene.now(who).gone or (verdict.passed and _always_brings_a_mishap(spell)):
        return
    table, target = REBUKE if blesses else DARK_MAGIC, next(iter(targets), None)
    if verdict.terrible:
        dark_magic.roll_on(scene, who, table, target)
    else:
        dark_magic.check_tally(scene, who, table, target)


def _targets(scene: ArgosaScene, who: Fighter, spell: Spell, named: Sequence[Fighter]) -> list[Fighter]:
    targets = list({each.id: each for each in named}.values())
    if not spell.aim and any(result.kept for result in spell.on_caster):
        # The caster has it anyway, and so takes up no target's place and makes no save.
        return [each for each in targets if each.id != who.id]
    if spell.aim == "self" and spell.range.lower() not in ("", "self"):
        # It works on a corpse or a thing, which the GM may name, and all that comes of it is the caster's.
        return [who]
    if spell.aim == "self" and any(each.id != who.id for each in targets):
        scene.warn(f"{spell.title} is for its caster alone", who)
    if targets or not spell.aim or (spell.aim == "foe" and spell.is_area):
        return targets
    if spell.aim == "foe":
        raise Refusal(f"{spell.title} needs a target.")
    return _fellows(scene, who) if spell.takes == "nothing" else [who]


def _fellows(scene: ArgosaScene, who: Fighter) -> list[Fighter]:
    others = [each for each in scene.combatants if each.is_pc and each.side == who.side and each.id != who.id]
    return [who, *(each for each in others if not each.gone)]


def _announce(scene: ArgosaScene, who: Fighter, spell: Spell, targets: Sequence[Fighter]) -> None:
    others = listed((each.name for each in targets if each.id != who.id), "and")
    text = f"{who.name} casts {spell.title} on {others}" if others else f"{who.name} casts {spell.title}"
    scene.say("action", text, spell.text, actor=who, others=targets, told=True)
    for target in targets:
        if target.gone:
            scene.warn(target.standing, target)
    scene.remember(who, spell=spell.id)
    if targets and spell.aim == "foe":
        scene.remember(who, target=targets[-1].id)


def _pay(scene: ArgosaScene, who: Fighter, spell: Spell) -> None:
    """A use is spent, and counts toward the day's limit, whether or not the spell works."""
    if spellcraft.MONSTER_SPELLS in who.ranks:
        stock.take(scene, who, spellcraft.MONSTER_SPELLS, who.ranks[spellcraft.MONSTER_SPELLS])
    elif who.calling:
        class_uses.spend(scene, who)
    if spellcraft.daily_limit(Profile(scene, who), spell) is not None:
        limits.count(scene, who, "day", spell.id)


def _spends_favour(scene: ArgosaScene, who: Fighter) -> bool:
    if not who.favour or not questions.ask_yes_or_no(scene, "favour", f"Spend {who.name}'s Favour?", True):
        return False
    scene.update(who, favour=False)
    scene.say("note", f"{who.name} spends Favour", actor=who, told=who.side == "party", brief="spends Favour")
    return True


def _roll_casting(scene: ArgosaScene, who: Fighter, spell: Spell, args: CastArguments, is_favoured: bool) -> Verdict:
    """With Favour nothing can fail, and a spell-like blessing rolls only for a Great Success."""
    if is_favoured and spell.school == "blessing":
        return Verdict(passed=True)
    profile, how = Profile(scene, who), checks.Circumstances(args.mod, args.adv, args.disadv)
    check = spellcraft.casting_check(profile, spellcraft.is_blessing(profile, spell), how)
    verdict = checks.roll_check(scene, who, check._replace(rerollable=not is_favoured))
    if is_favoured and not verdict.passed:
        scene.say("note", f"{who.name}'s Favour makes it a success", actor=who, brief="Favour makes it a success")
        return Verdict(passed=True)
    return verdict


def _always_brings_a_mishap(spell: Spell) -> bool:
    return any(result.mishap and result.chance == 100 for result in spell.on_caster)


def _work(scene: ArgosaScene, who: Fighter, spell: Spell, named: Sequence[Fighter], is_great: bool) -> None:
    if is_great and spell.great:
        scene.remind(f"{spell.title}, Great Success: {spell.great}", who)
    origin = spell_effects.origin_of(who, spell, is_great)
    variant = spell_effects.pick_variant(scene, spell, is_great)
    targets = []
    for target in scene.one_by_one(_within_reach(scene, who, spell, named, origin), "shield"):
        if not (spell.directional and action.sacrifices_shield(scene, target)):
            targets.append(target)
    spell_effects.take_effect(scene, spell, targets, origin, variant)
    if variant and variant.undoes:
        for target in scene.one_by_one(targets, "undoing"):
            undoing.undo(scene, scene.now(who), target, variant.undoes, spell.title)


def _within_reach(
    scene: ArgosaScene, who: Fighter, spell: Spell, named: Sequence[Fighter], origin: Origin
) -> Sequence[Fighter]:
    """Those who are named first. The count is rolled only if it could leave somebody out."""
    formula = (spell.great_targets if origin.is_great else "") or spell.targets
    if formula and spell.counts_hd:
        return _within_hit_dice(scene, who, spell, named, origin, formula)
    if not formula or len(named) <= dice(numbers.dice_of(scene, formula, origin, who)).lowest:
        return named
    count = max(numbers.roll(scene, formula, origin, who, f"how many {spell.title} reaches"), 0)
    if left_out := named[count:]:
        text = f"{spell.title} reaches {counted(count, 'target')}: not {listed(each.name for each in left_out)}"
        scene.say("note", text, actor=who, others=left_out, totals=[count])
    return named[:count]


def _within_hit_dice(
    scene: ArgosaScene, who: Fighter, spell: Spell, named: Sequence[Fighter], origin: Origin, formula: str
) -> Sequence[Fighter]:
    """The weakest come first. Each counts as at least 1 HD, but one whom the spell cannot touch counts as none."""
    touched = [each for each in named if spell_effects.can_touch(scene, spell, spell.results_on_targets, each, origin)]
    costs = {each.id: max(each.hd_or_level, 1) for each in touched if not each.gone}
    if sum(costs.values()) <= dice(numbers.dice_of(scene, formula, origin, who)).lowest:
        return named
    hit_dice = numbers.roll(scene, formula, origin, who, f"how many HD {spell.title} reaches")
    spent, left_out = 0, []
    for each in sorted(touched, key=lambda each: each.hd_or_level):
        spent += costs.get(each.id, 0)
        if spent > hit_dice:
            left_out.append(each)
    if left_out:
        text = f"{spell.title} reaches {hit_dice} HD: not {listed(each.name for each in left_out)}"
        scene.say("note", text, actor=who, others=left_out, totals=[hit_dice])
    return [each for each in named if each not in left_out]


def open_fight(scene: ArgosaScene) -> None:
    """What is always on begins by itself, unless its caster owes atonement."""
    for who in scene.combatants:
        for id in who.spells:
            spell, profile = scene.content.row(Spell, id), Profile(scene, scene.now(who))
            is_on = any(casting.id == id for casting in who.castings)
            if spell.takes == "nothing" and not is_on and who.state == "up" and not profile.has("atoning"):
                with scene.occasion(id, who):
                    _work(scene, who, spell, _targets(scene, who, spell, ()), is_great=False)


def mishap(scene: ArgosaScene, args: MishapArguments) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        dark_magic.roll_on(scene, who, args.table, scene.one(args.target), args.row)


def tally_check(scene: ArgosaScene, args: TallyArguments) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        blesses = Profile(scene, who).calling.casts == "blessings" and not args.item
        die = spellcraft.ITEM_DIE if args.item else ""
        dark_magic.check_tally(scene, who, REBUKE if blesses else DARK_MAGIC, die=die)
