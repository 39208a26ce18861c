"""What each declared field means to the odds. `test_every_field.py` sets the stage that these cases vary."""

from tests.forecast.every_field import Idle, Moves, Said, idle
from tracker.games.witcher.rows.consequences import Consequence, Trigger
from tracker.games.witcher.rows.fumbles import Fumble
from tracker.games.witcher.rows.gear import Armor, Weapon
from tracker.games.witcher.sheet.fighter import Wound

# With these words a blow all but always hits, so a change in its damage shows in few attacks.
SURE = "mod=30"
TWO = {"blows": 2}
ANYWHERE = {"location": ""}
CRITICALS = {"criticals": True}
WITH_AN_ITEM = {"skill": ""}
SWORD = Weapon(id="sword", damage="30", types=("slashing",), reliability=10)
GREAT_SHIELD = Weapon(id="pavise", damage="1", shield="heavy", reliability=10, skill="small-blades")
ARMED = {"weapons": (SWORD,)}
# Only a stunned or hindered target of this skill can be hit.
NIMBLE = {"skills": {"dodge": 20}}
HINDERED = {"modifiers": {"defense": "-30"}}
HINDERS = (Consequence(effect="test-effect"),)
PACK = "Ana,Cy Bo test-strike test-defense"
RIDING = {"ana": {"mount": "cy", "skills": {"melee": 40, "riding": 40}}, "cy": {"ram": "3d6"}}
IN_THE_DARK = {"memory": {"light": "dark"}}
BOW = {"weapon": {"missile": "bow", "range": "100 m"}}
FAR = "Ana Bo test-strike test-defense distance=400"
SHOT = {"weapon": BOW["weapon"], "words": f"{SURE} ammo=test-ammo"}
ELSE = "what else the blade does"
DAMAGE = {"damage": "20"}
# A first blow that hits gives the effect to the target, and so makes the second blow sure.
GIVEN_BY_A_HIT = {"strike": TWO, "effect": HINDERED, "bearer": ""}
# Bo's usual defense always works, but becomes a dodge where it cannot serve.
AS_USUAL = {
    "line": "Ana Bo test-strike usual",
    "defense": {"modifier": 30},
    "bo": {"habits": {"defense": "test-defense"}},
}

