"""Lines drawn from what each game declares, so that a new verb, word, field or roll is covered as it is added.

Seeded and quick by default. For a long run on fresh examples: PROPERTY_SCALE=100 scripts/test tests/properties
"""

import os
from contextlib import contextmanager, suppress
from functools import cache
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from tracker.errors import Refusal
from tracker.games import registry
from tracker.play.examples import example_start, examples
from tracker.play.session import Session
from tracker.rules.fields import field_text
from tracker.storage.disk import places
from tracker.storage.saves.store import Store

SCALE = int(os.environ.get("PROPERTY_SCALE", "1"))
AMOUNTS = ("0", "1", "3", "7", "12", "25", "60", "2d6+1", "1d6-3", "9999")
NUMBERS = (-3, 0, 1, 1, 2, 2, 3, 5, 8, 10, 12, 20, 40, 999)
TEXTS = ("Tom", "Ghoul 9", "[b]Zoë[/]", "龍_王", "İs'maél", "test")
TEXTS_BY_PARAM = {
    "items": ("arrow 2", "arrow -5", "bolt +1, swallow 1", "class uses 0", "arrow none"),
    "changes": ("attack=+2", "max-hp=-99", "max-hp=+5", "dex=-20", "temp-hp=3"),
}
# What chance would seldom bring about, and some verbs need.
STAGING = {
    "witcher": (
        *("rule adrenaline=on", "set party adrenaline=3", "add 2 horse", "mount johan horse 1", "mount wren horse 2"),
        *("wound party dismembered-arm left treated", "wound foes cracked-ribs", "damage storm 40"),
        *("set hanson vigor=30 sta=90 fervor=4", "cast hanson dormyns-fog wren,ghoul1", "cast hanson shape-nature"),
        *("cast hanson puppet ghoul2 sta=3", "drink wren wyvern-decoction", "modify wren hale max-hp=+9 until=johan"),
    ),
    "argosa": (
        "trauma party blade 9",
        "trauma bandits blade 10",
        "trauma korrin blunt 5",
        "trauma dov blunt 10",
        "set party abilities=ferocious-rage,dragon-fire",
        "modify korrin hale max-hp=+9 temp-hp=4 rounds=2",
    ),
}

each_game = pytest.mark.parametrize("game", registry.game_ids())
# Hypothesis picks the seed, and a failure prints the lines that led to it, ready for `tracker run`.
seeds = st.integers(0, 2**32)


def tries(number, shrink=False):
    """A seed has no simpler form, so only text is worth shrinking."""
    phases = tuple(phase for phase in Phase if shrink or phase not in (Phase.shrink, Phase.explain))
    quiet = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
    return settings(max_examples=number * SCALE, derandomize=SCALE == 1, phases=phases, **quiet)


@contextmanager
def example(game, seed=1):
    """The game's example fight, in a home of its own."""
    with (
        TemporaryDirectory() as home,
        patch.dict(os.environ, TRACKER_HOME=home),
        Session(Store.create(places.fight_path("test"), _start(game)), seed) as session,
    ):
        yield session


@cache
def _start(game):
    return example_start(next(each for each in examples() if each.game == game))


def evening(session, random):
    """Every verb of the game in any order, with turns and blows between. A refused one is drawn a few times more."""
    verbs = [*session.rules.verbs_by_name, *("next", "next", "attack", "set", "effect") * 3, "add", "start"]
    random.shuffle(verbs)
    yield from (line for line in STAGING.get(session.rules.id, ()) if random.random() < 0.6)
    for name in ("rule", "rule", "add", "add", "start")[random.choice((0, 0, 0, 5)) :] + tuple(verbs):
        verb, revision = session.rules.verbs_by_name[name], session.store.head.revision
        for _ in range(5 if verb.params and verb.rule else 1):
            if session.store.head.revision == revision:
                yield any_line(session.scene(), verb, random)


def any_line(scene, verb, random):
    words, args = [verb.name], {}
    for param in sorted(verb.params, key=lambda param: param.place != "position"):
        with suppress(Refusal, IndexError):  # there is nothing to choose from
            unusual = param.rare or not param.applies_to(scene, args)
            if param.required or random.random() < (0.04 if unusual else 0.6 if param.place == "position" else 0.3):
                text = _value(scene, verb, param, args, random)
                words.append(f"{param.name}={text}" if param.place == "named" and param.kind != "fields" else text)
    if not verb.param("fields"):
        words += [_roll(name, random) for name in scene.rules.rolls if random.random() < 0.08]
        words += [word for word in scene.rules.answer_words if random.random() < 0.1]
    return " ".join(words)


def _value(scene, verb, param, args, random):
    if param.kind == "who":
        chosen = random.choices(scene.combatants, k=random.choice((1, 1, 1, 2, 3)) if param.many else 1)
        args[param.name] = [who.id for who in chosen]
        return ",".join(who.handle for who in chosen)
    if param.kind in ("option", "flag"):
        option = random.choice(param.options_for(scene, args)).id
        args[param.name] = True if param.kind == "flag" else [option] if param.many else option
        return "yes" if param.kind == "flag" and param.place == "named" else option
    if param.kind == "fields":
        return " ".join(_field(scene, verb, args, random) for _ in range(random.choice((1, 1, 2))))
    if param.kind == "number":
        highest = 3 if param.name == "count" else param.highest or 999
        return str(min(max(random.choice(NUMBERS), -3 if param.lowest is None else param.lowest), highest))
    if param.name in TEXTS_BY_PARAM:
        return random.choice(TEXTS_BY_PARAM[param.name])
    return random.choice(AMOUNTS if param.kind == "amount" else TEXTS)


def _field(scene, verb, args, random):
    if verb.name == "rule":
        setting = random.choice(scene.rules.settings)
        return f"{setting.id}={random.choice(list(setting.values))}"
    who = scene.one(args.get("who", ())) or scene.rules.blank()
    fields = scene.rules.fields(scene, who)
    # By section first, or the many skills would crowd out the rest.
    section = random.choice(sorted({field.section for field in fields}))
    field = random.choice([field for field in fields if field.section == section])
    rows = list(scene.content.all(random.choice(scene.rules.kinds)))
    values = field.options or (
        *random.sample(NUMBERS, 4),
        "",
        field_text(field.read(who)),
        random.choice(rows or TEXTS),
    )
    return f'{field.id}="{random.choice(values)}"'


def _roll(name, random):
    return random.choice(
        (
            f"{name}={random.randint(1, 6)}",
            f"{name}={random.randint(0, 40)}",
            f"{name}.die={random.choice((1, 1, 2, 6, 10, 20))}",
        )
    )
