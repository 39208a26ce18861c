import pytest

from tracker.play.players import players_view


def everything(table):
    view = players_view(table.session)
    cards = [(seen.name, seen.condition, seen.card) for seen in view.order]
    return repr((cards, [(entry.text, entry.steps) for entry in view.log]))


@pytest.mark.parametrize(
    ("damage", "word"), [(0, "unhurt"), (1, "hurt"), (9, "hurt"), (10, "badly hurt"), (20, "down")]
)
def test_a_foe_is_only_a_word(table, damage, word):
    table.play(f"add bandit \n damage bandit1 {damage}")
    (bandit,) = players_view(table.session).order
    assert (bandit.condition, bandit.card) == (word, None)


def test_no_number_of_a_foe_appears(table):
    table.play("""
        create Ada init=20 weapons=dagger
        add bandit hp=977 sta=866 sp=755 init=644
        start
        attack Ada bandit1 fast attack=541,541 defense=533,533 crit=9,9 damage=811,811 stun=10,10
        effect bandit1 bleed
        heal bandit1 3
        next
        attack bandit1 Ada attack=422 defense=430
    """)
    assert "Ada attacks Bandit 1: hit" in everything(table)
    assert not any(number in everything(table) for number in ("977", "866", "755", "644", "533", "811", "422", "918"))


def test_notes_and_reminders_never_appear(table):
    table.play("create Ada notes=doppler \n set Ada notes=traitor \n remind Ada cursed rounds=1 \n start \n next")
    assert not any(word in everything(table) for word in ("doppler", "traitor", "cursed"))


def test_a_hidden_combatant_never_appears_even_as_next_or_in_the_old_log(table):
    table.play("""
        create Ada init=20
        add katakan init=15
        add wolf init=10
        start
        damage katakan1 5
        set katakan1 hidden=yes
        attack katakan1 Ada attack=15 defense=14 location=2 damage=6 chance=99
    """)
    assert "Katakan" not in everything(table)
    assert [seen.name for seen in players_view(table.session).order if seen.is_next] == ["Wolf 1"]


def test_what_was_done_while_hidden_stays_unsaid_once_revealed(table):
    table.play("add wolf hidden=yes \n effect wolf1 poison \n set wolf1 hidden=no")
    assert "poison" not in everything(table)


def test_the_party_sees_what_an_unseen_attacker_did_to_it(table):
    table.play("create Ada \n add wolf hidden=yes \n attack wolf1 Ada attack=15 defense=14 location=2 damage=6")
    assert "Ada: 25 → 19 HP" in everything(table)
    assert "Wolf" not in everything(table)
