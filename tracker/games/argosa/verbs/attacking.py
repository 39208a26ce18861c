"""The attack verb, and what its prompt offers."""

from tracker.games.argosa.actions import reactions
from tracker.games.argosa.attack import plan
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.harm import landing
from tracker.games.argosa.odds.odds import of_attack
from tracker.games.argosa.rows.basics import MATERIALS
from tracker.games.argosa.rows.gear import Situation, Weapon
from tracker.games.argosa.rows.wording import weapon_text
from tracker.games.argosa.sheet import gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.arguments import Ids, Who, to_stored
from tracker.rules.best_attack import most_damaging
from tracker.rules.params import actor, fixed, flag, number, picked, rows, target
from tracker.rules.ruleset import Option, Param, Verb

MOD = number("mod", "the GM's own modifier to the roll", lowest=-100, highest=100, rare=True, title="modifier")
KNOCKOUT = flag("knockout", "a target brought to 0 hp lives; an armed attack is at -2 to hit", rare=True)
COUNTS_AS = Param(
    "counts-as",
    "option",
    "word",
    "what the weapon is, if the sheet does not say so; some monsters need it",
    many=True,
    options=fixed(*MATERIALS),
    rare=True,
    title="weapon is",
)


def first_named(scene: ArgosaScene, args: Who) -> Fighter | None:
    """The first fighter that a half-typed command names, or else the one whose turn it is."""
    for id in args.who:
        who = scene.find(id)
        if who:
            return who
    return scene.acting


def _weapon_options(scene: ArgosaScene, args: AttackArguments) -> list[Option]:
    holders = scene.many(args.who)
    if not holders and scene.acting:
        holders = [scene.acting]
    weapons = [weapon for who in holders for weapon in who.weapons]
    weapons.append(scene.content.row(Weapon, "unarmed"))
    by_id = {weapon.id: weapon for weapon in weapons}
    return [Option(weapon.id, weapon.title, weapon_text(weapon)) for weapon in by_id.values()]


def _usual_weapon(scene: ArgosaScene, args: AttackArguments) -> str | None:
    """The weapon that the GM picked for this attacker, or else the one that does most to the target."""
    who = first_named(scene, args)
    if who is None or len(args.who) > 1:
        return None
    for weapon in gear.usable_weapons(scene, who):
        if weapon.id == picked(who, "weapon"):
            return weapon.id
    return _best_weapon(scene, who, args.target[:1])


def _best_weapon(scene: ArgosaScene, who: Fighter, target_ids: Ids) -> str:
    """There is no map, so a melee weapon is weighed only against melee weapons, and a missile against missiles."""
    drawn = gear.in_hand(scene, who)
    others = [each for each in gear.usable_weapons(scene, who) if each.id != drawn.id and each.ranged == drawn.ranged]
    # Weapons that strike together make the same action, whichever of them is named.
    others = [each for each in others if not (each.together and drawn.together)]
    if not target_ids or not others:
        return drawn.id
    attacks = {
        each.id: to_stored(AttackArguments(who=(who.id,), target=target_ids, weapon=each.id, attacks="full"))
        for each in (drawn, *others)
    }
    return most_damaging(scene, of_attack, attacks)


def _chosen_weapon(scene: ArgosaScene, args: AttackArguments) -> Weapon:
    who = first_named(scene, args)
    return plan.chosen_weapon(scene, who, args) if who else scene.content.row(Weapon, "unarmed")


def _has_several_attacks(scene: ArgosaScene, args: AttackArguments) -> bool:
    who = first_named(scene, args)
    full_action = AttackArguments(weapon=_chosen_weapon(scene, args).id, attacks="full")
    weapons = plan.weapons_of_action(scene, who, full_action) if who else []
    return len(weapons) > 1 or any(weapon.rolled_attacks for weapon in weapons)


def _usual_attacks(scene: ArgosaScene, args: AttackArguments) -> str | None:
    return "full" if _has_several_attacks(scene, args) else None


def _can_use_both_hands(scene: ArgosaScene, args: AttackArguments) -> bool:
    return _chosen_weapon(scene, args).hands == "either"


def _has_alternative(scene: ArgosaScene, args: AttackArguments) -> bool:
    return bool(_chosen_weapon(scene, args).instead)


def _can_be_thrown(scene: ArgosaScene, args: AttackArguments) -> bool:
    weapon = _chosen_weapon(scene, args)
    return weapon.thrown and not weapon.ranged


def _can_be_kept_in_hand(scene: ArgosaScene, args: AttackArguments) -> bool:
    weapon = _chosen_weapon(scene, args)
    return weapon.thrown and weapon.ranged


def _target_minds_the_material(scene: ArgosaScene, args: AttackArguments) -> bool:
    for target_id in args.target:
        who = scene.find(target_id)
        if who and landing.minds_the_material(Profile(scene, who)):
            return True
    return False


ATTACK = Verb(
    "attack",
    "one action's attacks, from the roll to the trauma",
    (
        actor(many=True),
        target(),
        Param(
            "weapon",
            "option",
            "word",
            "one of the attacker's weapons, or unarmed",
            options=_weapon_options,
            suggest=_usual_weapon,
            keeps_pick=True,
            if_empty="each one's own",
        ),
        Param(
            "attacks",
            "option",
            "word",
            "how many attacks to make",
            options=fixed(full="every attack of the action", once="only one attack"),
            suggest=_usual_attacks,
            when=_has_several_attacks,
        ),
        flag("adv", "advantage: roll two dice, and keep the higher", title="advantage"),
        flag("disadv", "disadvantage: roll two dice, and keep the lower", title="disadvantage"),
        flag("two-handed", "hold the weapon in both hands, for +1 damage", when=_can_use_both_hands),
        flag(
            "instead",
            "on a Nat 19, take the weapon's alternative to trauma",
            rare=True,
            when=_has_alternative,
            title="instead of trauma",
        ),
        flag("thrown", "throw a melee weapon", when=_can_be_thrown),
        flag("melee", "strike with a throwing weapon, and keep it in hand", when=_can_be_kept_in_hand),
        Param(
            "situations",
            "option",
            "word",
            "what the tracker cannot see, such as a charge or cover",
            many=True,
            options=rows(Situation),
        ),
        KNOCKOUT,
        COUNTS_AS._replace(rare=False, when=_target_minds_the_material),
        MOD,
        number(
            "miss", "the percent chance to miss anyway, as in the dark", highest=100, rare=True, title="miss chance"
        ),
    ),
    reactions.attack,
    key="a",
    reviewed=True,
    group="Attacks",
)
