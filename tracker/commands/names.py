"""Finding the combatant or the option that some words mean."""

import re
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from tracker import limits
from tracker.commands.tokens import Word
from tracker.errors import Refusal, nearest
from tracker.model.combatant import Combatant
from tracker.rules.ruleset import Option
from tracker.text import folded, listed, plural, quoted

T = TypeVar("T")
_TWO_NUMBERS = re.compile(r"\d[ -]+\d")


class Named(NamedTuple, Generic[T]):
    value: T
    label: str
    spellings: tuple[str, ...]  # folded


def named_option(option: Option, value: T) -> Named[T]:
    return Named(value, option.label, tuple(map(folded, (option.id, option.label, *option.aliases))))


def _runs(words: Sequence[Word]) -> list[tuple[int, str]]:
    """The first word, the first two and so on, folded; the longest first."""
    runs, text = [], ""
    for taken, word in enumerate(words, 1):
        text += folded(word.text)
        if len(text) > 2 * limits.NAME_LENGTH:
            break
        if text and folded(word.text):
            runs.append((taken, text))
    return runs[::-1]


def _splits_a_number(words: Sequence[Word], label: str) -> bool:
    """`damage ghoul 1 2` is 2 points to Ghoul 1, even when there is a Ghoul 12."""
    typed = " ".join(word.text for word in words)
    return bool(_TWO_NUMBERS.search(typed)) and not _TWO_NUMBERS.search(label)


def exact(words: Sequence[Word], known: Iterable[Named[T]]) -> tuple[T, int] | None:
    """What the longest exact name means, and how many words it took."""
    spelled: dict[str, Named[T]] = {}
    for each in known:
        for spelling in each.spellings:
            spelled.setdefault(spelling, each)
    for taken, text in _runs(words):
        if text in spelled and not _splits_a_number(words[:taken], spelled[text].label):
            return spelled[text].value, taken
    return None


def starts(spelling: str, text: str) -> bool:
    """`ghoul 2` is no prefix of Ghoul 20: that would hit the wrong target once Ghoul 2 has left."""
    return spelling.startswith(text) and not (text[-1:].isdigit() and spelling[len(text) : len(text) + 1].isdigit())


def by_prefix(words: Sequence[Word], known: Sequence[Named[T]]) -> tuple[T, int] | None:
    for taken, text in _runs(words):
        matches = [each for each in known if any(starts(spelling, text) for spelling in each.spellings)]
        matches = [each for each in matches if not _splits_a_number(words[:taken], each.label)]
        if len(matches) > 1:
            typed = " ".join(word.text for word in words[:taken])
            raise Refusal(f"{quoted(typed)} could be {listed(each.label for each in matches)}.")
        if matches:
            return matches[0].value, taken
    return None


def best(words: Sequence[Word], known: Sequence[Named[T]]) -> tuple[T, int] | None:
    return exact(words, known) or by_prefix(words, known)


def groups(everyone: Sequence[Combatant], fallen: bool) -> list[Named[list[str]]]:
    """`party`, `foes`, `all`, and each kind of foe in the plural."""
    pool = [who for who in everyone if fallen or not who.gone]
    members = {
        "party": [who.id for who in pool if who.side == "party"],
        "foes": [who.id for who in pool if who.side == "foe"],
        "all": [who.id for who in pool],
    }
    for who in pool:
        if who.kind and folded(who.name) != folded(who.kind):
            members.setdefault(f"{plural(who.kind)} ", []).append(who.id)
    return [Named(ids, label.strip(), (folded(label),)) for label, ids in members.items()]


def combatants(words: Sequence[Word], everyone: Sequence[Combatant], fallen: bool) -> tuple[list[str], int]:
    """A list of names at the start of the words: its ids, and how many words it took."""
    ids, used = _one_name(words, everyone, fallen)
    while used + 1 < len(words) and words[used].is_comma:
        more, taken = _one_name(words[used + 1 :], everyone, fallen)
        ids, used = ids + more, used + 1 + taken
        if len(ids) > limits.LIST_LENGTH:
            raise Refusal(f"A list holds at most {limits.LIST_LENGTH:,} names.")
    return ids, used


def _one_name(words: Sequence[Word], everyone: Sequence[Combatant], fallen: bool) -> tuple[list[str], int]:
    names = [Named([who.id], who.name, (folded(who.name),)) for who in everyone]
    handles = (Named([who.id], who.name, (who.handle,)) for who in everyone)
    found = exact(words, [*names, *groups(everyone, fallen)]) or exact(words[:1], handles) or by_prefix(words, names)
    if found is None:
        advice = nearest(words[0].text, (who.name for who in everyone))
        raise Refusal(f"Nobody in this fight is called {quoted(words[0].text)}.{advice}")
    if not found[0]:
        raise Refusal(f"{quoted(words[0].text)} is nobody just now.")
    return found
