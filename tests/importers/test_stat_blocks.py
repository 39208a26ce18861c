"""Stat blocks on their way into the library. The game's own tests hold how a block is read."""

import pytest

from tests.table import Table
from tests.ui.keyboard import Keyboard
from tracker.errors import FileError
from tracker.importers import check_files, read_imports

DRAKE = (
    "**SOOT DRAKE (HEAVY)** #1 **AC** 15 **HD** 6+1 **Bite** 2d6 **Nat 19** Knocked Prone "
    "S18 D12 C16 I4 P13 W12 Ch8 L8. **Fire Breath (recharge 30%)** Close area, 6d6 damage "
    "(Luck (Dex) save for half). Hoards spoons. Reac 2-12 Hostile."
)
BROKEN = "MOTH #2d6 HD 1 Nip 1d2 Nat 19 Dazed S3 D15 C6 I1 P12 W7 Ch2 L3"


@pytest.mark.parametrize(("name", "encoding"), [("moor.md", "utf-8"), ("moor.txt", "utf-16")])
def test_a_file_gives_a_monster_that_fights(home, name, encoding):
    path = home / name
    path.write_text(f"# The moor\n\n{BROKEN}\n\n{DRAKE}\n", encoding=encoding)
    plan = read_imports([path])
    assert "  skipped: line 3, Moth: it has no AC." in plan.lines()
    assert not check_files([path]).is_whole
    plan.apply()

    with Table("argosa") as table:
        table.play("create Hero hp=30\nadd soot drake\nuse sootdrake1 fire breath Hero damage=21 luck=2")
        assert (table["Soot Drake 1"].hp, table["Hero"].hp) == (42, 20)
        assert "Hoards spoons." in table["Soot Drake 1"].notes


def test_a_folders_text_files_count_only_if_it_has_no_others(home):
    folder = home / "moor"
    folder.mkdir()
    (folder / "drake.md").write_text(DRAKE)
    assert "Soot Drake" in [each.entry.title for each in read_imports([folder]).arrivals]
    (folder / "party.csv").write_text("Name,REF\nWren,7\n")
    assert [each.entry.title for each in read_imports([folder]).arrivals] == ["Wren"]


def test_prose_is_refused(home):
    (home / "story.md").write_text("Veterans have HD 2.")
    with pytest.raises(FileError, match="no stat block"):
        read_imports([home / "story.md"])


@pytest.mark.parametrize("keys", ["", "L", "I"])
def test_a_pasted_block_is_shown_and_then_added(keys):
    Table("argosa", "moor").session.close()
    with Keyboard("moor") as keyboard:
        keyboard.type(keys).controller.paste(DRAKE.replace(" Reac", "\rReac"))
        page = keyboard.pane("page", width=110)
        assert "Fire Breath (1 a fight, recharge 30%): 6d6 fire, Luck (Dex) save halves" in page
        assert "kept as a note: Hoards spoons." in page
        keyboard.type("⏎+⏎")
        assert [who.name for who in keyboard.controller.scene.combatants] == ["Soot Drake 1"]
