import json

import pytest
from click.testing import CliRunner

from tracker.cli.group import tracker


@pytest.fixture
def shell(table, home):
    """Runs a command on a saved fight, and checks that no file was changed."""
    table.play("create Ana ref=8 swordsmanship=6 weapons=iron-long-sword\nadd ghoul").session.store.save()

    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"}

    def run(line):
        before = files()
        result = CliRunner().invoke(tracker, line.split())
        assert files() == before
        return result

    return run


def test_odds_as_json_and_as_text(shell):
    odds = json.loads(shell("odds test ana ghoul 1 --json").stdout)

    assert (odds["hit"], odds["critical"]) == pytest.approx((0.6125, 0.2245), abs=5e-5)
    assert {"kill", "mean_damage"} <= odds.keys()
    text = " ".join(shell("odds test ana ghoul1").stdout.split())
    assert f"hit {odds['hit']:.1%} critical {odds['critical']:.1%}" in text


def test_what_the_odds_leave_out_is_said_in_every_form(shell):
    assert json.loads(shell("odds test ana ghoul1 --json").stdout)["left_out"] == ["what a fumble does"]
    assert shell("odds test ana ghoul1").stdout.endswith("Not counted: what a fumble does.\n")
    assert shell("odds test ana ghoul1 --compare").stdout.endswith("Not counted: what a fumble does.\n")
    assert "Not counted" not in shell("odds test ana ghoul1 unaware").stdout
    assert shell("odds test ana ghoul1 unaware --compare").stdout.endswith("for fast: what a fumble does.\n")


def test_the_options_side_by_side(shell):
    labels = [line.split("  ")[0] for line in shell("odds test ana ghoul1 mod=-2 --compare").stdout.splitlines()[2:]]

    assert labels[:4] == ["plain", "fast", "strong", "aim head"]


def test_simulate_as_json(shell):
    forecast = json.loads(shell("simulate test --runs 20 --seed 1 --json").stdout)

    assert (forecast["runs"], list(forecast["deaths"])) == (20, ["Ana"])
    assert 0 <= forecast["party_wins"] <= 1 <= forecast["median_rounds"]


def test_a_sweep_of_a_named_foe(shell):
    assert shell("simulate test --runs 5 --foe ghouls --up-to 2").stdout.startswith("How many Ghouls?")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds test ana", "The target is missing"),
        ("odds test ana ghoul1 storng", '"storng" means nothing'),
        ("simulate test --runs 0", "from 1 to 1,000,000"),
        ("simulate test --foe wolf", "choose Ghoul"),
        ("simulate test --up-to 9999", "500 combatants"),
        ("report nowhere", "nowhere"),
    ],
)
def test_bad_input_names_its_cause(shell, line, cause):
    result = shell(line)

    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_the_odds_of_a_spell_say_that_they_are_sampled(shell):
    text = shell("odds test cast ana aenye ghoul1").stdout

    assert all(part in text for part in ("Ghoul 1  takes hold", "fumble", "Sampled from 1,000 tries"))
    assert "--compare is for an attack" in shell("odds test cast ana aenye ghoul1 --compare").output


def test_sampled_odds_as_json(shell):
    odds = json.loads(shell("odds test blast ghoul1 grapeshot --json").stdout)

    assert (odds["tries"], odds["actor"], odds["targets"][0]["takes_hold"]) == (1000, None, 1)


def test_an_attacker_may_have_the_name_of_a_sampled_command(table, shell):
    table.play("create Cast").session.store.save()

    assert "hit" in json.loads(shell("odds test cast ghoul1 --json").stdout)
