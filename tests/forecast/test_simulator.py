import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from tracker.errors import Refusal, TrackerError
from tracker.forecast import pool
from tracker.forecast.headcount import with_headcount
from tracker.forecast.playout import Batch
from tracker.forecast.results import MOST_ROUNDS
from tracker.forecast.simulator import simulate, sweep

HERO = "create Ana ref=9 body=8 swordsmanship=8 dodge=7 weapons=krigsverd"


@pytest.fixture
def fight(table):
    return table.play(f"{HERO}\nadd 2 ghoul").session.fight


@pytest.fixture
def started_workers(monkeypatch):
    workers, start = [], pool._start_worker
    monkeypatch.setattr(pool, "_start_worker", lambda: workers.append(start()) or workers[-1])
    return workers


def test_a_seed_gives_the_same_forecast_on_any_number_of_cores(fight):
    alone = simulate(fight, 120, seed=5, jobs=1)

    assert simulate(fight, 120, seed=5, jobs=3) == alone
    assert simulate(fight, 120, seed=6, jobs=1).tally != alone.tally
    assert alone.runs == 120


@pytest.mark.parametrize(
    "lines",
    ["add 2 bandit side=party\nadd 2 bandit", f"{HERO}\n{HERO.replace('Ana', 'Bo')} side=foe"],
    ids=["bandits", "heroes"],
)
def test_two_identical_sides_win_half_each(table, lines):
    forecast = simulate(table.play(lines).session.fight, 300, seed=1, jobs=1)

    assert forecast.margin == pytest.approx(1.96 * 0.5 / 300**0.5, abs=0.002)
    assert forecast.party_wins == pytest.approx(0.5, abs=forecast.margin)


def test_a_fight_that_cannot_end_is_stopped_and_counted(table):
    table.play("create Ana immune=physical\ncreate Bo side=foe immune=physical\nset all sta=0 max-sta=0 hp=999")

    forecast = simulate(table.session.fight, 2, seed=1)

    assert (forecast.unfinished, forecast.party_wins, forecast.median_rounds) == (1, 0, MOST_ROUNDS)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (HERO, "There is no foe:"),
        ("add ghoul", "There is nobody in the party:"),
        (f"{HERO}\nadd ghoul\ndamage ghoul 99", "There is no foe who can fight"),
        ("add horse side=party\nadd ghoul", "There is nobody in the party who can fight"),
    ],
)
def test_an_empty_side_is_refused(table, lines, message):
    with pytest.raises(Refusal, match=message):
        simulate(table.play(lines).session.fight)


def test_it_plays_on_from_the_present_turn(table):
    """The ghoul's turn is next, and it bleeds to death as that opens."""
    table.play(
        f"{HERO} init=20\nadd ghoul init=1\nstart\nnext\nnext\nset ghoul hp=1\neffect ghoul bleed\neffect Ana stun"
    )

    forecast = simulate(table.session.fight, 20, seed=1)

    assert (forecast.party_wins, forecast.median_rounds, forecast.median_hp_left) == (1, 1, 100)
    assert (forecast.deaths, forecast.wounds) == ({"Ana": 0}, {"Ana": 0})


def test_the_dying_of_a_beaten_party_die(table):
    forecast = simulate(table.play("create Ana hp=1 ref=1 body=10 will=10\nadd 3 ghoul").session.fight, 30, seed=1)

    assert (forecast.party_wins, forecast.deaths) == (0, {"Ana": 1})


def test_fire_is_put_out(table):
    """Left to burn, Ana would lose 28 HP a round, and be dead long before she had beaten the dummy."""
    table.play(f"{HERO} hp=60 sp=0\ncreate Dummy side=foe hp=150 ref=1\neffect Dummy pinned\neffect Ana fire")

    assert simulate(table.session.fight, 20, seed=1).party_wins == 1


def test_a_house_effect_is_played_in_other_processes_too(table, home):
    folder = home / "library" / "witcher"
    folder.mkdir(parents=True)
    (folder / "effects.toml").write_text('[effects.doom]\ntick = "999"\n')
    table.session.reread_library()
    table.play("create Ana ref=1\nadd griffin init=99\neffect griffin doom")

    assert simulate(table.session.fight, 10, seed=1, jobs=2).party_wins == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_stopped_run_keeps_what_the_seed_gives_for_that_many_fights(fight, jobs, started_workers):
    seen = []

    forecast = simulate(fight, 100_000, 1, seen.append, lambda: len(seen) == 4, jobs=jobs)

    assert 0 < seen[0].runs <= 5 < forecast.runs < forecast.asked
    assert forecast == seen[-1]
    assert forecast.tally == simulate(fight, forecast.runs, 1, jobs=1).tally
    assert all(worker.poll() is not None for worker in started_workers)


