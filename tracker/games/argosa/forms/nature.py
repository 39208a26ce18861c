"""What sets a monster apart, for the focus panel and the full sheet."""

from collections.abc import Iterator

from tracker.games.argosa.rows.basics import Trait
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.regeneration import regeneration_trait
from tracker.rules.views import BACKGROUND, ESSENTIAL, IMPORTANT, USEFUL, Fact

# A GM who misses one of these lets a player waste a turn.
_GUARDS = {"magic-weapons-only", "wards-off-weapons", "halves-weapon-damage"}


def trait_text(trait: Trait) -> str:
    """A trait that has nothing but words says that it is the GM's to apply."""
    is_only_words = trait == Trait(id=trait.id, name=trait.name, text=trait.text, reminder=trait.reminder)
    return f"{trait.text} (Left to you.)" if is_only_words else trait.text


def nature_facts(scene: ArgosaScene, who: Fighter) -> Iterator[Fact]:
    if who.magic_resistance:
        chance = f"{who.magic_resistance}%"
        yield Fact("magic resistance", chance, IMPORTANT, f"magic resistance {chance}", "warn")
    if who.regen:
        text = regeneration_trait(who.regen, who.regen_stopped_by).text
        yield Fact("regenerates", text, IMPORTANT, f"regenerates {who.regen}", "warn")
    if who.fear:
        text = f"Foes of {who.fear} HD or levels or less pass a Will check, or flee for 2d6 rounds."
        yield Fact("fear", text, USEFUL, f"fear {who.fear}", "info")
    for id in who.traits:
        trait = scene.content.row(Trait, id)
        if _GUARDS.isdisjoint(trait.flags):
            yield Fact(trait.title, trait_text(trait), USEFUL, trait.title, "info")
        else:
            yield Fact(trait.title, trait.text, ESSENTIAL, trait.title, "warn")
    if who.special:
        yield Fact("left to you", who.special, IMPORTANT)
    if who.move:
        yield Fact("moves", who.move, USEFUL, who.move)
    if who.appearing:
        yield Fact("met together", who.appearing, BACKGROUND)
