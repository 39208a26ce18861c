"""What each declared field means to the odds. `test_every_field.py` sets the stage that these cases vary."""

from tests.forecast.every_field import Idle, Moves, Said, idle
from tracker.games.argosa.rows.basics import ATTRIBUTES, THREATS, Calling, CheckRule, Consequence, Loss, Trigger
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.options import Unarmed
from tracker.games.argosa.rows.trauma import Trauma, TraumaResult
from tracker.games.argosa.sheet.fighter import Wound
from tracker.model.combatant import Effect

# With these words only a Nat 1 misses, so a change in the damage shows in few attacks.
SURE = "mod=30"
EVERY_HIT = {"nat19": tuple(range(2, 21))}
TWICE = {"attacks": 2}
AXE = Weapon(id="axe", damage="30", together=True)
TABLE = [
    Trauma(id="scratch", table="cuts", rolls=(1,)),
    Trauma(id="gash", table="cuts", rolls=(2,), always=TraumaResult(damage="30")),
]
LOST_LEFT_ARM = Wound(id="severed-arm-or-hand", outcome="failure", limb="left", part="arm")
LOST_RIGHT_ARM = Wound(id="severed-arm-or-hand", outcome="failure", limb="right", part="arm")
ROGUE = {"calling": "rogue", "level": 9}
EXPOSED = {"modifiers": {"attacked": 30}}
DEATH = TraumaResult(fate="dead")
HARDY = {"luck": 10, "stats": {"con": 21}}
ON_THE_TABLE = {"words": SURE, "result": {"fate": "dead"}, "weapon": {"special": "", "table": "cuts"}, "rows": TABLE}
# A failed save against the Nat 19 effect kills.
SAVE_OR_DIE = {"result": {}, "words": SURE, "bo": {"luck": 2}}
GHOSTLY = {"traits": ("immune-to-plain-weapons",)}
VENOM = Consequence(nature="poison", save="con", half=True, damage="6d6")
DEADLY_VENOM = (Consequence(save="con", fate="dead"), Consequence(if_save="passed", damage="20"))

WEAPON = {
    "weapon.rolled_attacks": Moves("1d4", words=SURE),
    "weapon.counts_as": Moves(("cold-iron",), words=SURE, bo=GHOSTLY),
    "weapon.results": Moves((VENOM,), words=SURE, bo={"luck": 5}),
    "weapon.results, after a save": Moves(DEADLY_VENOM, words=SURE, bo={"luck": 5}),
    "weapon.results, with no damage": Moves((VENOM,), words=SURE, weapon={"damage": "0"}, bo={"luck": 5}),
    "weapon.results, which leave it Helpless": Moves((Consequence(effect="helpless"),), words=SURE, weapon=TWICE),
    "weapon.results, of a contest": Said("some of what the blade brings", (Consequence(contest="str", fate="dead"),)),
    "weapon.nat19_results": Moves((Consequence(chance=50, trauma="gash"),), words=SURE, weapon=EVERY_HIT, rows=TABLE),
    "weapon.ammo": Idle("An empty quiver only warns."),
    "weapon.damage": Moves("5d6+10", words=SURE),
    "weapon.type": Moves("fire", words=SURE, bo={"susceptible": ("fire",)}),
    "weapon.accuracy": Moves(20),
    "weapon.table": Moves("cuts", words=SURE, weapon=EVERY_HIT, rows=TABLE),
    "weapon.die": Moves("2d2", words=SURE, weapon=EVERY_HIT | {"table": "cuts"}, rows=TABLE),
    "weapon.special": Moves("gash", words=SURE, weapon=EVERY_HIT, rows=TABLE),
    "weapon.follow_up": Moves("attack", words=SURE, weapon={"nat19": tuple(range(9, 21))}),
    "weapon.instead": Moves(("gash",), words=SURE, weapon=EVERY_HIT, rows=TABLE),
    "weapon.nat19": Moves(tuple(range(5, 21)), words=SURE, weapon={"special": "gash"}, rows=TABLE),
    "weapon.crit": Moves(5, words=SURE),
    "weapon.hands": Moves("either", words=f"{SURE} two-handed", weapon={"damage": "1"}),
    "weapon.ranged": Moves(ana={"stats": {"str": 3, "perc": 21}}),
    "weapon.thrown_table": Moves("cuts", words=SURE, weapon=EVERY_HIT | {"ranged": True}, rows=TABLE),
    "weapon.reloads": Moves(words=SURE, weapon=TWICE),
    "weapon.charge_times": Moves(3, words=f"{SURE} charge"),
    "weapon.attacks": Moves(2, words=SURE),
    "weapon.together": Moves(words=SURE, more_weapons=(AXE,)),
    "weapon.thrown": Idle("It only allows the attack's words thrown and melee."),
    "weapon.natural": Moves(words=SURE, ana={"wounds": (LOST_LEFT_ARM, LOST_RIGHT_ARM)}),
    "weapon.claws": Moves(words=SURE, weapon=TWICE | {"natural": True}, ana={"wounds": (LOST_LEFT_ARM,)}),
    **idle("The attack never reads it.", "weapon", "init range reach"),
}

