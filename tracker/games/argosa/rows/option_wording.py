"""Classes and their options in words. What is applied, and what is left to the GM, is worked out from the data."""

import re

from attrs import evolve

from tracker.games.argosa.rows.basics import Ability, Calling, Consequence, Feature
from tracker.games.argosa.rows.options import Limit
from tracker.games.argosa.rows.phrases import Lines, join_present, present_lines, with_aside
from tracker.games.argosa.rows.result_wording import results_text
from tracker.rules.content import Content
from tracker.text import spaced

_PERIODS = {
    "round": "a round",
    "target": "for each target",
    "fight": "a fight",
    "short-rest": "between short rests",
    "day": "a day",
    "adventure": "an adventure",
}
_REACTIONS = {
    "cancel": "takes back the last hit",
    "halve": "halves the last damage",
    "pass-on": "takes back the last hit, and deals its damage to the target",
    "throw-again": "throws the last hit again, and takes it back if it misses",
}


def limit_text(limit: Limit) -> str:
    times = re.sub(r"\{(\w+)\}", lambda found: f"{found[1].title()} modifier", limit.times)
    return f"{'once' if times == '1' else f'{times} times'} {_PERIODS[limit.per]}"


def ability_lines(row: Ability) -> Lines:
    costs = ("a use" if row.uses else "", "a Reroll" if row.costs_reroll else "", "the action" if row.action else "")
    triggered = [each for trigger in row.triggers for each in trigger.results]
    told = [each.note for each in (*row.results, *row.on_failure, *triggered)]
    return present_lines(
        ("", row.text),
        ("class", spaced(row.calling)),
        ("costs", join_present(*costs, by=", ")),
        ("at most", limit_text(row.limit) if row.limit else ""),
        ("check", with_aside(row.check.title(), spaced(row.skill)) if row.check else ""),
        ("applied", _applied_text(row) or "only its cost and its check"),
        ("left to you", join_present(*told, row.reminder)),
        ("unsure", row.unsure),
    )


def _without_notes(results: tuple[Consequence, ...]) -> str:
    bare = [evolve(each, note="") for each in results]
    return results_text(each for each in bare if results_text([evolve(each, save="", check=None, if_save="")]))


def _applied_text(row: Ability) -> str:
    is_passive = row.modifier_targets() or row.flags or row.unarmed or row.immune
    has_triggers = any(_without_notes(trigger.results) for trigger in row.triggers)
    failure = "it befalls its user" if row.backfires else _without_notes(row.on_failure)
    return join_present(
        "it counts by itself" if is_passive or has_triggers else "",
        _REACTIONS[row.reaction.does] if row.reaction else "",
        f"ends a {row.ends} effect" if row.ends else "",
        "a trauma roll" if row.adds_trauma else "",
        f"one of {len(row.draws)} effects" if row.draws else "",
        _without_notes(row.results),
        f"on a failed check: {failure}" if failure else "",
    )


def class_lines(content: Content, row: Calling) -> Lines:
    options = [each for each in content.all(Ability).values() if each.calling == row.id]
    features = [(f"level {level}", content.row(Feature, id).text) for id, level in row.features.items()]
    granted = [f"{content.row(Ability, id).title} (level {level})" for id, level in row.options.items()]
    return present_lines(
        ("", row.text),
        ("hp", f"Con + {row.hp_per_level} a level"),
        ("attack bonus", " ".join(map(str, row.bonus))),
        ("key", ", ".join(each.title() for each in row.key)),
        ("armor", join_present(f"up to {row.armor}" if row.armor else "none", "shield" if row.shield else "", by=", ")),
        ("skills", ", ".join(map(spaced, row.skills))),
        ("and three of", ", ".join(map(spaced, row.other_skills))),
        ("uses", f"one a level, for {row.ability}" if row.ability else ""),
        *features,
        ("always has", ", ".join(granted)),
        ("chooses from", ", ".join(each.title for each in options if each.id not in row.options)),
    )