def test_a_quick_batch_is_not_counted_before_a_slow_one_that_began_earlier(fight):
    sizes = [1, 60, 2, 3]

    with pool.Pool(2, lambda: False) as workers:
        tallies = list(workers.tallies(Batch(fight, 1, range(size)) for size in sizes))

    assert [tally.runs for tally in tallies] == sizes


def test_it_runs_from_a_thread_without_a_real_standard_error(fight, monkeypatch):
    monkeypatch.setattr(sys, "stderr", object())

    with ThreadPoolExecutor() as threads:
        assert threads.submit(simulate, fight, 4, jobs=2).result().runs == 4


@pytest.mark.parametrize(("foes", "jobs", "workers"), [(3, 1, 0), (3, 3, 2), (40, 1, 0), (40, 2, 2)])
def test_the_caller_is_one_of_the_jobs_unless_the_fight_is_large(table, started_workers, foes, jobs, workers):
    forecast = simulate(table.play(f"create Ana\nadd {foes} ghoul").session.fight, 4, seed=1, jobs=jobs)

    assert (forecast.runs, len(started_workers)) == (4, workers)


def test_a_worker_that_is_killed_gives_a_clear_error(fight, started_workers):
    with pytest.raises(TrackerError, match="A process of the simulator was stopped"):
        simulate(fight, 100_000, 1, lambda forecast: started_workers[0].kill(), jobs=2)


def test_a_large_fight_is_played_here_if_no_process_can_be_started(table, monkeypatch):
    fight = table.play("create Ana\nadd 40 ghoul").session.fight
    monkeypatch.setattr(pool, "_start_worker", Mock(side_effect=OSError))

    assert simulate(fight, 4, seed=1, jobs=2) == simulate(fight, 4, seed=1, jobs=1)


def test_a_worker_ends_when_its_parent_lets_go_of_the_pipe():
    with pool._start_worker() as worker:
        worker.stdin.close()

        assert worker.wait(timeout=20) == 0


def test_a_sweep_tries_each_number_of_the_commonest_foe(table):
    table.play(f"{HERO}\nadd wolf\nadd 2 ghoul")

    swept = sweep(table.session.fight, 15, seed=1, jobs=1, most=5)

    assert (swept.kind, swept.present, list(swept.forecasts)) == ("Ghoul", 2, [1, 2, 3, 4, 5])
    assert swept.forecasts[2] == simulate(table.session.fight, 15, seed=1)
    assert swept.forecasts[1].party_wins > swept.forecasts[5].party_wins


def test_a_sweep_stops_once_the_party_has_little_hope(table):
    forecasts = sweep(table.play("create Ana\nadd 2 griffin").session.fight, 5, seed=1, jobs=1).forecasts

    assert list(forecasts) == [1, 2]


def test_a_sweep_has_a_rough_figure_for_every_number_before_it_sharpens_any(fight):
    seen = []

    stopped = sweep(fight, 300, 1, seen.append, lambda: bool(seen) and len(seen[-1].forecasts) == 4, jobs=1, most=4)

    assert [each.runs for each in stopped.forecasts.values()] == [5, 5, 5, 5]
    assert stopped.forecasts[2].tally == simulate(fight, 5, seed=1).tally


def test_a_sweep_ends_at_the_same_number_on_any_number_of_cores(fight):
    alone = sweep(fight, 8, seed=2, jobs=1)

    assert sweep(fight, 8, seed=2, jobs=3) == alone
    *hopeful, last = alone.forecasts.values()
    assert last.party_wins < 0.25 <= min(each.party_wins for each in hopeful)
    assert {each.runs for each in alone.forecasts.values()} == {8}


def test_copies_of_a_foe_are_unhurt_and_yet_to_act(table):
    table.play(f"add 2 ghoul init=20\n{HERO} init=1\nstart\ndamage ghoul2 20")
    fight = table.session.fight

    ghouls = [
        who
        for who in with_headcount(fight, [who for who in fight.combatants if who.side == "foe"], 4).combatants
        if who.side == "foe"
    ]

    assert len({who.id for who in ghouls}) == 4
    assert sorted((who.hp, who.last_turn) for who in ghouls) == [(5, 0), (25, 0), (25, 0), (25, 1)]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_prints_the_fights_played_so_far(table, fight):
    table.session.close()
    # It says when it has played some, so that the test need not guess how long that takes.
    script = (
        "import contextlib, sys; from tracker.cli import forecasts, main;"
        "forecasts._live_estimate = lambda: contextlib.nullcontext(lambda *_: print(file=sys.stderr, flush=True));"
        "main()"
    )
    words = [sys.executable, "-c", script, "simulate", "test", "--runs", "1000000", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        printed, errors = process.communicate(timeout=20)

    assert (process.returncode, errors.strip()) == (130, "")
    assert 0 < json.loads(printed)["runs"] < 1_000_000