WEAPON = {
    "weapon.skill": Moves("small-blades", ana={"skills": {"small-blades": 30}}),
    "weapon.damage": Moves("5d6+10", words=SURE),
    "weapon.types": Moves(("fire",), words=SURE, bo={"susceptible": ("fire",)}),
    "weapon.accuracy": Moves(20),
    "weapon.reliability": Moves(0, words=SURE, more_weapons=(SWORD,)),
    "weapon.hands": Moves(2, words="mod=2", ana={"wounds": (Wound(id="dismembered-arm", limb="left"),)}),
    "weapon.missile": Moves("bow", words=SURE, ana={"stats": {"body": 13}}),
    "weapon.attacks": Moves(3, words=SURE, strike={"all_attacks": True}),
    "weapon.silver": Moves("3d6", words=SURE, bo={"creature": "necrophage"}),
    "weapon.traits": Moves(("improved-piercing",), words=SURE, armor={"sp": 8}),
    "weapon.chances": Moves({"test-effect": 90}, **GIVEN_BY_A_HIT),
    "weapon.chances, of a worse wound": Moves(
        {"test-effect": 90}, words=SURE, strike=TWO, effect={"struck_bonus": "20"}, bearer=""
    ),
    "weapon.chances, with no damage": Moves(
        {"test-effect": 90},
        line="Ana,Cy Bo test-strike",
        weapon={"damage": ""},
        cy={"weapons": (SWORD,), "skills": {}},
        ana={"skills": {"melee": 30}},
        effect=HINDERED,
        bearer="",
    ),
    "weapon.results": Moves((Consequence(damage="5d6"),), words=SURE, bo={"hp": 28}),
    "weapon.results, not on the arm": Moves((Consequence(damage="30"),), defense={"takes_it_on_the_arm": True}),
    "weapon.stun": Moves(-9, strike=TWO, words="mod=10 defense-mod=10"),
    "weapon.defenses": Moves(("reposition",), **AS_USUAL),
    "weapon.severed_for": Said("the blade being cut off", 5, strike=TWO, defense=WITH_AN_ITEM, bo=ARMED),
    "weapon.shield": Moves("heavy", words=f"{SURE} blade"),
    "weapon.encumbrance": Moves(12, ana={"stats": {"ref": 13}, "skills": {}}),
    "weapon.oil": Moves("necrophage", words=SURE, bo={"creature": "necrophage"}),
    "weapon.swung_with": Moves(
        "small-blades", words="melee", weapon={"missile": "thrown"}, ana={"skills": {"small-blades": 30}}
    ),
    "weapon.trouble": Moves("dropped", words=SURE, more_weapons=(SWORD,)),
    **idle("The attack never reads it.", "weapon", "max_reliability focus description"),
    "weapon.range": Moves("400 m", words="distance=20", weapon={"missile": "thrown", "range": "10 m"}),
    "weapon.modifiers": Moves({"attack": "+20"}),
    "missile.thrown": Moves(words="mod=10", defense={"thrown_modifier": 30}),
    "missile.bow": Moves(words=SURE, strike={"bow_blows": 3}),
    "missile.crossbow": Moves(words=SURE, ana={"stats": {"body": 13}}),
    "missile.spit": Moves(situation={"unaware": True}),
    "trait.armor-piercing": Moves(words=SURE, armor={"sp": 2, "resists": ("slashing",)}),
    "trait.improved-piercing": Moves(words=SURE, armor={"sp": 8}),
    "trait.ablating": Moves(words=SURE, strike=TWO, armor={"sp": 8}),
    "trait.crushing": Moves(words=SURE, strike=TWO, armor={"sp": 8}),
    "trait.past-armor": Moves(words=SURE, armor={"sp": 8}),
    "trait.past-hide": Moves(words=SURE, bo={"sp": {"torso": 8}}),
    "trait.everywhere": Moves(words=SURE),
    "trait.balanced": Moves(words=SURE, strike=CRITICALS | ANYWHERE),
    "trait.meteorite": Moves(words=SURE, bo={"creature": "beast"}, settings={"novels": "on"}),
    "trait.natural": Moves(words=SURE, ana={"stats": {"body": 13}}),
    "trait.no-bonus": Moves(words=SURE, ana={"stats": {"body": 13}}),
    "trait.unarmed": Moves(words=SURE, bo={"sta": 10}),
    "trait.brawling": Moves(words=f"{SURE} punch"),
    "trait.nonlethal": Idle("It only allows the attack's word nonlethal."),
    "trait.slow-reload": Idle("The weapon is unloaded after the attack's last blow."),
    **idle("The attack never reads it.", "trait", "long-reach grappling greater-focus concealment"),
}

RESULT = {
    "result.damage": Moves("5d6", words=SURE, bo={"hp": 28, "major": True}),
    "result.nonlethal": Moves(words=SURE, result=DAMAGE, bo={"hp": 25, "sta": 20}),
    "result.knockout": Moves(words=SURE),
    "result.when": Moves("quen=first", words=SURE, result=DAMAGE),
    "result.chance": Moves(25, words=SURE, result=DAMAGE),
    "result.effect": Moves("test-effect", **GIVEN_BY_A_HIT),
    "result.stun_save": Moves(-9, strike=TWO, words="mod=10 defense-mod=10"),
    "result.on": Said(ELSE, "user", strike=TWO, result={"effect": "prone"}),
    "result.check": Said(ELSE, "physique", result=DAMAGE),
    "result.under": Said(ELSE, "body", result=DAMAGE),
    "result.chance_per_sta": Said(ELSE, 10, result=DAMAGE),
    "result.hits": Said(ELSE, "head", result=DAMAGE),
    "result.heal": Said(ELSE, "1d6"),
    "result.strikes": Said(ELSE, "self"),
    "result.amount": Said(ELSE, 3, strike=TWO, result={"effect": "yrden"}),
    "result.strength": Said(ELSE, "3", strike=TWO, result={"effect": "yrden"}),
    "result.damage, as a formula": Said(ELSE, "{body}"),
    **idle("It counts only after the attack.", "result", "minutes hours days until summons count restores"),
    **idle("Only a casting or an effect's trigger has any use for it.", "result", "kept changes_side grows sets"),
    "result.clear": Said(ELSE, "prone", strike=TWO),
    "result.weapon": Said(ELSE, "dropped", strike=TWO),
    "result.taken": Said(ELSE, strike=TWO),
    "result.wear": Said(ELSE, "1d6", strike=TWO),
    **idle("It is part of a check, which is said to be left out.", "result", "dc against_cast if_passed against"),
    **idle("Only a spell has Stamina put into it.", "result", "amount_per_sta amount_per_two_sta"),
    **idle("It is only told to the GM.", "result", "note meters meters_by_body"),
    **idle("It counts only after the attack.", "result", "rounds held_by loses_turn"),
    "result.dismount": Idle("A rider defends as one on foot does."),
    "result.breaks_thrown": Idle("Nobody defends with a thrown weapon."),
    **idle("Nothing is struck on the way unless the GM says so.", "result", "per_meter_on_impact push"),
    "result.falls": Said(ELSE, "6"),
    "result.mount_too": Idle("Only a mishap in the saddle has a mount to hurt."),
}

