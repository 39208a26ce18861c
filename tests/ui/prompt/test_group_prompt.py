"""The group's turn says who will attack whom, and passes over those who cannot."""


def test_it_says_who_attacks_whom(dusk):
    assert "Ghoul 1 → Wren · Ghoul 2 → Johan · Ghoul 3 → Wren · Ghoul 4 → Johan" in dusk.type("nnngw,j ").dock


def test_one_who_wakes_from_a_stun_is_warned_of_first_and_does_not_attack(dusk):
    dock = dusk.type(":set gb stun=11⏎:effect gb stun⏎nnngw ").dock
    assert "! Ghoul 2 cannot attack now" in dock
    assert "Ghoul 2 →" not in dock

    log = dusk.type("!").full_log
    assert "Ghoul 3 attacks" in log
    assert "Ghoul 2 attacks" not in log


def test_argosa_warns_in_the_same_way(bridge):
    bridge.type(":effect bb helpless⏎")
    while bridge.controller.scene.acting.name != "Bandit 1":
        bridge.type(":next⏎")
    assert "! Bandit 2 cannot attack now" in bridge.type("gk ").dock

    log = bridge.type("!").full_log
    assert "Bandit 3 attacks" in log
    assert "Bandit 2 attacks" not in log
