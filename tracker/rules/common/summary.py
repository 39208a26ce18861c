"""A fight as cards and as JSON, in any game."""

from typing import Any

from tracker.model.combatant import Combatant, Effect
from tracker.model.fight import C
from tracker.model.types import Data
from tracker.rules.common import effects
from tracker.rules.ruleset import Scene
from tracker.rules.views import Card, Section, Tag


def full_card(scene: Scene[C], who: C) -> Card:
    """The game's card for a combatant, with tags for its state and its effects."""
    card = scene.rules.card(scene, who)
    state = [] if who.state == "up" else [Tag(who.state.upper(), "muted" if who.gone else "bad")]
    hidden = [Tag("hidden", "muted")] if who.hidden else []
    held = () if who.gone else (_effect_tag(scene, each) for each in who.effects)
    return card._replace(tags=(*state, *hidden, *held, *card.tags))


def _effect_tag(scene: Scene[Any], effect: Effect) -> Tag:
    text = effects.title(scene, effect) + (f" {effect.amount}" if effect.amount else "")
    if effect.rounds is not None or effect.until is not None:
        text += f" ({effect.rounds}r)" if effect.rounds else " (ending)"
    row = effects.row_of(scene, effect, scene.rules.effect_row)
    return Tag(text, row.tone) if row else Tag(text, "info", is_private=True)


def full_sheet(scene: Scene[C], who: C) -> list[Section]:
    def explained(effect: Effect) -> tuple[str, str]:
        row = effects.row_of(scene, effect, scene.rules.effect_row)
        text = row.text if row else ""
        return effects.title(scene, effect), " · ".join(filter(None, (effects.time_left(effect), text)))

    notes = tuple(("", line) for line in who.notes.splitlines())
    sections = [
        Section("Effects", tuple(map(explained, who.effects))),
        *scene.rules.sheet(scene, who),
        Section("Notes", notes),
    ]
    return [section for section in sections if section.lines]


def fight_json(scene: Scene[C], name: str) -> Data:
    """The JSON of `show` and `run`. Scripts rely on its keys."""
    order = scene.rules.order(scene)
    return {
        "name": name,
        "ruleset": scene.rules.id,
        "round": scene.round,
        "turn": scene.acting.name if scene.acting else None,
        "ended": scene.head.ended,
        "order": [who.name for who in order],
        "settings": {name: scene.setting(name) for name in scene.rules.default_settings},
        "combatants": [_common(who) | scene.rules.combatant_json(scene, who) for who in order],
    }


def _common(who: Combatant) -> Data:
    keys = ("name", "handle", "side", "state", "init", "hp", "max_hp", "notes", "hidden")
    held = [{"id": effect.id, "rounds": effect.rounds} for effect in who.effects]
    return {key: getattr(who, key) for key in keys} | {"effects": held}
