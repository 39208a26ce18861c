import pytest

from tracker.errors import FileError
from tracker.model.log import Entry
from tracker.play.players.secrets import Secrets
from tracker.play.players.view import players_view
from tracker.ui.players_app import WatchApp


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


def told(table):
    return [entry.text for entry in players_view(table.session).log]


def test_hiding_ghoul_1_leaves_ghouls_10_and_11_in_the_log(table):
    table.play("add 11 ghoul \n damage ghoul1,ghoul10,ghoul11 1 \n set ghoul1 hidden=yes")
    assert told(table) == ["Ghoul 10: hurt", "Ghoul 11: hurt"]


@pytest.mark.parametrize("name", ["Ed", "bleed", "Round"])
def test_a_hidden_name_that_is_also_a_word_hides_nothing_else(table, name):
    table.play(f"create Ada init=9 \n create {name} side=foe hidden=yes init=1 \n start \n effect Ada bleed")
    (ada,) = players_view(table.session).order
    assert told(table) == ["Round 1", "Ada's turn", "Ada: bleed"]
    assert [tag.text for tag in ada.card.tags] == ["bleed"]


def test_a_reminder_hides_no_effect_of_a_like_name(table):
    table.play("create Ada \n effect Ada poison \n remind Ada poi")
    assert [tag.text for tag in players_view(table.session).order[0].card.tags] == ["poison"]


@pytest.mark.parametrize("then", ["set wolf1 name=Grey", "remove wolf1"])
def test_one_who_is_hidden_stays_out_of_the_old_log_when_renamed_or_removed(table, then):
    table.play(f"create Ada \n add wolf \n attack wolf1 Ada attack=5 defense=14 \n set wolf1 hidden=yes \n {then}")
    assert told(table) == []


def test_a_spell_does_not_give_away_a_target_who_is_hidden_later(table):
    table.play(
        "create Ada vigor=9 \n add 2 wolf \n cast Ada igni wolves attack=5 defense=14,14 \n set wolf2 hidden=yes"
    )
    assert "Wolf 2" not in everything(table)


def test_a_hidden_mount_is_not_named_on_its_riders_card(table):
    table.play("create Ada \n add horse \n mount Ada horse1 \n set horse1 hidden=yes")
    assert "horse" not in everything(table).lower()


def test_the_log_calls_a_foe_what_the_order_calls_it(table):
    table.play("add ghoul \n damage ghoul1 19")
    assert told(table) == ["Ghoul 1: badly hurt"]


def test_an_entry_of_format_1_is_hidden_by_its_target_and_its_whole_names(table):
    table.play("add 11 ghoul \n set ghoul1 hidden=yes")
    secrets = Secrets(table.session.fight, ())
    texts = ["Ada casts Igni on Ghoul 1 and Ghoul 2", "Ada casts Igni on Ghoul 10"]
    assert [secrets.are_told_by(Entry("attack", "", told=text)) for text in texts] == [True, False]
    assert secrets.are_told_by(Entry("note", "", target="ghoul-1", told="It lands a few yards off"))


def test_watching_a_broken_save_quotes_nothing_of_it(home):
    path = home / "broken.toml"
    path.write_text('format = 1\nruleset = "witcher"\n[[combatants]]\nname = "Ada"\nhp = "a doppler"\nmax_hp = 9\n')
    with pytest.raises(FileError, match="broken cannot be shown") as error:
        WatchApp(path)
    assert "doppler" not in str(error.value)
