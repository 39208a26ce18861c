import pytest


def run(gm, *lines):
    return gm.type("".join(f":{line}⏎" for line in lines))


def test_a_failed_death_save_stops_to_offer_a_reroll(bridge):
    rerolls = bridge["Tamsin"].rerolls
    run(bridge, "damage tamsin 99", "end").type("s⏎19⏎")
    assert "Spend a Reroll" in bridge.dock
    assert bridge["Tamsin"].state == "down"
    bridge.type("y⏎2⏎1⏎")
    assert (bridge["Tamsin"].hp, bridge["Tamsin"].rerolls) == (1, rerolls - 1)


def test_enter_declines_the_reroll_of_a_luck_save(bridge):
    rerolls = bridge["Korrin"].rerolls
    assert "Spend a Reroll" in bridge.type("s⏎20⏎").dock
    assert (bridge.type("⏎")["Korrin"].rerolls, bridge.is_on_main_screen) == (rerolls, True)


def test_no_reroll_is_offered_when_none_is_left(bridge):
    assert run(bridge, "set korrin rerolls=0").type("s⏎20⏎").is_on_main_screen


def test_morale_is_asked_for_before_the_next_init_check(bridge):
    run(bridge, "damage ogre1 99", *["next"] * 7).type("n")
    assert "Check morale now?" in bridge.dock
    assert "Init" not in bridge.dock
    bridge.type("y⏎↑20⏎5⏎")
    assert (bridge.fight.round, bridge["Archer 1"].state) == (2, "fled")


def test_the_morale_prompt_offers_all_who_are_due(bridge):
    assert "Korrin" not in bridge.type("m").dock.splitlines()[1]
    run(bridge.type("⎋"), "damage ogre1 99").type("m⏎")
    log = bridge.full_log
    assert "Bandit 1's Will (morale) check (for all 3)" in log
    assert "Archer 1's Will (morale) check" in log


def test_a_bosss_extra_attack_is_asked_for_before_the_next_turn(bridge):
    run(bridge, "set ogre1 rank=boss rolls=ask").type("n")
    assert "Ogre 1's extra attack" in bridge.dock
    assert bridge.fight.turn == "Korrin"
    log = bridge.type("dov⏎8⏎").full_log
    assert log.count("Ogre 1 attacks Dov") == 1
    assert log.index("Ogre 1 attacks Dov") < log.index("Ysolde's turn")


def test_a_wounded_ogre_is_offered_each_foe_once(bridge):
    assert "Ogre 1's free attack" in run(bridge, "set ogre1 rolls=ask").type("dogre 16⏎").dock
    assert "\nYsolde  Tamsin  Dov  nobody" in bridge.type("kor⏎8⏎").dock
    assert bridge.type("⏎").full_log.count("Ogre 1 attacks Korrin") == 1


def test_adding_offers_a_rank_and_no_init(bridge):
    dock = bridge.type("+ogre ").dock
    assert "rank" in dock
    assert "init" not in dock


def test_the_weapons_field_offers_the_listed_weapons(bridge):
    scene = bridge.controller.scene
    (field,) = (each for each in scene.rules.fields(scene, scene.acting) if each.id == "weapons")
    assert "long-sword" in scene.content.all(field.catalog)


@pytest.mark.parametrize(
    ("harm", "keys"),
    [
        ("trauma dov blade 9", "S"),
        ("trauma dov blade 9", "T"),
        ("effect dov burning", "X"),
    ],
)
def test_care_is_offered_to_one_who_needs_it(bridge, harm, keys):
    assert "Dov" in run(bridge, harm).type(keys).dock.splitlines()[1]


def test_a_short_rest_asks_what_a_success_buys(bridge):
    before = run(bridge, "damage korrin 10", "end")["Korrin"].hp
    assert "success buys" in bridge.type("Nkorrin abilities⏎2⏎20⏎").dock
    assert (bridge.type("⏎")["Korrin"].hp, bridge.is_on_main_screen) == (before + 5, True)


def test_a_total_typed_for_a_foe_is_its_own_though_the_trackers_dice_would_lead_to_a_players_save(bridge):
    run(bridge, "add giant centipede name=Beast", "set tamsin hp=90 max-hp=90", "modify beast sure attack=+10")
    bridge.type("a{shift+tab}beast tamsin 28")
    assert "Beast's attack (total) 28" in " ".join(bridge.dock.split())
