"""What is taken of a Foundry collection that holds our own things, copies, and different things under one name."""

import pytest

from tests.cli.shell import tracker
from tests.games.witcher.foundry.actors import actor, exported, item
from tests.games.witcher.foundry.magic.items import blast
from tests.importers.test_importing import edit, files_in
from tests.table import Table
from tracker.errors import FileError
from tracker.importers import read_imports
from tracker.storage.library import library
from tracker.storage.library.entries import LibraryEntry
from tracker.storage.library.library import Library


def caster(name, *spells):
    return actor(name, items=spells, derivedStats={"hp": {"max": 35}, "sta": {"max": 35}, "vigor": {"max": 10}})


def potion(name="Heron", toxicity="50%"):
    return item(name, "alchemical", type="potion", toxicity=toxicity, time="10 Rounds", quantity="2")


def take(home, *documents, **options):
    plan = read_imports([exported(home, list(documents))], **options)
    plan.apply()
    return plan


def rows(kind="spells"):
    return Library("witcher").definitions.get(kind, {})


def damage_of_spells():
    sheets = Library("witcher").sheets.values()
    return {sheet["name"]: rows()[sheet["spells"][0]]["damage"] for sheet in sheets}


def test_ours_is_kept_with_none_of_the_others_parts_unless_the_gm_asks(home):
    path = exported(home, [blast("9d6", "Aenye"), potion("Swallow")])
    assert "ours is kept: Aenye, Swallow" in tracker("import", path).stdout
    assert Library("witcher").definitions == {}

    tracker("import", path, "--replace-shipped")
    assert (rows()["aenye"]["damage"], list(rows("items")), len(rows("effects"))) == ("9d6", ["swallow"], 1)


def test_a_spell_in_place_of_ours_still_counts_as_ours_did(home):
    take(home, blast(name="Axii"), replace_shipped=True)
    assert rows()["axii"]["counts_as"] == ["mind-magic"]


def test_copies_are_taken_once_and_the_loose_one_has_the_plain_id(home):
    take(home, caster("Ada", blast("2d6")), caster("Bo", blast("3d6")), caster("Cy", blast("2d6")), blast("3d6"))

    assert {id: row["damage"] for id, row in rows().items()} == {"glimmer": "3d6", "glimmer-ada": "2d6"}
    assert damage_of_spells() == {"Ada": "2d6", "Bo": "3d6", "Cy": "2d6"}


def test_an_actor_casts_its_own_version_by_the_plain_name_and_the_save_copies_only_that(home):
    take(home, blast("3d6"), caster("Ada", blast("2d6", stamina=7)), caster("Bo", blast("3d6")))
    with Table() as table:
        table.play("add Bo")
        assert list(table.session.fight.house["spells"]) == ["glimmer"]

        table.play("add Ada\ncast Ada glimmer Bo attack=16 defense=15 location=2 damage=2")
        assert table["Ada"].sta == 35 - 7


def test_a_potion_whose_effect_differs_has_its_own_effect(home):
    take(home, potion(), actor("Ada", items=[potion(toxicity="75%")]))

    assert Library("witcher").sheets["ada"]["stock"] == ["heron-ada 2"]
    assert rows("effects")[rows("items")["heron-ada"]["results"][0]["effect"]]["toxicity"] == 75
    assert rows("effects")[rows("items")["heron"]["results"][0]["effect"]]["toxicity"] == 50


def test_a_later_import_changes_no_other_actor_and_updates_its_own(home):
    take(home, caster("Ada", blast("2d6")))
    take(home, caster("Bo", blast("3d6")))
    assert damage_of_spells() == {"Ada": "2d6", "Bo": "3d6"}

    take(home, caster("Ada", blast("4d6")))
    take(home, caster("Bo", blast("5d6")))
    assert (damage_of_spells(), len(rows())) == ({"Ada": "4d6", "Bo": "5d6"}, 2)


def test_different_things_of_one_name_all_arrive_and_importing_again_changes_nothing(home):
    documents = [blast("1d6"), blast("2d6"), potion(), *(caster("Ada", blast(dice)) for dice in ("2d6", "3d6", "3d6"))]
    assert take(home, *documents).is_whole
    assert damage_of_spells() == {"Ada": "2d6", "Ada (2)": "3d6"}
    assert [row["name"] for row in rows().values()] == ["Glimmer", "Glimmer (2)", "Glimmer"]
    with Table() as table:
        assert table.play("add Ada (2)")["Ada (2)"].side == "party"
    before = files_in(home / "library")

    assert {each.standing for each in take(home, *documents).arrivals} == {"same"}
    assert files_in(home / "library") == before


def test_the_gms_edit_of_an_actors_row_is_kept(home):
    take(home, caster("Ada", blast("2d6")))
    edit(home, "2d6", "8d6", "../spells/glimmer")

    assert take(home, caster("Ada", blast("2d6"))).conflicts == ["Glimmer (spell)"]
    assert damage_of_spells() == {"Ada": "8d6"}


