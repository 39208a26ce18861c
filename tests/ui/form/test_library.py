"""Making, copying, editing and deleting the library's entries by keys."""

from random import Random

import pytest

from tests.ui.keyboard import keys
from tracker.storage.library.library import Library
from tracker.ui.form.subjects.library_sheets import SheetEdit

HOUSE = """# My own spells.
[spells.spark]
sta = 1  # cheap
[[spells.spark.results]]
effect = "stun"

# This one is Ada's.
[spells.gust]
sta = 2
"""


def own(kind):
    library = Library("witcher")
    found = library.definitions.get(kind, {})
    assert library.problems == []
    return found


def test_a_spell_is_made_with_a_consequence(dusk):
    dusk.type("L{ctrl+n}spell⏎Ice lance⏎4⏎3d6⏎p⏎w⏎10 m⏎do⏎⏎⏎free⏎3⏎50{ctrl+s}")
    assert "4 STA" in dusk.page
    dusk.type("{ctrl+s}")
    assert own("spells")["ice-lance"] == {
        **{"name": "Ice lance", "sta": 4, "damage": "3d6", "type": "piercing", "element": "water", "range": "10 m"},
        **{"defenses": ["dodge"], "results": [{"chance": 50, "effect": "freeze", "rounds": "3"}]},
    }
    assert "yours · spell" in dusk.page


def test_a_name_that_does_not_exist_is_an_error_at_its_field(dusk):
    assert 'cannot change "zzz"' in dusk.type("L{ctrl+n}effect⏎Chill{ctrl+f}modifiers⏎zzz -2{ctrl+s}").page
    assert "modifiers" in dusk.controller.message
    assert own("effects") == {}


def test_a_row_is_copied_under_a_free_name(dusk):
    assert "among the weapons already" in dusk.type("Lkord⏎cMace⏎").page
    dusk.type("⇤Old kord{ctrl+s}")
    assert own("weapons")["old-kord"]["skill"] == "swordsmanship"


def test_an_edit_of_a_built_in_row_waits_to_be_accepted(dusk):
    dusk.type("Laenye⏎e{ctrl+f}stamina9{ctrl+s}")
    assert own("spells")["aenye"]["sta"] == 9
    assert "Press U" in dusk.controller.message


def test_an_edit_leaves_a_hand_written_file_alone_and_says_so(dusk, write, home):
    write("library/witcher/house.toml", HOUSE)
    dusk.type("Lgust⏎e{ctrl+f}stamina3{ctrl+s}")
    assert own("spells")["gust"]["sta"] == 3
    assert (home / "library/witcher/house.toml").read_text() == HOUSE
    assert "house.toml" in dusk.controller.message


def test_comments_in_an_entrys_own_file_outlast_two_edits(dusk, write, home):
    write("library/witcher/spells/gust.toml", "[spells.gust]\nsta = 2  # Ada's\n")
    assert "gust.toml.1.bak" in dusk.type("Lgust⏎e{ctrl+f}stamina3{ctrl+s}").controller.message
    dusk.type("⏎e{ctrl+f}stamina4{ctrl+s}")
    assert "# Ada's" in (home / "library/witcher/spells/gust.toml.1.bak").read_text()


def test_deleting_keeps_the_files_other_entries_and_comments(dusk, write, home):
    write("library/witcher/house.toml", HOUSE)
    dusk.type("Lspark⏎dy")
    assert (home / "library/witcher/house.toml").read_text() == (
        "# My own spells.\n# This one is Ada's.\n[spells.gust]\nsta = 2\n"
    )
    assert (home / "library/witcher/house.toml.1.bak").read_text() == HOUSE


@pytest.mark.parametrize(
    "text",
    [
        "[spells]\nspark = { sta = 1 }\ngust = { sta = 2 }\n",
        '[[spells]]\nname = "Spark"\n[[spells]]\nname = "Gust"\ntext = "Puts out a spark."\n',
    ],
)
def test_an_entry_is_deleted_however_it_is_written(dusk, write, text):
    write("library/witcher/house.toml", text)
    dusk.type("Lspark⏎dy")
    assert list(own("spells")) == ["gust"]


def test_an_entry_that_cannot_be_cut_out_is_left(dusk, write):
    write("library/witcher/house.toml", "spells = { spark = { sta = 1 }, gust = { sta = 2 } }\n")
    assert "by hand" in dusk.type("Lspark⏎dy").controller.message
    assert list(own("spells")) == ["spark", "gust"]


def test_a_sheet_is_renamed_and_deleted(dusk):
    dusk.type(":keep Wren⏎Lwren⏎ename⏎Wrenna{ctrl+s}")
    assert [sheet["name"] for sheet in Library("witcher").sheets.values()] == ["Wrenna"]
    dusk.type("⏎dy")
    assert Library("witcher").sheets == {}


@pytest.mark.parametrize("game", ["1", "2"])
@pytest.mark.parametrize("opening", ["C", "CAda{ctrl+s}⏎e", "L{ctrl+n}effect⏎", "L{ctrl+n}weapon⏎"])
def test_random_keys_and_clicks_break_nothing(gm, game, opening):
    random = Random(game + opening)
    pressed = keys("⏎⏎⏎⇥⇥⇥⇤↑↓↓←→⌫⎋ ,=asde12-界{ctrl+f}{ctrl+u}{ctrl+s}{delete}{pagedown}")
    controller = gm.type(f"n{game}Ford⏎{opening}").controller
    for step in range(150):
        if not hasattr(controller.page, "subject"):
            controller.close_all()
            gm.type(opening.removeprefix("CAda{ctrl+s}"))
        controller.press(random.choice(pressed))
        if step % 6 == 0 and controller.page:
            size = random.choice([(76, 20), (116, 32), (30, 6)])
            gm.pane("page", *size)
            spots = controller.page.draw_page(*size).spots
            controller.use_mouse("page", random.choice(spots).value if spots else None, 0, step % 4 == 0)
        assert "fault of its own" not in controller.message


def test_editing_a_sheet_keeps_what_the_form_does_not_show(dusk, write):
    write("library/witcher/party.toml", '[sheets.mira]\nhidden = true\nwounds = ["cracked-ribs"]\n')
    mira = dusk.type("Lmira⏎eref9{ctrl+s}").controller.session.library.sheets["mira"]
    assert (mira["ref"], mira["hidden"], mira["wounds"]) == (9, True, ["cracked-ribs"])


@pytest.mark.parametrize("game", ["1", "2"])
def test_every_shipped_sheet_opens_without_an_error(gm, game):
    controller = gm.type(f"n{game}Ford⏎").controller
    for id in controller.session.content.sheets:
        subject = SheetEdit(controller, id)
        retyped = {each.id: subject.value(each) for each in subject.inputs() if each.holds_entries}
        assert (id, subject.outcome(retyped).errors) == (id, {})
        assert subject.outcome(retyped).result == subject.who
        assert subject.outcome().preview(76, 4)


def test_an_argosa_spell_and_effect_are_made_and_used_in_the_fight(gm):
    gm.type("↓⏎L{ctrl+n}effect⏎Jinxed⏎3{ctrl+s}")
    gm.type("{ctrl+n}spell⏎Zap⏎far⏎{ctrl+f}results⏎⏎⏎⏎4⏎⏎jinx{ctrl+s}{ctrl+s}⎋")
    wolf = gm.type(":add wolf hp=20 name=Fang⏎:set ysolde spells=zap⏎:cast ysolde zap fang check=7⏎")["Fang"]
    assert (wolf.hp, wolf.effect_ids) == (20 - 4, {"jinxed"})
