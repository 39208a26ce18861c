"""The focus panel's lines on who a fighter is, and on what it has done this turn."""

from collections.abc import Iterator

from tracker.games.witcher.rows.consequences import Ability, EffectRule
from tracker.games.witcher.rows.people import Profession
from tracker.games.witcher.sheet import talents, turn
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.views import ESSENTIAL, IMPORTANT, USEFUL, Fact
from tracker.text import counted


def turn_facts(scene: WitcherScene, who: Fighter) -> Iterator[Fact]:
    """One who has done nothing yet has no line."""
    if who.gone:
        return
    parts = list(_actions_taken(scene, who))
    if defenses := turn.defenses_made(scene, who):
        parts.append(counted(defenses, "defense"))
    if parts:
        text = " · ".join(parts)
        yield Fact("this turn", text, ESSENTIAL if who.id == scene.head.acting else USEFUL, f"this turn: {text}")


def _actions_taken(scene: WitcherScene, who: Fighter) -> Iterator[str]:
    action = who.action if turn.has_acted(scene, who) else ""
    if turn.has_spent_whole_turn(scene, who):
        yield f"{action} (the whole turn)" if action else "the whole turn is spent"
    elif action:
        yield action
    if extra := turn.extra_action_taken(scene, who):
        yield f"{extra} (extra action)"
    elif action and turn.has_extra_action(scene, who):
        yield f"extra action left ({turn.extra_action_cost(scene)} STA)"


def background_facts(scene: WitcherScene, who: Fighter) -> Iterator[Fact]:
    names = [each.title for each in talents.backgrounds(scene, who)]
    if who.profession:
        names.append(scene.content.row(Profession, who.profession).title)
    if names:
        yield Fact("is", ", ".join(dict.fromkeys(names)), USEFUL)
    for id in talents.ranks_of(scene, who):
        ability = scene.content.row(Ability, id)
        if talents.is_in_force(scene, who, ability):
            effect = scene.content.row(EffectRule, ability.implies)
            yield Fact(effect.title, effect.text, IMPORTANT, effect.title, "warn")