def test_a_part_stays_out_with_the_row_that_it_serves(home, write):
    write("library/mine.toml", '[items.heron]\nuse = "dose"')
    take(home, potion())
    assert Library("witcher").definitions == {"items": {"heron": {"use": "dose"}}}


def test_what_the_gm_wrote_for_the_same_import_wins(home, write):
    paths = [exported(home, caster("Ada", blast("2d6"))), write("z.csv", "Kind,Name,Damage\nspell,Glimmer,7d6")]
    plan = read_imports(paths)
    plan.apply()

    assert damage_of_spells() == {"Ada": "7d6"}
    assert "  yours is used: Glimmer" in plan.lines()


@pytest.fixture(params=["library/mine.toml", "mine.toml", "mine.csv"])
def gms_glimmer(request, write):
    """The GM's own spell, written in the library or imported into it."""
    is_toml = request.param.endswith(".toml")
    path = write(
        request.param, '[spells.glimmer]\ndamage = "7d6"' if is_toml else "Kind,Name,Damage\nspell,Glimmer,7d6"
    )
    read_imports([path]).apply()


def test_actors_use_the_gms_own_spell_and_never_write_over_it(home, gms_glimmer):
    path = exported(home, [caster("Ada", blast("2d6")), caster("Bo", blast("3d6"))])
    assert "yours is used: Glimmer" in tracker("import", path, "--replace").stdout
    assert damage_of_spells() == {"Ada": "7d6", "Bo": "7d6"}


def test_a_loose_item_replaces_the_gms_own_only_if_asked(home, gms_glimmer):
    plan = take(home, blast("2d6"))
    assert (plan.conflicts, rows()["glimmer"]["damage"]) == (["Glimmer (spell)"], "7d6")

    plan.apply(plan.conflicts)
    assert rows()["glimmer"]["damage"] == "2d6"


def test_a_row_that_was_edited_in_the_form_is_still_foundrys(home):
    documents = [blast("3d6"), caster("Ada", blast("2d6"))]
    take(home, *documents)
    Library("witcher").save(LibraryEntry("spells", "glimmer", {"damage": "8d6"}))

    assert take(home, *documents).conflicts == ["Glimmer (spell)"]
    assert damage_of_spells() == {"Ada": "2d6"}


def test_a_loose_item_changes_no_actor_that_does_not_come_with_it(home):
    take(home, blast("2d6"), caster("Ada", blast("2d6")))
    take(home, blast("3d6"), caster("Ada", blast("3d6")))
    assert (damage_of_spells(), len(rows())) == ({"Ada": "3d6"}, 1)

    assert "so this one is Glimmer (2)" in "\n".join(take(home, blast("1d6")).lines())
    assert (damage_of_spells(), rows()["glimmer-2"]["damage"]) == ({"Ada": "3d6"}, "1d6")
    assert [each.standing for each in take(home, blast("1d6")).arrivals] == ["same"]


def test_the_gms_own_sheet_follows_a_loose_item(home, write):
    take(home, blast("2d6"))
    read_imports([write("party.csv", "Name,Spells\nAda,glimmer")]).apply()
    take(home, blast("3d6"))
    assert damage_of_spells() == {"Ada": "3d6"}


def test_an_effect_that_two_actors_share_through_a_potion_changes_for_only_the_one_that_comes(home):
    take(home, potion(), *(actor(name, items=[potion(toxicity="75%")]) for name in ("Ada", "Bo")))
    take(home, actor("Ada", items=[potion(toxicity="25%")]))

    potions = {id: rows("items")[sheet["stock"][0].split()[0]] for id, sheet in Library("witcher").sheets.items()}
    toxicity = {id: rows("effects")[row["results"][0]["effect"]]["toxicity"] for id, row in potions.items()}
    assert toxicity == {"ada": 25, "bo": 75}


@pytest.mark.parametrize("room", range(5))
def test_a_write_that_fails_leaves_nothing_that_names_a_missing_row(home, monkeypatch, room):
    path = exported(home, [caster("Ada", blast(), potion()), caster("Bo", blast())])
    write, written = library.write_without_syncing, []

    def until_the_disk_is_full(path, data):
        if len(written) == room:
            raise OSError(28, "No space left on device")
        written.append(write(path, data))

    with monkeypatch.context() as patch:
        patch.setattr(library, "write_without_syncing", until_the_disk_is_full)
        with pytest.raises(FileError, match=f"No space left.*{f'after {room} of 5' if room else 'Nothing was'}"):
            read_imports([path]).apply()
    left = Library("witcher")
    assert (len(left.sheets), left.problems) == (max(room - 3, 0), [])

    read_imports([path]).apply()
    assert damage_of_spells() == {"Ada": "3d6", "Bo": "3d6"}
