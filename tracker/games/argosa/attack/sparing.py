"""Who is untouched by a consequence, whatever the dice say."""

from tracker.games.argosa.rows.basics import Consequence
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.common.mechanisms import numbers
from tracker.rules.hooks import Origin


def is_spared(scene: ArgosaScene, who: Fighter, result: Consequence, origin: Origin) -> bool:
    """Whether it has too many Hit Dice for the consequence, or is immune to its nature."""
    if result.most_hd and who.hd_or_level > numbers.highest(scene, result.most_hd, origin, who):
        return True
    return Profile(scene, who).is_immune(result.nature)


def say_unaffected(scene: ArgosaScene, who: Fighter, title: str) -> None:
    scene.say("note", f"{who.name} is not affected by {title}", target=who, brief="not affected")
