from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from tests.table import Table
from tracker.errors import FileError
from tracker.importers import read_imports

CLEAN = 'Name,Side,REF,BODY,SP head,Weapons\nŁucja,party,8,7,4,"mace, dagger"\nThug,foe,6,,,mace\n'
SHEETS = [
    {"name": "Łucja", "side": "party", "ref": 8, "body": 7, "sp.head": 4, "weapons": ["mace", "dagger"]},
    {"name": "Thug", "side": "foe", "ref": 6, "weapons": ["mace"]},
]


def sheets(plan):
    return [each.entry.data for each in plan.arrivals]


def report(plan):
    return "\n".join(plan.lines())


def workbook(path, **worksheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        "sep=;\nName;Side;REF;BODY;SP head;Weapons\nŁucja;party;8,0;7;4;mace, dagger\nThug;foe;6;;;mace",
        "Name\tSide\tREF\tBODY\tSP head\tWeapons\nŁucja\tparty\t8\t7\t4\tmace; dagger\nThug\tfoe\t6\t-\tn/a\tmace",
        CLEAN.replace("Name,Side,REF,BODY,SP head", " NAME , side,ref,Body,SP (Head)").replace("party", "PC"),
        "Our party; spring\nName,Ada\n\n" + CLEAN.replace("\n", "\n,,,,,\n\n"),
        CLEAN.replace("8,7,4", "8.0, 7.00 ,4E+00").replace("foe", "Foe."),
        CLEAN.replace("\nThug", "\nFoes\n# a remark,1\nName,Side,REF,BODY,SP head,Weapons\nThug") + "Total,,14,7,4,",
        ",Weapon 1,Weapon 2,sp.head,BODY,REF,Side,Character\n,mace,dagger,4,7,8,party,Łucja\n,mace,,,,6,foe,Thug",
        CLEAN.replace('dagger"', 'dagger" '),
    ],
)
def test_a_spreadsheet_as_people_save_it_reads_like_a_clean_one(write, text):
    plan = read_imports([write("party.csv", text)])
    assert sheets(plan) == SHEETS
    assert plan.is_whole


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_other_encodings(write, encoding):
    assert sheets(read_imports([write("party.txt", CLEAN, encoding)])) == SHEETS


def test_a_workbook(home):
    rows = [["Our party"], [], ["Name", "Side", "REF", "BODY", "SP head", "Weapons"]]
    party, foes = [["Łucja", "party", 8.0, "7", 4, "mace\ndagger"]], [["Thug", "foe", 6, None, None, "mace"]]
    path = workbook(
        home / "all.xlsx", Loot=[["Gold", 3]], Party=rows + party, Foes=rows + foes, Hidden=[*rows, ["X", "foe"]]
    )
    plan = read_imports([path])

    assert sheets(plan) == SHEETS
    assert '"Loot" has no Name column' in report(plan)


@contextmanager
def editing(path):
    book = load_workbook(path)
    yield book.active
    book.save(path)


def test_a_merged_cell_counts_for_every_row_that_it_spans(home):
    rows = [["Name", "REF", "Side"], ["Ada", 5, "foe"], ["Bo", 6], [], ["Cy", 7], ["Di", 8]]
    with editing(workbook(home / "a.xlsx", All=rows)) as sheet:
        sheet.merge_cells("C2:C5")

    assert [sheet["side"] for sheet in sheets(read_imports([home / "a.xlsx"]))] == ["foe", "foe", "foe", "party"]


def test_hidden_rows_are_passed_over_and_counted(home):
    with editing(workbook(home / "a.xlsx", All=[["Name", "Side"], ["Ada", "foe"], ["Bo"]])) as sheet:
        sheet.merge_cells("B2:B3")
        sheet.row_dimensions[2].hidden = True
    plan = read_imports([home / "a.xlsx"])

    assert sheets(plan) == [{"name": "Bo", "side": "foe"}]
    assert "passed over 1 hidden row" in report(plan)


def test_a_row_past_the_last_line_that_is_read_is_refused_unless_it_is_empty(home):
    with editing(workbook(home / "a.xlsx", All=[["Name", "REF"], ["Ada", 5]])) as sheet:
        sheet["A50001"].number_format = "0.00"
    assert len(sheets(read_imports([home / "a.xlsx"]))) == 1
    with editing(home / "a.xlsx") as sheet:
        sheet["A50001"] = "Bo"
    with pytest.raises(FileError, match="row 50,001 is past the limit of 50,000 lines"):
        read_imports([home / "a.xlsx"])