RESULT = {
    "result.damage": Moves("5d6", words=SURE, result={}),
    "result.fate": Moves("dead", words=SURE, result={}),
    "result.fate, of no hit points": Moves("zero", words=SURE, result={}, bo={"side": "party"}),
    "result.fate, of flight": Moves("fled", words=SURE, result={}, weapon=TWICE),
    "result.does": Moves(("second-hit",), words=SURE, result={}),
    "result.does, to a shield": Said(
        "a shield lost between attacks", ("drop-shield",), result={}, weapon=TWICE, bo={"shield": True}
    ),
    "result.then": Moves("gash", words=SURE, result={}, rows=TABLE),
    "result.then_table": Moves("cuts", words=SURE, result={}, rows=TABLE),
    "result.then_dice": Moves("2d2", words=SURE, result={"then_table": "cuts"}, rows=TABLE),
    "result.effects": Moves(
        ("test-effect",), result={}, effect=EXPOSED, bearer="", weapon={"attacks": 4}, bo={"ac": 15}
    ),
    "result.effects, which leave it Helpless": Moves(("helpless",), words=SURE, result={}, weapon=TWICE),
    "result.effects, which put it out": Moves(("knocked-out",), words=SURE, result={}),
    "result.lasts": Moves("for-good", words=SURE, result={}, trauma={"flags": ("out",)}),
    **{
        f"result.{time}": Moves("1d6", words=SURE, result={}, trauma={"flags": ("out",)})
        for time in ("days", "hours", "minutes", "rounds")
    },
    **idle("It counts only after the attack.", "result", "loses care rest fatal"),
    "result.takes": Idle("It counts only for a later trauma, and injuries between attacks are said to be left out."),
}

TRAUMA = {
    "trauma.always": Moves(DEATH, words=SURE, result={}),
    "trauma.success": Moves(DEATH, words=SURE, result={}, trauma={"save": "plain"}),
    "trauma.failure": Moves(DEATH, words=SURE, result={}, trauma={"save": "plain"}),
    "trauma.save": Moves("con", words=SURE, result={}, trauma={"save": "plain", "failure": DEATH}, bo=HARDY),
    "trauma.save_for": Moves("pcs", words=SURE, result={}, trauma={"save": "plain", "failure": DEATH}),
    "trauma.save_disadv": Moves(words=SURE, result={}, trauma={"save": "plain", "failure": DEATH}),
    "trauma.table": Moves("cuts", trauma={"rolls": (1,)}, **ON_THE_TABLE),
    "trauma.rolls": Moves((1,), trauma={"table": "cuts", "rolls": (3,)}, **ON_THE_TABLE),
    "trauma.needs": Moves("a tail", trauma={"table": "cuts", "rolls": (3,), "otherwise": "roll-again"}, **ON_THE_TABLE),
    "trauma.otherwise": Moves("roll-again", trauma={"table": "cuts", "rolls": (3,), "needs": "a tail"}, **ON_THE_TABLE),
    "trauma.holds": Moves(("helpless",), words=SURE, result={"lasts": "for-good"}, weapon=TWICE),
    "trauma.strikes": Moves(
        "tail",
        words=SURE,
        result={},
        trauma={"save": "plain", "failure": DEATH},
        rows=[Trauma(id="docked", strikes="tail", always=TraumaResult(lasts="for-good", takes=True))],
        bo={"wounds": (Wound(id="docked"),)},
    ),
    "trauma.loss": Said("an attribute falling to 0", Loss(of=("con",), dice="2d6"), result={}),
    "trauma.item": Said("injuries between attacks", "armor", result={"lasts": "until-repaired"}, weapon=TWICE),
    **idle("It only shapes an injury, which is said to be left out.", "trauma", "part region if_both magic_resists"),
    **idle("It counts only after the attack.", "trauma", "keeps_prone weapon_tick bandage cure setback"),
}

