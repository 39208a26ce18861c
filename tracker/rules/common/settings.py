"""Named settings, saved with the fight."""

from typing import Any

from tracker.errors import Refusal, nearest
from tracker.matching import choose
from tracker.model.combatant import Combatant
from tracker.model.types import Data
from tracker.rules.arguments import Arguments
from tracker.rules.ruleset import Scene, Setting
from tracker.text import listed, quoted, yes_or_no

_ASK = "you type each roll, or Enter rolls it"
_ROLL = "the tracker rolls; Shift+Tab types one"

SHARED_SETTINGS = (
    Setting("party-rolls", "The party's dice", {"ask": _ASK, "roll": _ROLL}, "Dice"),
    Setting("foe-rolls", "The foes' dice", {"roll": _ROLL, "ask": _ASK}, "Dice"),
)


def rolls_are_asked(scene: Scene[Any], who: Combatant) -> bool:
    return (who.rolls or scene.setting(f"{who.true_side}-rolls")) == "ask"


def setting_value(settings: tuple[Setting, ...], name: str, value: str) -> tuple[Setting, str]:
    """The setting that a GM has named, and the value that was meant."""
    named = choose(name, settings, lambda setting: [setting.id], whole_names_only=True)
    if not named:
        ids = [each.id for each in settings]
        advice = nearest(name, ids) or f" There are {listed(ids, most=30)}."
        raise Refusal(f"There is no setting {quoted(name)}.{advice}")
    setting = named[0]
    switch = yes_or_no(value)
    if "on" in setting.values and switch is not None:
        return setting, "on" if switch else "off"
    meant = choose(value, setting.values, lambda each: [each], whole_names_only=True)
    if not meant:
        raise Refusal(f"{setting.id} is {listed(setting.values)}, not {quoted(value)}.")
    return setting, meant[0]


class SettingsArguments(Arguments):
    fields: Data | None = None


def change_settings(scene: Scene[Any], args: SettingsArguments) -> None:
    for name, typed in (args.fields or {}).items():
        setting, value = setting_value(scene.viewer.settings, name, typed)
        scene.amend(settings=scene.head.settings | {setting.id: value})
        scene.say("note", f"Rule {setting.id}={value}: {setting.values[value]}")
