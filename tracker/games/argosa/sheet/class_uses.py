"""A class's one pool of uses, which its options, its spells and its blessings all draw on."""

from tracker.games.argosa.rows.basics import Ability
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.rules.common.mechanisms import stock, uses
from tracker.rules.hooks import Source

POOL = "class-uses"
# Whoever has a class holds this, so the pool shows and returns even if its sheet lists no option.
USES = Source(Ability(id=POOL, uses="{level}", pool=POOL, returns="long-rest"), 1)


def full(who: Fighter) -> int:
    return who.level if who.calling else 0


def left(who: Fighter) -> int:
    return who.stock.get(POOL, full(who))


def spend(scene: ArgosaScene, who: Fighter) -> None:
    """With none left, the GM is warned."""
    uses.spend(scene, who, USES)


def regain_one(scene: ArgosaScene, who: Fighter) -> None:
    who = scene.now(who)
    if left(who) + 1 >= full(who):
        stock.forget(scene, who, POOL)
    else:
        scene.update(who, stock=who.stock | {POOL: left(who) + 1})