SITUATION = {
    "situation.only": Moves("ranged", situation={"bonus": 20}),
    "situation.bonus": Moves(20),
    "situation.cover": Moves(20),
    "situation.disadv": Moves(),
    "situation.outnumbering": Moves(bearer="ana", effect={"modifiers": {"outnumbering": 20}}),
    "situation.single": Moves(words=SURE, weapon=TWICE),
    "situation.gives": Moves("test-effect", effect={"modifiers": {"attack": 20}}, bearer=""),
}

EFFECT = {
    "effect.triggers": Said("what test effect sets off", (Trigger(at="is-hit", results=(Consequence(heal="5"),)),)),
    "effect.temporary_hp": Idle("It counts only as the effect is gained."),
    **idle("It counts only as the effect is gained.", "modifier", "max-hp temp-hp"),
    "effect.modifiers": Moves({"str": 11}, bearer="ana", words=SURE),
    "effect.adv": Moves(("attacked",)),
    "effect.disadv": Moves(("attacked",)),
    "effect.caps": Moves({"str": 3}, bearer="ana", words=SURE),
    "effect.miss_chance": Moves(66, bearer="ana", words=SURE),
    "effect.cover": Moves(20),
    "effect.flags": Moves(("helpless",)),
    "effect.immune": Moves(("fire",), words=SURE, weapon={"type": "fire"}),
    "effect.nature": Moves(
        "mind",
        words=SURE,
        result={"effects": ("test-effect",)},
        effect={"flags": ("out",)},
        bearer="",
        bo={"immune": ("mind",)},
    ),
    "effect.when_acting": Moves(CheckRule(checks=("will",)), bearer="ana", words=SURE),
    "effect.when_acting, with damage": Said(
        "Ana falling to test effect", CheckRule(checks=("will",), damage="1d6"), bearer="ana", ana={"hp": 3}
    ),
    "effect.ends_with": Moves("attack", bearer="ana", effect={"modifiers": {"damage": 30}}, weapon=TWICE, words=SURE),
    "effect.wakes": Moves(
        words=SURE, result={"fate": "dead"}, bo={"side": "party", "hp": 0, "state": "down"}, weapon={"ranged": True}
    ),
    "effect.when_struck": Idle("A failure costs only the target's next action."),
    "effect.held": Idle("A hold that ends as its holder falls can change only an attack on another target."),
    "effect.drains": Idle("It counts only as the condition is gained."),
    **idle(
        "It acts as turns pass, and not during an attack.",
        "effect",
        "rounds tick tick_type physical ending urge reminder",
    ),
    "effect.words": Idle("They only help a lookup to find it."),
    "effect.tone": Idle("It is only a color."),
    "flag.magic-attacks": Moves(bearer="ana", words=SURE, bo=GHOSTLY),
    "flag.magic-weapons-only": Moves(words=SURE),
    "flag.wards-off-weapons": Moves(words=SURE),
    "flag.halves-weapon-damage": Moves(words=SURE),
    **idle("It counts only between turns.", "flag", "off-turn-attacks regenerates-at-zero"),
    "flag.invisible": Moves(words=SURE),
    "flag.sees-invisible": Moves(bearer="ana", words=SURE, bo={"effects": (Effect(id="unseen"),)}),
    **idle("It bears only on casting.", "flag", "mute no-spells no-blessings atoning"),
    **idle("It bears only on casting.", "modifier", "casting blessing"),
    "flag.helpless": Moves(),
    "flag.out": Moves(words=SURE, result={"effects": ("test-effect",)}, bearer=""),
    "flag.sightless": Moves(bearer="ana", bo={"effects": (Effect(id="blind"),)}),
    "flag.unsteady": Moves(bearer="ana", words=f"{SURE} charge"),
    "flag.half-armor": Moves(bo={"armor": "heavy", "ac": 20}),
    "flag.surprised": Moves(words=SURE, ana=ROGUE),
    "flag.surprised, on the second target": Moves(line="Ana Cy,Bo", words=SURE, ana=ROGUE),
    "flag.veteran": Moves(
        words=SURE,
        result={},
        trauma={"save": "plain", "save_for": "veterans", "failure": DEATH},
        bo={"luck": 16},
    ),
    "flag.sun-shy": Moves(bearer="ana", words=SURE, settings={"sunlight": "on"}),
    "flag.goring-charge": Moves(bearer="ana", words=f"{SURE} charge", weapon={"table": "cuts"}, rows=TABLE),
    "flag.one-handed": Moves(bearer="ana", words=f"{SURE} two-handed", weapon={"hands": "either", "damage": "1"}),
    **idle("It only warns of the attack.", "flag", "no-action cannot-move no-charge"),
    **idle("It bears only on the target's own free attacks.", "flag", "no-free-attacks rampage"),
    **idle("The attack never reads it.", "flag", "protector acts-last no-rest sluggish leader"),
    "modifier.attack": Moves(20, bearer="ana"),
    "modifier.melee-attack": Moves(20, bearer="ana"),
    "modifier.outnumbering": Moves(20, bearer="ana", words="outnumber", bo={"ac": 20}),
    "modifier.damage": Moves(20, bearer="ana", words=SURE),
    "modifier.check": Moves(-8, bearer="ana", words=SURE, effect={"when_acting": CheckRule(checks=("will",))}),
    "modifier.attacked": Moves(20),
    "modifier.melee-attacked": Moves(20),
    "modifier.attacked-by-sighted": Moves(20),
    "modifier.ac": Moves(20),
    "modifier.luck": Moves(14, trauma={"save": "plain", "failure": DEATH}, **SAVE_OR_DIE),
    **{
        f"modifier.luck-{each}": Moves(14, trauma={"save": each, "failure": DEATH}, **SAVE_OR_DIE)
        for each in ATTRIBUTES
    },
    **idle("The attack never reads it.", "modifier", "init morale death"),
}

