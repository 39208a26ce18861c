"""The sheet's columns, and its figure of the body."""

import pytest

from tests.table import Table
from tracker.ui.drawing.spans import width_of
from tracker.ui.panes.figure import figure_lines
from tracker.ui.panes.sheet_lines import sheet_lines


def last_of(table, *lines):
    for line in lines:
        table.play(line)
    scene = table.session.scene()
    return scene, scene.combatants[-1]


def text_of(lines):
    return ["".join(text for text, _ in line) for line in lines]


def wounded_parts(scene, who):
    return {
        part.name: [tag.text for tag in part.wounds] for part in scene.rules.focus(scene, who).body.parts if part.wounds
    }


def test_the_figure_faces_the_reader_with_armor_and_wounds_in_their_places():
    lines = ("create Ada armor=brigandine", "wound ada fractured-arm limb=left")
    scene, who = last_of(Table("witcher"), *lines)
    _, head, _, shoulders, chest, _, _, legs, _ = text_of(figure_lines(scene.rules.focus(scene, who).body))

    assert (head.split(), chest.split(), legs.split()) == (["right", "0", "left"], ["12"] * 3, ["0"] * 2)
    assert shoulders.index("✚") > chest.rindex("12") - 2


def test_a_monsters_wounded_leg_is_on_its_limb():
    scene, who = last_of(Table("witcher"), "add griffin", "wound griffin sprained-leg limb=right")

    assert wounded_parts(scene, who) == {"right limb": ["sprained leg"]}
    assert "tail" in "".join(text_of(sheet_lines(scene, who, 76)))


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("4", {"head": ["Concussion"]}),
        ("6", {"torso": ["Broken Ribs"]}),
        ("11 limb=left", {"left leg": ["Fractured Leg or Foot"]}),
    ],
)
def test_an_argosan_wound_is_on_its_part(row, expected):
    assert wounded_parts(*last_of(Table("argosa"), "add korrin", f"trauma korrin blunt {row} luck=20")) == expected


@pytest.mark.parametrize(("width", "columns"), [(40, 1), (76, 2), (196, 3)])
def test_the_sheet_has_as_many_columns_as_suit_its_width(width, columns):
    lines = sheet_lines(*last_of(Table("witcher"), "add griffin"), width)

    assert max(map(width_of, lines)) <= width
    assert next(line for line in text_of(lines) if line.startswith("─ Armor")).count("─ ") in (columns, 2 * columns - 1)