ARMOR = {
    "armor.sp": Moves(6, words=SURE),
    "armor.covers": Moves(("head",), words=SURE, armor={"sp": 6, "covers": ()}, strike={"location": "head"}),
    "armor.resists": Moves(("slashing",), words=SURE, armor={"sp": 2}),
    "armor.modifiers": Moves({"dodge": "-20"}),
    "armor.description": Idle("It is only words."),
    "armor.worn": Moves({"torso": 5}, words=SURE, armor={"sp": 8}),
    "armor.encumbrance": Moves(12, bo={"stats": {"ref": 13}, "skills": {}}),
    "armor.layer": Moves(
        "heavy", armor={"sp": 1}, more_armor=(Armor(id="shirt", covers=("body",), sp=1),), words="mod=-2"
    ),
}

STRIKE = {
    "strike.results": Moves(HINDERS, **GIVEN_BY_A_HIT),
    "strike.to_hit": Moves(20),
    "strike.blows": Moves(2, words=SURE),
    "strike.bow_blows": Moves(2, words=SURE, weapon={"missile": "bow"}),
    "strike.all_attacks": Moves(words=SURE, weapon={"attacks": 2}),
    "strike.two_weapons": Moves(words=SURE, more_weapons=(SWORD,)),
    "strike.damage": Moves("x2", words=SURE),
    "strike.harmless": Moves(words=SURE),
    "strike.criticals": Moves(words="mod=10"),
    "strike.nonlethal": Moves(words=SURE, bo={"hp": 5, "sta": 10}),
    "strike.nonlethal, over two blows": Moves(words=SURE, strike=TWO, bo={"sta": 15}),
    "strike.nonlethal, from hit points": Moves(words=SURE, bo={"hp": 5}, settings={"nonlethal": "hp"}),
    "strike.location": Moves("head", words=SURE),
    "strike.weapon": Moves("sword", words=SURE, more_weapons=(SWORD,)),
    "strike.monsters_use": Moves("sword", words="mod=5", more_weapons=(SWORD,)),
    "strike.with_shield": Moves(words=SURE, more_weapons=(GREAT_SHIELD,)),
    "strike.defenses": Moves(("reposition",), line="Ana Bo test-strike", bo=NIMBLE),
    "strike.feint": Moves(20, ana={"skills": {"deceit": 3}}),
    "strike.if_blocked": Said(
        "what a blocked test strike does", HINDERS, line=PACK, defense=WITH_AN_ITEM | {"wears": True}, bo=ARMED
    ),
    "strike.rolls_talent": Moves(strike={"talent": "whirl"}, ana={"ranks": {"whirl": 30}}),
    "strike.pierces": Moves(words=SURE, armor={"sp": 2, "resists": ("slashing",)}),
    "strike.hits": Moves(2, words=SURE),
    "strike.sta": Idle("Its last Stamina pays for all the blows."),
    **idle("It only refuses the attack, or warns of it.", "strike", "heroic not_with needs whole_turn talent sweeps"),
}

