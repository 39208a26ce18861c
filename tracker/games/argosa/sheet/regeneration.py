"""A monster's regeneration, as the trait that its sheet's two fields stand for."""

from functools import cache

from tracker import limits
from tracker.games.argosa.rows.basics import Consequence, Trait, Trigger
from tracker.games.argosa.sheet.fighter import ALL_DAMAGE
from tracker.text import listed, spaced


@cache
def regeneration_trait(amount: str, stopped_by: tuple[str, ...]) -> Trait:
    text = f"Heals {'all damage' if amount == ALL_DAMAGE else amount} as each round ends"
    if stopped_by:
        text += f", unless it took {listed(map(spaced, stopped_by))} damage in it"
    healing = Consequence(heal=str(limits.NUMBER) if amount == ALL_DAMAGE else amount)
    trigger = Trigger(at="round-closes", hurt=True, unless_suffered=stopped_by, results=(healing,))
    return Trait(id="regeneration", text=f"{text}.", triggers=(trigger,))
