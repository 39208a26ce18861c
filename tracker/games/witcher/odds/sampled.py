"""What the sampled odds of a spell, a bomb, an ability or a group's turn leave out, in words for the GM."""

from collections.abc import Iterator

from tracker.games.witcher.rows.consequences import Ability
from tracker.games.witcher.rows.items import Item
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.sheet.fighter import WitcherScene
from tracker.model.types import Data
from tracker.rules.forecasting import choices_left_out, row_left_out

# A sample takes the default of each of these questions.
_CHOICES = {
    "survive": "adrenaline spent to stay up",
    "caught": "who really stands where a miss lands",
    "impact": "striking something when thrown",
}


def left_out_of_sample(played: WitcherScene, args: Data) -> Iterator[str]:
    yield from choices_left_out(played, _CHOICES)
    if spell := played.content.all(Spell).get(args.get("spell", "")):
        yield from row_left_out(spell.left, spell.lasting)
    if ability := played.content.all(Ability).get(args.get("ability", "")):
        yield from row_left_out(ability.left, ability.lasting)
    if bomb := played.content.all(Item).get(args.get("bomb", "")):
        yield from row_left_out(bomb.left)