DEFENSE = {
    "defense.results": Moves(
        HINDERS, strike=TWO, effect={"modifiers": {"attack": "+30"}}, bearer="", words="defense-mod=8"
    ),
    "defense.results, for the defender": Moves(
        (Consequence(on="user", effect="intangible"),),
        line=PACK,
        ana={"skills": {}},
        cy={"skills": {"melee": 40}},
    ),
    "defense.results, which stun the attacker": Moves(
        (Consequence(effect="stun"),), strike={"blows": 4}, words="mod=10 defense-mod=10"
    ),
    "defense.results, by chance": Said(
        "the rolls that follow a test defense", (Consequence(chance=50, effect="prone"),), strike=TWO
    ),
    "defense.skill": Moves("athletics", bo=NIMBLE),
    "defense.modifier": Moves(-20),
    "defense.thrown_modifier": Moves(-20, weapon={"missile": "thrown"}),
    "defense.wears": Said(
        "Bo's sword breaking",
        strike=TWO,
        defense=WITH_AN_ITEM,
        bo={"weapons": (Weapon(id="sword", damage="1", reliability=1),)},
    ),
    "defense.takes_it_on_the_arm": Moves(words="defense-mod=30"),
    "defense.free": Moves(words="mod=10 defense-mod=30", bo={"sta": 0, "defended_in": 0}),
    "defense.fumbles": Said(
        "what a fumble does",
        "slips",
        rows=[Fumble(id="slip", table="slips", rolls=tuple(range(1, 11)), results=(Consequence(damage="1d6"),))],
    ),
    "defense.stops": Moves("melee", weapon={"missile": "bow"}, **AS_USUAL),
    "defense.spells_only": Moves(**AS_USUAL),
    "defense.counter": Idle("Only a spell is countered."),
    "defense.needs": Moves("phase", **AS_USUAL),
    "defense.talent": Moves("parry-arrows", **AS_USUAL),
    "defense.crushed": Moves(weapon={"traits": ("crushing",)}, **AS_USUAL),
    "defense.moves": Idle("It is only told to the GM."),
}

SITUATION = {
    "situation.attack": Moves(20),
    "situation.defense": Moves(-20),
    "situation.evasion": Moves(-20),
    "situation.cover": Moves(6, words=SURE),
    "situation.unaware": Moves(bo=NIMBLE),
    "situation.dc": Moves(30, situation={"unaware": True}),
    "situation.size": Moves(20, situation={"unaware": True}),
    "situation.one_handed": Moves(
        words="mod=2", weapon={"hands": 2}, ana={"wounds": (Wound(id="dismembered-arm", limb="left"),)}
    ),
    "situation.light": Moves("dark", situation={"defense": -20}, effect={"flags": ("dark-vision",)}),
    "situation.up_to": Moves("x9", line=FAR, **BOW, situation={"attack": 30}),
    "situation.needs": Moves("prone", line=FAR, **BOW, situation={"attack": 30, "up_to": "x9"}),
    "situation.no_aiming": Idle("It only refuses an aim."),
    "situation.results": Idle("They fall on the attacker after its last blow."),
}

