"""The actions that are not attacks: running, recovering, shaking off an effect, springing an ambush."""

from attrs import evolve

from tracker.dice.asks import Bonus
from tracker.errors import Refusal
from tracker.games.witcher.harm import acting, conditions, consequences, flight, saves, vitals
from tracker.games.witcher.rows.moves import OtherAction
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.checks import BonusArguments
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.combatant import Effect
from tracker.rules.arguments import Who
from tracker.rules.common import effects
from tracker.rules.hooks import Departure


class DoArguments(Who):
    action: str = ""
    footing: tuple[str, ...] = ()
    height: int = 0
    extra: bool = False


def do(scene: WitcherScene, args: DoArguments) -> None:
    action = scene.content.row(OtherAction, args.action)
    if action.whole_turn and args.extra:
        raise Refusal(f"To {action.title} takes the whole turn, and cannot be an extra action.")
    for who in scene.one_by_one(scene.many(args.who)):
        vitals.pay_for_extra_action(scene, who, args.extra)
        deed = "" if action.is_free and not args.extra else action.title
        if action.recovers:
            acting.note_deed(scene, who, deed, is_extra=False)
            conditions.end_effects_with_flag(scene, who, "ends-on-acting")
        else:
            acting.note_action(scene, who, deed, args.extra, next((each.effect for each in action.results), ""))
        if action.whole_turn:
            acting.spend_whole_turn(scene, who)
        if action.runs:
            acting.warn_if_held(scene, who)
        distance = f", up to {Profile(scene, who).run} m" if action.runs else ""
        duration = " (the whole turn)" if action.whole_turn else ""
        text = f"{who.name}: {action.title}"
        scene.say("action", f"{text}{distance}{duration}", actor=who, told=text)
        if action.recovers:
            recover(scene, who)
        if action.readies:
            _ready(scene, who)
        consequences.apply(scene, who, action.results)
        if args.height:
            flight.set_height(scene, who, args.height)
        if action.runs:
            for footing in checks.situations_named(scene, args.footing):
                consequences.apply(scene, who, footing.results)


def recovery(profile: Profile) -> int:
    """The Stamina that one turn of recovering gives."""
    return profile.rec().value + sum(each.add for each in profile.on("recover"))


def recover(scene: WitcherScene, who: Fighter) -> None:
    vitals.regain_stamina(scene, who, recovery(Profile(scene, scene.now(who))), "recovering")


def leave_fight(scene: WitcherScene, who: Fighter, how: Departure) -> None:
    """One who flees takes its mount, and all who ride with it. One who surrenders gets down."""
    steed = scene.find(who.mount)
    leaving = [who]
    if how == "flees":
        acting.warn_if_held(scene, who)
        if steed and steed.state == "up":
            leaving = [each for each in scene.combatants if steed.id in (each.id, each.mount) and each.state == "up"]
    for each in leaving:
        scene.update(each, state="fled", departure="surrendered" if how == "surrenders" else "")
        scene.say("state", f"{each.name} {how}", target=each, told=True, brief=how)
        conditions.end_holds_of(scene, each)
        conditions.end_holds_on(scene, each, how)
    if len(leaving) == 1:
        conditions.unseat(scene, who)
        saves.let_go(scene, who)


def _ready(scene: WitcherScene, who: Fighter) -> None:
    """One action puts one thing right: the first weapon in trouble, or else a prosthetic that was knocked off."""
    weapon = next((each for each in who.weapons if each.trouble), None)
    loose = next((each for each in who.prosthetics if not each.on), None)
    if weapon:
        scene.update(who, weapons=tuple(evolve(each, trouble="") if each is weapon else each for each in who.weapons))
        scene.say("gear", f"{who.name}'s {weapon.title} is ready again", actor=who)
    elif loose:
        prosthetics = tuple(evolve(each, on=True) if each is loose else each for each in who.prosthetics)
        scene.update(who, prosthetics=prosthetics)
        scene.say("gear", f"{who.name}'s prosthetic {loose.part} is back on", actor=who)
    else:
        raise Refusal(f"{who.name} has nothing dropped, stuck, jammed or unloaded.")


class CheckArguments(BonusArguments):
    skill: str = ""
    dc: int | None = None
    hearing: bool = False


def skill_check(scene: WitcherScene, args: CheckArguments) -> None:
    skill = args.skill
    for who in scene.one_by_one(scene.many(args.who)):
        vitals.pay_for_extra_action(scene, who, args.extra)
        if args.extra:
            acting.note_deed(scene, who, "skill check", is_extra=True)
        extra = checks.declared_bonuses(scene, who, args)
        if skill == "awareness" and args.hearing:
            extra.append(Bonus("not by sight", -sum(each.add for each in Profile(scene, who).on("sight"))))
        roll = checks.skill_roll(scene, who, skill, extra, dc=args.dc)
        rolled = checks.total(scene, roll._replace(together=True)).total
        verdict = ""
        if args.dc is not None:
            verdict = f" v DC {args.dc}, {'passes' if rolled > args.dc else 'fails'}"
        scene.say("check", f"{roll.purpose}: {rolled}{verdict}", actor=who, totals=[rolled])


def ambush(scene: WitcherScene, args: BonusArguments) -> None:
    """The least stealthy ambusher gives them all away. The unaware stay so through the first round."""
    band = [each for each in scene.many(args.who) if not each.vehicle]
    victims = [each for each in scene.many(args.target) if not each.vehicle]
    if not band or not victims:
        raise Refusal("An ambush needs somebody on each side; a vehicle neither hides nor notices.")
    rolls = [checks.skill_roll(scene, who, "stealth", checks.declared_bonuses(scene, who, args)) for who in band]
    totals = [checks.total(scene, roll._replace(together=True)).total for roll in rolls]
    shares_stealth = all("shared-stealth" in who.knacks for who in band)
    stealth = max(totals) if shares_stealth else min(totals)
    scene.say("check", f"Ambush: Stealth {stealth}", totals=[stealth])
    unaware = []
    for victim in scene.one_by_one(victims):
        roll = checks.skill_roll(scene, victim, "awareness", name="defense")
        noticed = checks.total(scene, roll._replace(together=True)).total
        verdict = "notices" if noticed >= stealth else "unaware"
        scene.say("check", f"{victim.name}: Awareness {noticed}, {verdict}", target=victim, totals=[noticed])
        if noticed < stealth:
            unaware.append(effects.gain(scene, victim, Effect(id="ambushed", until=max(scene.round, 1))))
    if unaware and not scene.round:
        scene.remind("Each ambusher has one attack before initiative is rolled")