BOW = {"ranged": True}
SNEAK = Calling(id="test-class", sneak_dice=("3d6",))
FISTS = {"line": "Ana Bo unarmed", "bearer": "ana", "words": SURE}
BLIND = {"effects": (Effect(id="blind"), Effect(id="test-effect"))}
CLASSES = {
    "weapon.explodes": Moves(words=SURE, weapon={"damage": "10d2"}),
    "effect.floors": Moves({"str": 21}, bearer="ana", words=SURE),
    "effect.unarmed": Moves(Unarmed(damage="3d10"), **FISTS),
    "effect.melee_crit": Moves(5, bearer="ana", words=SURE),
    "effect.fixed_ac": Moves(30),
    "effect.fells_at": Moves(95, bearer="ana", words=SURE),
    "flag.small": Moves(bearer="ana", words=f"{SURE} two-handed", weapon={"hands": "either", "damage": "1"}),
    "flag.dex-in-melee": Moves(bearer="ana", words=SURE, ana={"stats": {"dex": 21}}),
    "flag.extra-unarmed": Moves(bearer="ana", words=SURE, ana={"stats": {"str": 21}}),
    "flag.off-hand": Moves(bearer="ana", words="second-weapon"),
    "flag.rethrows-fumbles": Moves(bearer="ana", words=f"{SURE} disadv"),
    "flag.sure-shot": Moves(bearer="ana", weapon=BOW, situation={"cover": 20}),
    "flag.top-melee-damage": Moves(bearer="ana", words=SURE, weapon={"damage": "1d20"}),
    "flag.top-ranged-damage": Moves(bearer="ana", words=SURE, weapon=BOW | {"damage": "1d20"}),
    "flag.finisher": Moves(bearer="ana", words=SURE, ana={"calling": "test-class"}, bo={"hp": 50}, rows=[SNEAK]),
    "flag.clear-sight": Moves(words=SURE, ana=BLIND, bearer=""),
    "flag.blind-sense": Moves(words=SURE, ana=BLIND, bearer=""),
    "flag.lucky-company": Idle("It counts in the Luck save's own chance, which is tested as modifier.luck."),
    "flag.no-fumbles": Idle("It only spares a free attack, which is said to be left out."),
    "flag.needs-free-hand": Idle("It only switches a style's other fields on."),
    **idle("The attack never reads it.", "flag", "rearguard alert hardy companion"),
    "modifier.melee-damage": Moves(20, bearer="ana", words=SURE),
    "modifier.melee-trauma": Moves(
        1, bearer="ana", words=SURE, weapon=EVERY_HIT | {"table": "cuts", "die": "1d2"}, rows=TABLE
    ),
    "modifier.two-handed-damage": Idle("Only advantage on it counts."),
    "effect.adv, on damage": Moves(
        ("two-handed-damage",), bearer="ana", words=SURE, weapon={"hands": "two", "damage": "1d40"}
    ),
    "modifier.second-weapon": Moves(20, bearer="ana", words="second-weapon"),
    "modifier.attacked-leaving": Moves(20, words="leaving"),
    "modifier.extra-attacks": Moves(1, bearer="ana", words=SURE),
    "modifier.shield": Moves(20, bo={"shield": True}),
    "modifier.ac-unless-heavy": Moves(20, bo={"ac": None}),
    "modifier.damage-taken": Moves(-8, words=SURE),
    "modifier.physical-damage-taken": Moves(-8, words=SURE),
    **{
        f"modifier.against-{threat}": Moves(
            14,
            words=SURE,
            bo={"luck": 2},
            weapon={"results": (Consequence(save="plain", against=threat, fate="dead"),)},
        )
        for threat in THREATS
    },
    **idle("The attack never reads it.", "modifier", "max-luck max-rerolls"),
    "modifier.reasoning": Moves(-8, bearer="ana", words=SURE, effect={"when_acting": CheckRule(checks=("int",))}),
}

