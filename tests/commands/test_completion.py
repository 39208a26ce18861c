import pytest

from tracker.commands.completion import completions


@pytest.mark.parametrize(
    ("line", "candidates"),
    [
        ("dam", ["damage"]),
        ("damage WR", ["wren", "wrenna"]),
        (":damage st", ["storm"]),
        ("damage wren,gh", ["ghoul-1", "ghoul-2", "ghouls"]),
        ("damage wren 3 res", ["resolve"]),
        ("effect wren blee", ["bleed"]),
        ("effect wren bleed rou", ["rounds="]),
        ("add 3 ghou", ["ghoul"]),
        ("attack wren ghoul 1 dag", ["dagger"]),
        ("attack wren ghoul 1 silv", ["silver="]),
        ("set wren sid", ["side="]),
        ("set wren side=", ["party", "foe"]),
        ("rule adrenaline=o", ["off", "on"]),
        ("damage nobody ", []),
        ('set wren notes="half a ', []),
    ],
)
def test_it_offers_what_can_come_next(scene, line, candidates):
    assert sorted(completions(scene, line).candidates) == sorted(candidates)


def test_it_says_where_the_word_starts_and_how_the_command_is_used(scene):
    found = completions(scene, "damage wr")
    assert (found.start, found.usage.partition(":")[0]) == (7, "damage WHO AMOUNT [POOL]")
