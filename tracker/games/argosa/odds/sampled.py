"""What the sampled odds of a spell, an ability or a group's turn leave out, in words for the GM."""

from collections.abc import Iterator

from tracker.games.argosa.rows.basics import Ability
from tracker.games.argosa.rows.magic import Spell
from tracker.games.argosa.sheet.fighter import ArgosaScene
from tracker.model.types import Data
from tracker.rules.forecasting import choices_left_out, row_left_out

# A sample takes the default of each of these questions.
_CHOICES = {
    "reroll": "Rerolls",
    "sacrifice": "giving up a shield",
    "favour": "keeping Favour",
    "option": "any option but the first",
}


def left_out_of_sample(played: ArgosaScene, args: Data) -> Iterator[str]:
    yield from choices_left_out(played, _CHOICES)
    if spell := played.content.all(Spell).get(args.get("spell", "")):
        yield from row_left_out(spell.left, spell.lasting)
    if ability := played.content.all(Ability).get(args.get("ability", "")):
        yield from row_left_out("", ability.lasting)
