"""What a character's race and class add to its card and to the focus panel."""

from collections.abc import Iterator

from tracker.games.argosa.sheet import class_uses, features
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.rules.views import BACKGROUND, IMPORTANT, USEFUL, Fact, Tag
from tracker.text import spaced


def tags(who: Fighter) -> Iterator[Tag]:
    if style := features.present_style(who):
        yield Tag(spaced(style), "info")
    # The shared tags show the pool only once it has been drawn on.
    if who.is_pc and who.calling and class_uses.left(who) == class_uses.full(who):
        yield Tag(f"{spaced(class_uses.POOL)} {class_uses.full(who)}/{class_uses.full(who)}", "muted")
    if who.ammo:
        yield Tag("last fight's ammunition" if who.ammo == "low" else "no ammunition", "warn")


def class_facts(scene: ArgosaScene, who: Fighter) -> Iterator[Fact]:
    if style := spaced(features.present_style(who)):
        yield Fact("style in use", style, IMPORTANT, f"style in use {style}")
    if who.is_pc:
        state = "spent" if who.rescue_spent else "unspent"
        yield Fact("Rescue", state, BACKGROUND, f"Rescue {state}")
    for row in features.passive_rows(scene, who):
        yield Fact(row.title, row.text, USEFUL, row.title, "info")
