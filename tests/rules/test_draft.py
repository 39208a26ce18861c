"""What a scene keeps about its combatants is never stale."""

from random import Random

import pytest

from tracker.commands.parser import parse
from tracker.dice.sources import GivenRolls, TrackerDice
from tracker.games.argosa.attack.arguments import PLAIN_ATTACK
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.fight import Fight
from tracker.play.new_fights import setup_scene
from tracker.rules.draft import depends_only_on, with_changes


def scene_after(*lines, game="witcher"):
    scene = setup_scene(Fight(ruleset=game), GivenRolls((), TrackerDice(Random(1))))
    play(scene, *lines)
    return scene


def play(scene, *lines):
    """The lines all run on the one scene, as a simulated fight's commands do."""
    for line in lines:
        command = parse(scene, line)
        scene.rules.verbs_by_name[command.verb].run(scene, command.args)


def base(scene, id, skill):
    return Profile(scene, scene.find(id)).base(skill)


def test_a_changed_copy_leaves_the_original_alone():
    ana = scene_after("create Ana hp=30").find("ana")
    hurt = with_changes(ana, {"hp": 12})
    assert (ana.hp, hurt.hp, hurt.name) == (30, 12, "Ana")
    assert with_changes(hurt, {"hp": 30}) == ana


def test_a_misspelled_field_is_not_copied_in():
    with pytest.raises(TypeError, match="no field hit_points"):
        with_changes(scene_after("create Ana").find("ana"), {"hit_points": 12})


def test_a_result_is_kept_until_a_named_field_changes():
    scene, runs = scene_after("create Ana hp=30"), []

    @depends_only_on("hp")
    def doubled(scene, who):
        runs.append(who.hp)
        return 2 * who.hp

    ana = scene.find("ana")
    assert [doubled(scene, ana), doubled(scene, scene.update(ana, notes="calm"))] == [60, 60]
    assert doubled(scene, scene.update(ana, hp=7)) == 14
    assert runs == [30, 7]


def test_a_result_is_kept_until_a_further_argument_changes():
    scene, runs = scene_after("create Ana hp=30"), []

    @depends_only_on("hp")
    def multiplied(scene, who, times):
        runs.append(times)
        return times * who.hp

    assert [multiplied(scene, scene.find("ana"), times) for times in (2, 2, 3)] == [60, 60, 90]
    assert runs == [2, 3]


def test_a_kept_function_cannot_read_a_field_that_it_has_not_named():
    scene = scene_after("create Ana")
    with pytest.raises(AttributeError, match="max_hp"):
        depends_only_on("hp")(lambda scene, who: who.max_hp)(scene, scene.find("ana"))


@pytest.mark.parametrize(
    ("line", "dodge"),
    [
        ("set ana ref=6", 6 + 5),
        ("set ana dodge=2", 8 + 2),
        ("modify ana slow ref=-3", 5 + 5),
        # Below a fifth of its hit points REF is halved, and while dying it is cut to a third.
        ("set ana hp=5", 4 + 5),
        ("set ana hp=0 state=dying", 2 + 5),
        # ENC is 50, and each 5 kg over it costs a point.
        ("set ana load=60", 6 + 5),
    ],
)
def test_a_skill_follows_a_change_within_one_scene(line, dodge):
    scene = scene_after("create Ana hp=30 ref=8 body=5 dodge=5")
    assert base(scene, "ana", "dodge") == 8 + 5
    play(scene, line)
    assert base(scene, "ana", "dodge") == dodge


def rows_on(scene, id):
    return {source.row.id for source in scene.viewer.sources(scene, scene.find(id))}


def test_the_light_is_followed_there_and_back():
    scene = scene_after("create Ana")
    by_day = scene.fight
    assert rows_on(scene, "ana") == set()
    play(scene, "light dark")
    assert rows_on(scene, "ana") == {"dark"}
    by_day_again = setup_scene(by_day)
    by_day_again.content = scene.content
    by_day_again.learn_from(scene)
    scene.go_back_to(by_day)
    assert rows_on(scene, "ana") == rows_on(by_day_again, "ana") == set()


def test_what_a_leader_gives_ends_with_the_leader():
    scene = scene_after("add nekker", "add nekker-chief")
    nekker, chief = scene.combatants
    led = rows_on(scene, nekker.id)
    scene.update(chief, state="dead")
    assert rows_on(scene, nekker.id) < led


@pytest.mark.parametrize(
    ("line", "to_hit", "damage", "ac"),
    [
        # A score of 13 or 14 gives +1, and one of 17 or 18 gives +3.
        ("set ana str=17", 2 + 3, 3, 10 + 1),
        ("set ana dex=17", 2 + 1, 1, 10 + 3),
        ("set ana bonus=5", 5 + 1, 1, 10 + 1),
        ("set ana armor=medium shield=yes", 2 + 1, 1, 10 + 1 + 3 + 1),
        ("modify ana blessed attack=+2 damage=+1 ac=+4", 2 + 1 + 2, 1 + 1, 10 + 1 + 4),
    ],
)
def test_an_argosa_attack_and_ac_follow_a_change_within_one_scene(line, to_hit, damage, ac):
    scene = scene_after("create Ana str=13 dex=13 bonus=2 weapons=longsword", "add ogre", game="argosa")

    def numbers():
        ana, ogre = scene.combatants
        own, against = (plan_attack(scene, a, b, a.weapons[0], PLAIN_ATTACK) for a, b in ((ana, ogre), (ogre, ana)))
        return own.bonus, own.damage_roll.bonus, against.ac

    assert numbers() == (2 + 1, 1, 10 + 1)
    play(scene, line)
    assert numbers() == (to_hit, damage, ac)
