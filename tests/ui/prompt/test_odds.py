import pytest

from tracker.ui.prompt.odds.exact import ShownOdds


@pytest.mark.parametrize(("room", "line_count", "border"), [(1, 1, "hit 50%"), (0, 0, "hit 50% · not all counted")])
def test_what_has_no_room_in_the_dock_is_marked_beside_the_figures(room, line_count, border):
    lines, text = ShownOdds("hit 50%", ("Rerolls", "what a fumble does")).for_dock(76, room)

    assert (len(lines), text) == (line_count, border)
