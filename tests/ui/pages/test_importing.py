from tests.games.witcher.foundry.actors import actor, exported
from tests.games.witcher.foundry.magic.items import blast
from tracker.storage.library.library import Library


def test_the_page_shows_the_details_and_takes_foundrys_rows_on_request(gm, home):
    path = exported(home, [blast("9d6", "Aenye"), *(actor(f"Guard {number}") for number in range(35))])
    gm.type("⏎I").controller.paste(str(path))
    assert "Ours are kept for Aenye" in gm.type("⏎").page
    assert "Guard 3 · " in gm.type("d").page
    assert "Ours are kept" not in gm.type("ds").page
    assert not (home / "library").exists()

    assert "Added: 35 sheets and 1 definition" in gm.type("⏎").page
    assert Library("witcher").definitions["spells"]["aenye"]["damage"] == "9d6"
