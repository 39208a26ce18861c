"""A game's rules as articles: their text, their numbers, and how the tracker applies them."""

from collections.abc import Iterator
from typing import Any

from tracker.errors import Refusal
from tracker.rules.lookup import Article
from tracker.rules.rule_text import RuleText
from tracker.rules.ruleset import Scene


def rule_articles(scene: Scene[Any]) -> Iterator[Article]:
    for rule in scene.content.all(RuleText).values():
        lines = (*_rule_lines(scene, rule), *_command_lines(scene, rule), *_setting_lines(scene, rule))
        yield Article(rule.title, "rule", lines, aliases=rule.words)


def _rule_lines(scene: Scene[Any], rule: RuleText) -> Iterator[tuple[str, str]]:
    for paragraph in filter(None, rule.text.splitlines()):
        yield "", paragraph
    if rule.table:
        yield from scene.rules.rule_tables[rule.table](scene.content)
    try:
        yield from ((row.title, row.text) for row in scene.rules.rows_listed_by(scene.content, rule))
    except Refusal as refusal:
        # A GM's rule may list a row of the library that this fight has not accepted yet.
        yield "", str(refusal)


def _command_lines(scene: Scene[Any], rule: RuleText) -> Iterator[tuple[str, str]]:
    verbs = [scene.rules.verbs_by_name[name] for name in rule.commands]
    if verbs:
        yield "commands", ", ".join(f":{verb.name} (key {verb.key})" if verb.key else f":{verb.name}" for verb in verbs)


def _setting_lines(scene: Scene[Any], rule: RuleText) -> Iterator[tuple[str, str]]:
    """The text gives the usual rule, so a setting says which other values there are, or that one is in play."""
    for setting in scene.viewer.settings:
        if setting.id in rule.settings:
            _, *other_values = setting.values
            for value in other_values:
                label = "in this fight" if scene.setting(setting.id) == value else "option"
                yield label, f":rule {setting.id}={value} · {setting.title}: {setting.values[value]}"
