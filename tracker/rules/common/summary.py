"""A fight as cards, sheets and JSON, in any game."""

from typing import Any

from tracker.model.combatant import Combatant, Effect
from tracker.model.fight import C
from tracker.model.types import Data
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import views
from tracker.rules.ruleset import Scene
from tracker.rules.views import BACKGROUND, IMPORTANT, Card, Fact, Focus, Section, Tag


def full_card(scene: Scene[C], who: C) -> Card:
    """The game's card for a combatant, with tags for its state and its effects."""
    card = scene.viewer.card(scene, who)
    state = [] if who.state == "up" else [Tag(who.state_word.upper(), "muted" if who.gone else "bad")]
    hidden = [Tag("hidden", "muted")] if who.hidden else []
    held = () if who.gone else (_effect_tag(scene, who, each) for each in who.effects)
    kept = () if who.gone else views.tags(scene, who)
    # A crowded card keeps its first tags, so what helps gives way to what harms.
    conditions = sorted((*held, *card.tags), key=lambda tag: tag.tone == "good")
    return card._replace(tags=(*state, *hidden, *conditions, *kept))


def _effect_tag(scene: Scene[Any], who: Combatant, effect: Effect) -> Tag:
    terms = [f"power {effect.amount}"] if effect.amount else []
    if effect.is_timed:
        terms.append(effects.rounds_on_a_card(scene, effect.rounds) if effect.rounds else "ending")
    text = effects.title(scene, effect) + (f" ({', '.join(terms)})" if terms else "")
    row = effects.row_of(scene, effect, scene.viewer.effect_row)
    return (
        Tag(text, row.tone, is_private=bool(effect.own) and who.true_side != "party")
        if row
        else Tag(text, "info", is_private=True)
    )


def _effect_text(scene: Scene[C], who: C, effect: Effect) -> str:
    """What the effect does, how long it has left, and how it ends."""
    row = effects.row_of(scene, effect, scene.viewer.effect_row)
    does = row.text.removesuffix(".") if row else "a reminder"
    parts = [
        "" if does == effect.label else does,
        f"power {effect.amount}" if effect.amount else "",
        effects.time_left(scene, effect),
        scene.viewer.effect_ending(scene, who, effect) if not effect.label and not effect.kept_by else "",
        "ends with its casting" if effect.kept_by else "",
    ]
    return " · ".join(filter(None, parts))


def full_focus(scene: Scene[C], who: C) -> Focus:
    """The game's facts about a combatant, and then its effects and the GM's notes."""
    focus = scene.viewer.focus(scene, who)
    facts = list(focus.facts)
    for effect in () if who.gone else who.effects:
        tag = _effect_tag(scene, who, effect)
        text = _effect_text(scene, who, effect)
        facts.append(Fact(effects.title(scene, effect), text, IMPORTANT, tag.text, tag.tone, needs_explaining=True))
    facts += () if who.gone else views.facts(scene, who)
    # The first line of a foe's note often says what else it can do, as that of a pasted stat block does.
    for place, line in enumerate(filter(None, who.notes.splitlines())):
        facts.append(Fact("note", line, IMPORTANT if who.side != "party" and not place else BACKGROUND))
    return focus._replace(facts=tuple(facts))


def full_sheet(scene: Scene[C], who: C) -> list[Section]:
    held = tuple((effects.title(scene, each), _effect_text(scene, who, each)) for each in who.effects)
    notes = tuple(("", line) for line in who.notes.splitlines())
    sections = [
        *scene.viewer.sheet(scene, who),
        Section("Effects", held),
        *views.sections(scene, who),
        Section("Notes", notes),
    ]
    return [section for section in sections if section.lines or section.cells or section.body]


def fight_json(scene: Scene[C], name: str) -> Data:
    """The JSON of `show` and `run`. Scripts rely on its keys."""
    order = scene.viewer.order(scene)
    return {
        "name": name,
        "ruleset": scene.viewer.id,
        "round": scene.round,
        "turn": scene.acting.name if scene.acting else None,
        "ended": scene.head.ended,
        "elapsed": scene.head.elapsed,
        "order": [who.name for who in order],
        "settings": {name: scene.setting(name) for name in scene.viewer.default_settings},
        "combatants": [
            _common(who) | views.json_keys(scene, who) | scene.viewer.combatant_json(scene, who) for who in order
        ],
    }


def _common(who: Combatant) -> Data:
    keys = ("name", "handle", "side", "state", "init", "hp", "max_hp", "notes", "hidden")
    held = [{"id": effect.id, "rounds": effect.rounds} for effect in who.effects]
    return {key: getattr(who, key) for key in keys} | {"effects": held}
