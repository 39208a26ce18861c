"""The action and the check of a class's option or a monster's power."""

from collections.abc import Sequence

from tracker.games.argosa.harm import acting
from tracker.games.argosa.rows.basics import Ability
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.hooks import Attempt


def attempt(scene: ArgosaScene, who: Fighter, row: Ability, targets: Sequence[Fighter], mod: int) -> Attempt | None:
    """Any check for an ability may take a Reroll."""
    if row.action and not acting.takes_action(scene, who):
        return None
    if row.check is None:
        return Attempt({each.id: 0 for each in targets})
    about = (row.skill,) if row.skill else ()
    check = checks.attribute_check(Profile(scene, scene.now(who)), row.check, about, checks.Circumstances(mod))
    verdict = checks.roll_check(scene, who, check._replace(rerollable=True), row.title)
    if not verdict.passed:
        return None
    return Attempt({each.id: verdict.margin for each in targets}, is_great=verdict.great)
