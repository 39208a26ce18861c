"""Telling the documents of TheWitcherTRPG from those of other systems, whose keys mean other things."""

from tracker.errors import Refusal
from tracker.games.witcher.foundry.node import Node
from tracker.text import folded_key, quoted

_DEATHMARCH = "Deathmarch"
_KEYS_OF_DEATHMARCH_ITEMS = ("skillKey", "damageTypes", "qualities", "spellForm", "staminaCost", "duration.unit")
_TYPES_OF_DEATHMARCH_ITEMS = ("ammo", "shield")


def require_our_actor(actor: Node) -> None:
    """An actor's own keys outrank the system that it names, since a fork of the system keeps them."""
    ref = actor["system.stats.ref"]
    has_our_scores = any(key in ("max", "unmodifiedMax") for key, _ in ref.pairs())
    system = _other_system(actor)
    if not has_our_scores and ref["value"] and ref["modifier"]:
        system = system or _DEATHMARCH
    if system == _DEATHMARCH or (system and not has_our_scores):
        raise _refusal(actor, "an actor", system)
    if not (has_our_scores and actor["system.stats.body"]):
        raise Refusal(f"{quoted(actor['name'].text)} is not an actor of TheWitcherTRPG: it has no REF and BODY.")


def require_our_item(item: Node) -> None:
    system = _other_system(item)
    has_its_keys = any(item["system"][key] for key in _KEYS_OF_DEATHMARCH_ITEMS)
    if not system and (has_its_keys or item["type"].text in _TYPES_OF_DEATHMARCH_ITEMS):
        system = _DEATHMARCH
    if system:
        raise _refusal(item, "an item", system)
    # Most other systems keep a description as a table. Ours keeps text.
    if item["system.description.value"] or item["system.damage.parts"]:
        raise Refusal(f"{quoted(item['name'].text)} is not an item of TheWitcherTRPG: its keys are another system's.")


def _other_system(document: Node) -> str:
    """The name of the system that the document says it is from, unless that is ours or a fork of it."""
    id = document["_stats.systemId"].text or document["flags.exportSource.system"].text
    if "deathmarch" in folded_key(id):
        return _DEATHMARCH
    return "" if not id or "witcher" in folded_key(id) else quoted(id)


def _refusal(document: Node, what: str, system: str) -> Refusal:
    return Refusal(f"{quoted(document['name'].text)} is {what} of the system {system}. Only TheWitcherTRPG is read.")
