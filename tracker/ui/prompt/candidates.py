"""What a few typed letters could mean in a prompt: an option of any field, a combatant, or a field itself."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import combining, normalize

from tracker.commands import names
from tracker.model.types import Data
from tracker.rules.ruleset import Param, Scene
from tracker.text import folded

_STROKED = str.maketrans("łøđ", "lod")
GO_THERE = object()  # the value of a candidate that is a field's own name


class Candidate(NamedTuple):
    param: Param
    value: Any
    label: str
    hint: str
    spellings: tuple[str, ...]
    handle: str = ""
    word: str = ""  # as typed, for an option that takes any unknown word
    unlikely: bool = False  # such as one who has fallen


def _with_bare_letters(spellings: tuple[str, ...]) -> tuple[str, ...]:
    """So that Zażółć can be found from any keyboard."""
    accented = (normalize("NFKD", each).translate(_STROKED) for each in spellings if not each.isascii())
    return (*spellings, *("".join(letter for letter in each if not combining(letter)) for each in accented))


def candidates_of(scene: Scene[Any], param: Param, args: Data) -> list[Candidate]:
    if param.kind != "who":
        return [
            Candidate(
                param,
                param.kind == "flag" or each.id,
                each.label,
                each.hint,
                _with_bare_letters(names.named_option(each, 0).spellings),
            )
            for each in param.options_for(scene, args)
        ]
    actor = (scene.one(args.get("who", ())) or scene.acting) if param.role == "target" else None
    order = sorted(scene.rules.order(scene), key=lambda who: (who.gone, actor is not None and who.side == actor.side))
    found = [
        Candidate(
            param,
            [who.id],
            who.name,
            f"{who.hp}/{who.max_hp} HP, {who.state}",
            _with_bare_letters((folded(who.name),)),
            who.handle,
            unlikely=who.gone,
        )
        for who in order
    ]
    groups = names.groups(order, param.fallen) if param.many else []
    return found + [Candidate(param, each.value, each.label, "", each.spellings) for each in groups if each.value]


def matching(
    scene: Scene[Any],
    params: Sequence[Param],
    focus: Param,
    args: Data,
    text: str,
    named: Param | None,
    handles_first: bool,
) -> list[Candidate]:
    """The best first. `named` is the field that a combatant goes to, wherever its name is typed."""
    own = candidates_of(scene, focus, args)
    if not (typed := folded(text)):
        return own
    others = [
        param for param in params if param is not focus and param.kind in ("option", "flag") and param.place != "named"
    ]
    elsewhere = [each for param in others for each in candidates_of(scene, param, args)]
    elsewhere += candidates_of(scene, named, args) if named and focus.kind != "who" else []
    elsewhere += [
        Candidate(
            param,
            GO_THERE,
            f"{param.name}…",
            param.hint,
            tuple(map(folded, (param.name, *param.aliases))),
        )
        for param in params
        if param is not focus and param.kind != "flag"
    ]

    def rank(each: Candidate) -> int:
        is_own = each.param is focus
        if each.handle == typed:
            return 6 if each.unlikely and not is_own else 0 if is_own or handles_first else 4
        if typed in each.spellings:
            return 1 if is_own else 2
        if any(spelling.startswith(typed) for spelling in each.spellings) or each.handle.startswith(typed):
            return 3 if is_own else 5 + each.param.rare
        return 7 if any(typed in spelling for spelling in each.spellings) and len(typed) > 1 else 8

    ranked = sorted(((rank(each), each) for each in (*own, *elsewhere)), key=lambda pair: pair[0])
    found = [each for place, each in ranked if place < 8]
    if focus.catch_all and not found:
        return [Candidate(focus, focus.catch_all[0], f"{text}: {focus.catch_all[0]}", "", (), word=text.strip())]
    return found
