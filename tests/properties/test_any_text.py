"""Whatever is typed or saved gives a result or a message, never a fault."""

from contextlib import suppress
from random import Random

from hypothesis import given, note
from hypothesis import strategies as st

from tests.properties.playing import each_game, evening, example, seeds, tries
from tracker.commands.completion import completions
from tracker.dice.expression import dice
from tracker.errors import FileError, TrackerError
from tracker.play.fights import open_fight
from tracker.rules.common.summary import fight_json, full_card, full_sheet
from tracker.text import inert

SCRAPS = st.one_of(
    st.sampled_from([*" ,='\"“.-#:\\\0\n\x1b\ud800²٣İß", "all", "99999999999", "d6"]), st.text(max_size=4)
)
VALUES = (
    "0",
    "-1",
    "7",
    "999999",
    "1.5",
    "true",
    '""',
    '"x"',
    '"1d6"',
    '"fire"',
    "[]",
    '["x"]',
    "[[1]]",
    "{}",
    "{a=1}",
    "[{}]",
    "1979-05-27",
)


def is_clear(error):
    return len(str(error)) > 10 and inert(str(error)) == str(error)


@tries(100, shrink=True)
@given(st.one_of(st.text(), st.text("0123456789dD+-*/()% x", max_size=12)))
def test_any_text_is_dice_or_is_refused(text):
    try:
        thrown = dice(text)
    except TrackerError as error:
        assert is_clear(error)
    else:
        assert dice(thrown.text) == thrown
        assert thrown.lowest <= thrown.total(thrown.sides) <= thrown.highest


@each_game
@tries(2)
@given(seeds, st.lists(SCRAPS, min_size=8, max_size=20))
def test_any_mangled_line_can_be_completed_and_is_run_or_refused(game, seed, scraps):
    with example(game, seed) as session:
        random = Random(seed)
        for line in evening(session, random):
            at = random.randint(0, len(line))
            line = line[:at] + random.choice(scraps) + line[at + random.choice((0, 0, 1, 5)) :]
            note(ascii(line))
            typed = line[: random.randint(0, len(line))]
            assert completions(session.scene(), typed).start <= len(typed)
            try:
                session.run_line(line)
            except TrackerError as error:
                assert is_clear(error)
        session.store.save()
        assert open_fight(session.store.path, writable=False).fight == session.fight


@each_game
@tries(2)
@given(seeds)
def test_any_slip_in_the_file_is_refused_with_its_name_or_gives_a_fight_that_plays(game, seed):
    with example(game, seed) as session:
        random = Random(seed)
        for line in evening(session, random):
            with suppress(TrackerError):
                session.run_line(line)
        session.store.save()
        lines = session.store.path.read_text(encoding="utf-8").split("\n")
        for _ in range(12):
            at = random.randrange(len(lines))
            slip = random.choice(("", *(f"{lines[at].partition(' = ')[0]} = {value}" for value in VALUES)))
            note(f"line {at + 1}, {lines[at]}: {slip}")
            path = session.store.path.with_stem(f"slip {random.random()}")
            path.write_text("\n".join([*lines[:at], slip, *lines[at + 1 :]]), encoding="utf-8")
            try:
                edited = open_fight(path, seed=seed)
            except FileError as error:
                assert path.name in str(error)
                continue
            with edited:
                scene = edited.scene()
                assert all(full_card(scene, who) and full_sheet(scene, who) for who in scene.combatants)
                assert fight_json(scene, "slip")
                for line in ("start", "damage all 3", "next", "next", "end"):
                    with suppress(TrackerError):
                        edited.run_line(line)