ATTACK = {
    "attack.who": Moves("Ana,Cy Bo", line="Ana Bo", words=SURE),
    "attack.target": Moves("Ana Bo,Cy", line="Ana Bo", words=SURE),
    "attack.weapon": Moves("axe", words=SURE, more_weapons=(AXE,)),
    "attack.attacks": Moves("once", words=SURE, weapon=TWICE),
    "attack.adv": Moves("adv"),
    "attack.disadv": Moves("disadv"),
    "attack.two-handed": Moves("two-handed", words=SURE, weapon={"hands": "either", "damage": "1"}),
    "attack.instead": Moves("instead", words=SURE, result={}, weapon={"instead": ("gash",)}, rows=TABLE),
    "attack.thrown": Moves("thrown", weapon={"thrown": True}, ana={"stats": {"str": 3, "perc": 21}}),
    "attack.melee": Moves("melee", weapon={"thrown": True, "ranged": True}, ana={"stats": {"str": 3, "perc": 21}}),
    "attack.situations": Moves("three-quarter-cover", bo={"ac": 16}),
    "attack.knockout": Moves("knockout", words=SURE, bo={"hp": 5}),
    "attack.knockout, with no trauma": Moves(
        "knockout", words=SURE, result={"fate": "dead"}, bo={"side": "party", "hp": 5}
    ),
    "attack.mod": Moves("mod=20"),
    "attack.mod, on a dying PC": Moves(
        "mod=20", words="knockout", result={"fate": "dead"}, bo={"side": "party", "hp": 0, "state": "down"}
    ),
    "attack.mod, on one who has fled": Moves("mod=20", result={"fate": "dead"}, bo={"state": "fled"}),
    "attack.counts-as": Moves("cold-iron", words=SURE, bo=GHOSTLY),
    "attack.miss": Moves("miss=66", words=SURE),
}

FIELDS = WEAPON | RESULT | TRAUMA | SITUATION | EFFECT | CLASSES | ATTACK
