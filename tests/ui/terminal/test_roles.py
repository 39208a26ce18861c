from tracker.ui.terminal.roles import with_gaps_joined


def test_a_gap_joins_the_span_before_it_unless_a_style_would_show_on_it():
    line = [("HP", "muted"), ("  ", ""), ("7", "cursor"), (" ", ""), ("/9", ""), (" ", "selected")]

    assert with_gaps_joined(line) == [("HP  ", "muted"), ("7", "cursor"), (" ", ""), ("/9", ""), (" ", "selected")]
