import pytest

from tracker import limits
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.prose import Duration, Range, plain_text, read_duration, read_range


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>It <em>burns</em>&nbsp;well.</p><p>Twice<br>over.</p>", "It burns well.\nTwice\nover."),
        ("1 < 2 &amp; 3<script>alert(1)</script>", "1 < 2 & 3"),
        (
            "<table><tr><td><p>1</p></td><td><p>Rain</p></td></tr><tr><td>2</td><td>Hail</td></tr></table>",
            "1 | Rain\n2 | Hail",
        ),
        ("See @UUID[Compendium.a.b.Item.x1]{Moth Dust} or @Item[Salt]@UUID[Item.x2].", "See Moth Dust or Salt."),
        ("Deal [[/r 2d6+1 # fire]], then [[1d4]]{more}.", "Deal 2d6+1, then more (1d4)."),
        ("a\x1b[2Jb <![odd", "a␛[2Jb <![odd"),
        (None, ""),
    ],
)
def test_html_becomes_plain_text(html, text):
    assert plain_text(Node(html)) == text


def test_text_is_cut_to_its_limit_after_the_tags_are_gone():
    assert plain_text(Node("<b></b>" * 3000 + "end")) == "end"
    assert len(plain_text(Node("word " * 9000))) == limits.TEXT_LENGTH


@pytest.mark.parametrize(
    ("text", "duration"),
    [
        ("Immediate", Duration()),
        ("мгновенное", Duration()),
        ("1d10 Rounds", Duration("rounds", "1d10")),
        ("1к6 раундов", Duration("rounds", "1d6")),
        ("30 Mins", Duration("minutes", "30")),
        ("1/2 Hour", Duration("minutes", "30")),
        ("полчаса", Duration("minutes", "30")),
        ("2 Weeks", Duration("days", "14")),
        ("1 Round/STA", Duration("rounds", "{cost}")),
        ("2 раунда за 1 вын", Duration("rounds", "{2*cost}")),
        ("6 раундов или пока не сломан", Duration("rounds", "6")),
        ("Active (2 STA)", Duration(upkeep="2")),
        ("Активное (4 Вын)", Duration(upkeep="4")),
        ("Active (Initial STA)", Duration(upkeep="{cost}")),
        ("Актив(1/2 ст знака)", Duration(upkeep="{cost/2}")),
        ("Until Shaken Off", Duration(open_ended=True)),
        ("Active (3 STA/Minute)", None),
        ("2d10", None),
        ("1/2 Round", None),
        ("900 Years", None),
        ("a while", None),
    ],
)
def test_a_duration_is_read_or_not_understood(text, duration):
    assert read_duration(text) == duration


@pytest.mark.parametrize(
    ("text", "reach"),
    [
        ("12m", Range("12 m", 12)),
        ("3m Cone", Range("3 m cone", 3, is_area=True)),
        ("радиус 3м", Range("3 m radius", 3, is_area=True)),
        ("Self/10m", Range("self or 10 m", on_self=True)),
        ("на себя", Range("self", on_self=True)),
        ("1 Mile", Range("1 mile")),
        ("N/A", Range()),
    ],
)
def test_a_range_is_worded_as_ours_are(text, reach):
    assert read_range(text) == reach