EFFECT = {
    "effect.modifiers": Moves({"ref": "x1/4"}, bo={"stats": {"ref": 20}, "skills": {}}),
    "effect.flags": Moves(("helpless",), bo=NIMBLE),
    "effect.immune": Moves(("slashing",), words=SURE),
    "effect.struck_bonus": Moves("2d6", words=SURE),
    **idle(
        "It acts as turns pass, and not during an attack.",
        "effect",
        "rounds tick tick_type everywhere heal heal_unless_struck every periodic control_dc ending afterwards remind",
    ),
    **idle("It counts only as the effect is gained.", "effect", "counts_as most temporary_hp toxicity"),
    "effect.amount_after_kill": Idle("It can only change a blow at another target, and that link is always said."),
    "effect.triggers": Said("what test effect sets off", (Trigger(at="is-hit", results=(Consequence(heal="5"),)),)),
    "weapon.oil_age": Idle("An oil wears off only as turns pass."),
    **idle("It counts only as the effect is gained.", "modifier", "max-hp temp-hp"),
    "modifier.vigor": Idle("Only magic reads it."),
    "effect.words": Idle("They only help a lookup to find it."),
    "effect.tone": Idle("It is only a color."),
    "flag.helpless": Moves(bo=NIMBLE),
    "flag.ends-when-struck": Moves(words=SURE, strike=TWO, effect={"struck_bonus": "20"}),
    "flag.free-defenses": Moves(words="mod=10 defense-mod=30", bo={"sta": 0, "defended_in": 0}),
    "flag.solid": Moves(words=SURE, bo={"immune": ("physical",)}),
    "flag.absorbs": Moves(words=SURE, strike=TWO, amount=14),
    "flag.turns-missiles": Moves(words="mod=10", weapon={"missile": "bow"}, amount=24),
    "flag.wards": Moves(words=SURE, strike=TWO, amount=1),
    "flag.ends-on-acting": Moves(bearer="ana", effect={"modifiers": {"attack": "+30"}}),
    **idle("It only refuses the attack, or warns of it.", "flag", "no-actions no-aiming no-moving"),
    **idle("It says when the effect ends, which is after the attack.", "flag", "ends-after-attacking until-round-ends"),
    **idle("The attack never reads it.", "flag", "no-magic no-regeneration in-the-saddle"),
    "flag.unseats": Idle("Control is checked once, before the first blow."),
    "flag.flying": Said("the fall, if it is brought down", amount=10),
    "flag.dark-vision": Moves(**IN_THE_DARK),
    "flag.ignores-light": Moves(**IN_THE_DARK),
    "flag.night-vision": Idle("Dim light hinders only Awareness."),
    "modifier.light": Moves("+2", **IN_THE_DARK),
    "modifier.blocks": Moves("-20", defense=WITH_AN_ITEM, bo=ARMED),
    "modifier.range-penalty": Moves("-6", bearer="ana", words="distance=200 mod=6", **BOW),
    "modifier.shot-range": Moves("x1/4", bearer="ana", words="distance=25", **BOW),
    "modifier.shot-damage": Moves("x1/2", bearer="ana", words=SURE, **BOW),
    "modifier.pain": Moves("-9", bo={"hp": 19, "stats": {"ref": 16}, "skills": {}}, words="mod=3"),
    **idle("The attack never reads it.", "modifier", "toxicity-limit adrenaline-dice leap reposition"),
    "flag.transmutes": Idle("It counts only as a decoction is drunk."),
    "modifier.sp": Moves("+6", words=SURE),
    "effect.weapon_dice": Moves("3d6", bearer="ana", words=SURE),
    "result.refreshes": Said(ELSE, "5", strike=TWO),
    "modifier.attack": Moves("+20", bearer="ana"),
    "modifier.ranged": Moves("+20", bearer="ana", weapon={"missile": "bow"}),
    "modifier.damage": Moves("+5", bearer="ana", words=SURE),
    "modifier.control": Moves("-60", bearer="ana", **RIDING),
    "modifier.actions": Moves("-20"),
    "modifier.defense": Moves("-20"),
    "modifier.mobility": Moves("-20"),
    "modifier.versus": Moves("-20"),
    "modifier.against": Moves("+20"),
    "modifier.melee-against": Moves("+20"),
    "modifier.head-hits": Moves("x4", words=SURE, strike={"location": "head"}),
    "modifier.stun": Moves("+20", strike=TWO, weapon={"stun": -9}, words="mod=10 defense-mod=10"),
    "modifier.enc": Moves("x0", bo={"load": 50, "stats": {"ref": 11}, "skills": {}}),
    "modifier.sight": Moves("-30", strike={"feint": 20}, bo={"skills": {"dodge": 5, "awareness": 20}}),
    "modifier.checks": Moves("-30", strike={"feint": 20}, bo={"skills": {"dodge": 5, "awareness": 20}}),
    "modifier.melee-damage": Moves("+5", bearer="ana", words=SURE),
    "modifier.wound-threshold": Moves("x0", bo={"hp": 19, "stats": {"ref": 20}, "skills": {}}, words="mod=5"),
    "modifier.ev": Moves("-20", armor={"encumbrance": 20}, bo={"stats": {"ref": 21}, "skills": {}}),
    "modifier.terrain": Moves("+20", situation={"evasion": -20}),
    "modifier.criticals": Moves("+10", bearer="ana", words=SURE, strike=CRITICALS | ANYWHERE),
    "modifier.exposed": Moves("+20", by="ana"),
    "flag.fights-on": Moves(
        bo={"hp": 0, "state": "dying", "major": True, "stats": {"ref": 60}, "skills": {}}, words="mod=15"
    ),
    "flag.two-foci": Idle("Only magic reads it."),
    "flag.free-attack": Idle("It only spares the attack a warning."),
    **idle("The attack never reads it.", "modifier", "treatment regeneration"),
    "modifier.arm": Idle("It counts only on a wound, which has a limb."),
    "modifier.max-sta": Idle("It lowers Stamina as the effect is gained."),
    **idle("The attack never reads it.", "modifier", "rec bleed-damage healing-days recover init wake"),
}

