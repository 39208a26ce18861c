import re
from collections import Counter
from contextlib import suppress
from json import dumps
from random import Random

from hypothesis import given, note

from tests.properties.playing import each_game, evening, example, seeds, tries
from tests.table import Table
from tracker.errors import TrackerError
from tracker.play.fights import open_fight
from tracker.rules.common.summary import fight_json, full_card, full_focus, full_sheet
from tracker.storage.saves import fight_file


def played(session, seed):
    """Runs an evening's lines, and gives for each the fight before it and whether it was done."""
    for line in evening(session, Random(seed)):
        note(line)
        before, revision = session.fight, session.store.head.revision
        with suppress(TrackerError):
            session.run_line(line)
        yield before, session.store.head.revision > revision


@each_game
@tries(2)
@given(seeds)
def test_undo_to_the_start_passes_through_every_fight_and_redo_gives_the_last(game, seed):
    with example(game, seed) as session:
        fights = {0: session.fight}
        for _ in played(session, seed):
            assert fights.setdefault(session.store.head.undoable, session.fight) == session.fight
        last, steps = session.fight, 0
        session.close()
        with open_fight(session.store.path) as reopened:
            while reopened.store.head.undoable:
                reopened.undo()
                assert reopened.fight == fights[reopened.store.head.undoable]
                steps += 1
            for _ in range(steps):
                reopened.redo()
            assert reopened.fight == last


@each_game
@tries(2)
@given(seeds)
def test_save_and_load_is_the_identity(game, seed):
    with example(game, seed) as session:
        for number, _ in enumerate(played(session, seed)):
            if number % 20 == 19:
                assert open_fight(session.store.path, writable=False).fight == session.fight
                text = fight_file.fight_file_text("id", 1, session.fight, fight_file.Lineage("mark"))
                file = fight_file.parse_fight_file(text, "file")
                assert (file.fight, file.warnings, file.is_unedited) == (session.fight, [], True)


@each_game
@tries(3)
@given(seeds)
def test_a_command_is_done_or_changes_nothing_and_its_result_can_be_shown(game, seed):
    with example(game, seed) as session:
        size, done_count = session.store.history.path.stat().st_size, 0
        for before, done in played(session, seed):
            size, earlier_size = session.store.history.path.stat().st_size, size
            assert done or (session.fight, size) == (before, earlier_size)
            done_count += done
            scene = session.scene()
            for who in (who for who in scene.combatants if who != before.find(who.id)):
                assert full_card(scene, who).meters and full_sheet(scene, who) and full_focus(scene, who).facts
        assert dumps(fight_json(scene, "test"))
        assert done_count > 3, "the drawn lines no longer fit the commands"


def reshuffle(scene, random):
    one, other = (who.handle for who in random.choices(scene.combatants, k=2))
    return random.choice(
        (
            *("next",) * 9,
            *("delay", "delay", f"act {one}", f"act {other}", f"remove {one}", f"group {one}"),
            f"add {random.choice(list(scene.content.sheets))}",
            f"move {one} {random.choice(('before', 'after'))} {other}",
            f"set {one} init={random.randint(0, 30)}",
            f"set {one} side={random.choice(('party', 'foe'))}",
            f"set {one} state={random.choice(('up', 'down', 'dead', 'fled'))}",
        )
    )


@each_game
@tries(3)
@given(seeds)
def test_each_living_combatant_ticks_once_a_round_whatever_joins_leaves_or_moves(game, seed):
    def living():
        return {who.id for who in session.fight.combatants if session.rules.takes_turns(who)}

    with example(game, seed) as session:
        random, ticks, all_round = Random(seed), Counter(), set()
        for step in range(70):
            if not living():
                break
            line = reshuffle(session.scene(), random) if step > 1 else ("remind all tick", "start")[step]
            note(line)
            log = ()
            with suppress(TrackerError):
                log = session.run_line(line).log
            all_round &= living()
            for entry in log:
                if entry.kind == "round":
                    assert all_round <= set(ticks), "somebody was skipped"
                    ticks, all_round = (
                        Counter(),
                        {who.id for who in session.fight.combatants if who.effect("tick")} & living(),
                    )
                elif entry.kind == "reminder" and entry.text.endswith(": tick"):
                    ticks[entry.target] += 1
                    assert ticks[entry.target] == 1, "somebody ticked twice"
            with suppress(TrackerError):
                newcomers = [who.handle for who in session.fight.combatants if not who.effect("tick")]
                session.run_line(f"remind {','.join(newcomers)} tick" if newcomers else "")


@each_game
def test_the_last_of_the_party_can_change_sides_and_then_leave(game):
    with Table(game) as table:
        table.play("create Tom \n add bandit \n start \n set Tom side=foe \n remove Tom")
        assert table.fight.order == ["Bandit 1"]


@each_game
@tries(3)
@given(seeds)
def test_what_the_players_are_told_names_only_those_whom_it_is_about(game, seed):
    with example(game, seed) as session:
        # A note or a goal may hold any name, so only the example's own are looked for.
        names = {who.id: who.name for who in session.fight.combatants}
        for before, done in played(session, seed):
            action = next(session.actions(), None)
            unchanged = {id: name for id, name in names.items() if (who := before.find(id)) and who.name == name}
            for entry in action.log if done and action and session.store.head.kind == "step" else ():
                named = {id for id, name in unchanged.items() if re.search(rf"\b{name}\b(?! \d)", entry.told)}
                assert named <= set(entry.about or ()), entry