def test_a_formula_with_no_result_is_not_taken_for_an_empty_cell(home):
    plan = read_imports([workbook(home / "a.xlsx", Party=[["Name", "REF"], ["Ada", "=4+4"], ["Bo", 6]])])

    assert [sheet["name"] for sheet in sheets(plan)] == ["Bo"]
    assert "row 2: the formula in B2 has no saved result" in report(plan)


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("Ada,party,quick", 'row 2, Ada: ref: expected a whole number, found "quick"'),
        ("Ada,party,8.5", "expected a whole number"),
        ("Ada,party,8.000", "expected a whole number"),
        ("Ada,party,#N/A", "row 2: its ref is #N/A"),
        ("#N/A,party,8", "row 2: its name is #N/A"),
        ("#REF!,party,8", "row 2: its name is #REF!"),
        ("Ada,neutral,8", "expected party or foe"),
        (",party,8", "row 2: it has no name"),
        ("Ada,party,8,7,4,mace,dagger", "more cells than the header"),
        ('"Ada,party,8', "row 2: a quote is opened and never closed"),
        ("A" * 81 + ",party", "at most 80 characters"),
        ("Ada,party," + "8" * 200_000, "past the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_row_is_named_and_does_not_lose_the_rest(write, row, complaint):
    plan = read_imports([write("party.csv", CLEAN.replace("\n", f"\n{row}\n", 1))])

    assert sheets(plan) == SHEETS
    assert complaint in report(plan)
    assert not plan.is_whole


def test_a_bad_weapon_or_column_does_not_lose_its_row(write):
    plan = read_imports([write("party.csv", 'Name,Weapons,Doge\nAda,"daggr, mace",4')])

    assert sheets(plan) == [{"name": "Ada", "weapons": ["mace"], "side": "party"}]
    assert "Did you mean dagger?" in report(plan)
    assert 'column "Doge" is no field of a sheet, and is not read. Did you mean dodge?' in report(plan)


def test_fields_that_only_some_sheets_have(write):
    text = "Name,Side,Plan,Weapons,SP tail,Reliability mace\nDrake,foe,monster,mace,6,3"
    read_imports([write("foes.csv", text)]).apply()
    with Table() as table:
        drake = table.play("add drake")["Drake 1"]
    assert (drake.sp["tail"], drake.reliability("mace")) == (6, 3)


@pytest.mark.parametrize(
    ("text", "default", "game"),
    [
        ("Name,Str,Dex,AC\nAda,14,12,13", None, "argosa"),
        ("Name,REF,DEX\nAda,8,7", "argosa", "witcher"),
        ("Name,HP\nAda,9", None, "witcher"),
        ("Name,HP\nAda,9", "argosa", "argosa"),
        ("Name,HP,Game\nAda,9,Tales of Argosa", None, "argosa"),
    ],
)
def test_the_columns_show_the_game(write, text, default, game):
    assert [each.game for each in read_imports([write("party.csv", text)], default).arrivals] == [game]


def test_an_argosa_party_arrives_ready(write):
    text = "Name;Class;Level;Strength;Con;AC;Helmet;Weapons\nAda;Fighter;2;16;12;14;yes;Spear"
    read_imports([write("party.csv", text)]).apply()
    with Table("argosa") as table:
        table.play("add Ada\nadd bandit hp=9\nattack Ada bandit1 attack.die=12 damage=5")
        assert (table["Ada"].max_hp, table["Ada"].ac, table["Bandit 1"].hp) == (12 + 2 * 3, 14, 4)


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("a.csv", " \n", "the file is empty"),
        ("a.csv", "Name,REF\n", "no rows below the header"),
        ("a.csv", "REF,BODY\n8,7", "no row has a Name column"),
        ("a.csv", "Name,Email\nAda,none", "only the name is a field"),
        ("a.csv", "Name,REF\nAda,x", "expected a whole number"),
        ("a.csv", "Name,REF\n" + "Ada,8\n" * 1001, "limit of 1,000 rows"),
        ("a.xlsx", "PK\3\4 and no more", "damaged"),
        ("a.ods", "PK\3\4", "save it as .xlsx or .csv"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_with_nothing_usable_is_an_error(write, name, text, complaint):
    with pytest.raises(FileError, match=complaint):
        read_imports([write(name, text)])


def test_a_workbook_that_unpacks_hugely_is_refused(home):
    with ZipFile(home / "a.xlsx", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(50_000_001))
    with pytest.raises(FileError, match="past the limit of 50 MB"):
        read_imports([home / "a.xlsx"])
