"""What holds for any run of criticals, care and prosthetics on any body."""

import os
from contextlib import suppress
from random import Random

import pytest

from tracker.errors import Refusal
from tracker.games.witcher.attack import guards
from tracker.games.witcher.attack.plan import AttackArguments, attack_roll, plan_attack
from tracker.games.witcher.rows.basics import STATS, Skill
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.body import locations
from tracker.games.witcher.sheet.profile import Profile, stage_of

SEEDS = range(6 * int(os.environ.get("PROPERTY_SCALE", "1")))
LEVELS = ("simple", "complex", "difficult", "deadly")
WEAPONS = ("arming-sword", "torrwr", "long-bow", "punch")
IMPOSSIBLE = -99


def injuries(table, seed):
    """Each critical's scene before and after, with its log. Care, rest and prosthetics come between them."""
    random = Random(seed)
    stats = " ".join(f"{stat}={random.randint(2, 12)}" for stat in STATS)
    table.play(f"""
        create Body hp=9999 stun=20 {stats} dodge=3 athletics=3 weapons={",".join(WEAPONS[:3])},steel-buckler
        set Body plan={random.choice(("humanoid", "humanoid", "monster"))} hand={random.choice(("left", "right"))}
        create Foe side=foe
    """)
    for _ in range(25):
        before = table.session.scene()
        aims = [each.id for each in locations(before, before.find("body"))]
        table.play(f"hit Body 1 {random.choice(LEVELS)} {random.choice([*aims, '', '', ''])}")
        if table["Body"].state == "dead":
            table.play("undo")
            continue
        yield before, table.session.scene(), table.said
        wound = random.choice(table.session.scene().find("body").wounds or [None])
        limb = f"{random.choice(('left', 'right'))}-{random.choice(('arm', 'leg'))}"
        care = ["stabilize Body check=40", f"rest Body days={random.randint(1, 12)}", f"prosthetic Body {limb} quality"]
        if wound and (wound.limb or "arm" not in wound.id):
            care += [f"wound Body {wound.id} {wound.limb} treated"] * 3
        for line in random.sample(care, 2):
            with suppress(Refusal):
                table.play(line)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wound_lands_where_the_log_says_and_never_on_a_limb_that_is_gone(table, seed):
    landed = 0
    for before, after, said in injuries(table, seed):
        rules, earlier = before.content.all(WoundRule), before.find("body").wounds
        gone = {(rules[each.id].part, each.limb) for each in earlier if rules[each.id].lost_limb}
        were_fresh = {each.key for each in earlier if each.stage == "fresh"}
        for wound in after.find("body").wounds:
            if wound.stage == "fresh" and wound.key not in were_fresh:
                part, landed = rules[wound.id].part, landed + 1
                assert (part, wound.limb) not in gone, said
                names = [f"{wound.limb} {part}", f"{wound.limb} limb"] if wound.limb else [part.replace("arm", "tail")]
                assert any(f"critical on Body's {name}" in said for name in names), said
    assert landed > 5


def numbers(scene):
    """Everything about the body of which more is better."""
    who, foe = scene.find("body"), scene.find("foe")
    profile = Profile(scene, who)

    def attack(weapon):
        plan = plan_attack(scene, who, AttackArguments(weapon=weapon))
        return attack_roll(profile, Profile(scene, foe), plan, plan.weapons[0], None)

    def bonus(roll, id):
        try:
            return roll(id).bonus
        except Refusal:
            return IMPOSSIBLE

    found = {stat: profile[stat] for stat in STATS}
    found |= {name: getattr(profile, name)().value for name in ("stun", "rec", "enc", "max_sta")}
    found |= {id: bonus(lambda id: checks.skill_roll(scene, who, id), id) for id in scene.content.all(Skill)}
    found |= {f"attack {id}": bonus(attack, id) for id in WEAPONS}
    for id in ("dodge", "reposition", "block", "parry", "arm-block"):
        found[f"defense {id}"] = bonus(lambda id: guards.guard(scene, who, id, guards.Threat()).roll, id)
    # The tables put a quarter in the place of a lesser stage's flat penalty, and only that can take a base below 0.
    found |= {name: max(found[name], 0) for name in ("dodge", "athletics", "defense dodge", "defense reposition")}
    ticks = {each.id: 1 for each in who.effects} | {"bleeding": sum(each.add for each in profile.on("bleed-damage"))}
    ticks |= {each.key: stage_of(scene.content.row(WoundRule, each.id), each).tick for each in who.wounds}
    return found | {"max_hp": who.max_hp} | {f"tick {name}": -size for name, size in ticks.items()}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_new_injury_never_makes_anyone_better(table, seed):
    for before, after, said in injuries(table, seed):
        old, new = numbers(before), numbers(after)
        assert {name: (old[name], new.get(name, 0)) for name in old if new.get(name, 0) > old[name]} == {}, said
