from tracker.rules.common.summary import full_card


def test_the_log_and_the_card_say_which(either):
    either.play("flee Ana\nsurrender Bo")
    scene = either.session.scene()
    assert [full_card(scene, who).tags[0].text for who in scene.combatants] == ["FLED", "SURRENDERED"]
    assert (either["Ana"].state, either["Bo"].state) == ("fled", "fled")
    assert either.said.splitlines() == ["Ana flees", "Bo surrenders"]
    assert "Bo has surrendered" in either.refusal("flee Bo")


def test_a_holder_who_leaves_lets_go(table):
    table.play("create Ana\ncreate Bo side=foe\nattack Bo Ana grapple attack=20 defense=10")
    assert table["Ana"].effect_ids == {"grappled"}
    assert table.play("surrender Bo")["Ana"].effects == []


def test_a_rider_flees_on_the_mount_and_surrenders_on_foot(table):
    table.play("create Ana\nadd horse\nmount Ana horse1\nflee Ana")
    assert table["Horse 1"].state == "fled"
    table.play("undo\nsurrender Ana")
    assert (table["Horse 1"].state, table["Ana"].mount) == ("up", None)