AMMO = {
    "ammo.damage": Moves("30", **SHOT),
    "ammo.type": Moves("fire", bo={"susceptible": ("fire",)}, **SHOT),
    "ammo.traits": Moves(("improved-piercing",), armor={"sp": 8}, **SHOT),
    "ammo.chances": Moves({"test-effect": 90}, strike=TWO, effect={"struck_bonus": "20"}, bearer="", **SHOT),
    "ammo.results": Moves((Consequence(damage="5d6"),), **SHOT),
    "ammo.nonlethal": Moves(bo={"hp": 5, "sta": 10}, **SHOT),
    "ammo.everywhere": Moves(effect={"flags": ("absorbs",)}, amount=14, **SHOT),
    "ammo.hits_by_margin": Moves(3, words="ammo=test-ammo mod=2", bo={"hp": 20}, **BOW),
    **idle("Only the lookup shows it.", "ammo", "left unsure"),
}

ATTACK = {
    "attack.who": Moves("Ana,Cy Bo test-strike", words=SURE),
    "attack.target": Moves("Ana Bo,Cy test-strike", words=SURE),
    "attack.weapon": Moves("sword", words=SURE, more_weapons=(SWORD,)),
    "attack.strike": Moves("trip", line="Ana Bo", words=SURE),
    "attack.aim": Moves("aim head", words=SURE, strike=ANYWHERE),
    "attack.defense": Moves("reposition", line="Ana Bo test-strike", bo=NIMBLE),
    "attack.meters": Moves("meters=6", **RIDING),
    "attack.gallop": Moves("gallop", **RIDING),
    "attack.adrenaline": Moves("adrenaline=2", words=SURE, ana={"adrenaline": 2}, settings={"adrenaline": "on"}),
    "attack.mod": Moves("mod=20"),
    "attack.mod, on one who has fled": Moves("mod=30", strike=TWO, bo={"state": "fled", "hp": 5}),
    "attack.situations": Moves("stone-wall", words=SURE),
    "attack.distance": Moves("distance=200", **BOW),
    "attack.ammo": Moves("ammo=explosive", words=SURE, **BOW),
    "attack.extra": Moves("extra", situation={"unaware": True}),
    "attack.luck": Moves("luck=20", strike=TWO, ana={"stats": {"luck": 20}}),
    "attack.type": Moves(
        "piercing", words=SURE, weapon={"types": ("slashing", "piercing")}, bo={"resists": ("piercing",)}
    ),
    "attack.thrown": Moves("thrown", ana={"skills": {"athletics": 30}}),
    "attack.melee": Moves("melee", weapon={"missile": "thrown", "skill": "athletics"}, ana={"skills": {"melee": 30}}),
    "attack.nonlethal": Moves("nonlethal", words=SURE, weapon={"traits": ("nonlethal",)}, bo={"hp": 5, "sta": 10}),
    "attack.cover": Moves("cover=6", words=SURE),
    "attack.attackers": Moves("attackers=9"),
    "attack.with": Moves(
        "with=pavise", defense=WITH_AN_ITEM, bo={"weapons": (SWORD, GREAT_SHIELD), "skills": {"melee": 30}}
    ),
    "attack.behind": Moves("behind=Cy", words=SURE),
    "attack.behind, over two blows": Said("wear on Cy's armor", "behind=Cy", strike=TWO, cy={"sp": {"torso": 3}}),
    "attack.defense-mod": Moves("defense-mod=-20"),
    "attack.defense-luck": Moves("defense-luck=20", strike=TWO, words="mod=8", bo={"stats": {"luck": 20}}),
}

FIELDS = WEAPON | RESULT | ARMOR | STRIKE | DEFENSE | SITUATION | EFFECT | AMMO | ATTACK
