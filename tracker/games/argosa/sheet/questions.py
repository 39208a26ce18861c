"""The questions that the rules leave to the GM. A script and the simulator take the default answer."""

from collections.abc import Iterable

from tracker.dice.asks import Choice
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter

_NOBODY = "nobody"


def ask_yes_or_no(scene: ArgosaScene, name: str, question: str, default: bool) -> bool:
    return scene.choose(Choice(name, ("yes", "no"), question, "yes" if default else "no")) == "yes"


def ask_whom(scene: ArgosaScene, name: str, question: str, among: Iterable[Fighter]) -> Fighter | None:
    """Ask the GM to name a combatant. The default is nobody, because the tracker has no map."""
    named = {each.name: each for each in among}
    return named.get(scene.choose(Choice(name, (*named, _NOBODY), question, _NOBODY)))
