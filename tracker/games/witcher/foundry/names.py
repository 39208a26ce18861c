"""Which of our rows an item is, whatever its spelling or its language."""

import re

from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.words import id_in, name_key
from tracker.rules.content import Content, R
from tracker.text import slug

# These add nothing to a name: `Doctor Skill Tree`, `Acid Solution (Throwable)`, `Chloroform (25/25)`.
_SUFFIX = re.compile(r" ?(skill tree|\(throwable\)|\(\d+/\d+\)|\(\d+ ?[xх×]\))$", re.IGNORECASE)

_LABEL = re.compile(r"^(abilit(y|ies)|vulnerability|note|способность|уязвимость):? +(?=\S)", re.IGNORECASE)
_MARKS = re.compile(r"[^\w\s'’-]")


def title_of(item: Node) -> str:
    """The item's name, without what Foundry's authors add to it for their own bookkeeping."""
    return _SUFFIX.sub("", item.name) or item.name


def without_label(name: str) -> str:
    """The name of an ability, less a word such as `Ability:` before it."""
    return _LABEL.sub("", name)


def known_row(content: Content, kind: type[R], name: str) -> R | None:
    """The row of this name, among ours and the GM's own."""
    id = id_in(content, kind.KIND, name_key(name))
    return content.row(kind, id) if id else content.find(kind, name)


def id_for(content: Content, kind: type[R], name: str) -> str:
    known = known_row(content, kind, name)
    return known.id if known else new_id(name)


def new_id(name: str) -> str:
    """An id is typed in commands, so it has no brackets or other marks."""
    return slug(_MARKS.sub(" ", name)) or slug(name)
