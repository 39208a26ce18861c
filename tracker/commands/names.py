"""Finding the combatant or the option that the next words of a line mean.

A name may be several words long and need not be in quotes, so the longest run of words that names something wins.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from tracker import limits
from tracker.commands.tokens import Word
from tracker.errors import Refusal, nearest
from tracker.matching import choose, without_accents
from tracker.model.combatant import Combatant
from tracker.rules.ruleset import Option
from tracker.text import folded, listed, plural, quoted

T = TypeVar("T")
_TWO_NUMBERS = re.compile(r"\d[ -]+\d")


class Named(NamedTuple, Generic[T]):
    """Something that a line can name: what it stands for, what a message calls it, and how it may be typed."""

    value: T
    label: str
    spellings: tuple[str, ...]


class Found(NamedTuple, Generic[T]):
    value: T
    words_used: int


class _Run(NamedTuple):
    """The first few words of a line."""

    text: str
    length: int


def named_option(option: Option, value: T) -> Named[T]:
    return Named(value, option.label, tuple(map(folded, (option.id, option.label, *option.aliases))))


def named_combatants(everyone: Sequence[Combatant]) -> list[Named[list[str]]]:
    return [Named([who.id], who.name, (who.name,)) for who in everyone]


def groups(everyone: Sequence[Combatant], fallen: bool) -> list[Named[list[str]]]:
    """The words for several combatants at once: `party`, `foes`, `all`, and each kind of foe in the plural."""
    included = [who for who in everyone if fallen or not who.gone]
    sides = {
        "party": [who.id for who in included if who.side == "party"],
        "foes": [who.id for who in included if who.side == "foe"],
        "all": [who.id for who in included],
    }
    kinds: defaultdict[str, list[str]] = defaultdict(list)
    for who in included:
        if who.kind and folded(who.name) != folded(who.kind):
            kinds[plural(who.kind)].append(who.id)
    return [Named(ids, label, (folded(label),)) for label, ids in (*sides.items(), *kinds.items())]


def by_whole_name(words: Sequence[Word], known: Iterable[Named[T]]) -> Found[T] | None:
    """What the words begin by naming in full. Of two things with the very same name, the first listed wins."""
    by_spelling: defaultdict[str, list[Named[T]]] = defaultdict(list)
    for each in known:
        for spelling in dict.fromkeys(map(without_accents, each.spellings)):
            by_spelling[spelling].append(each)
    for run in _runs(words):
        matches = _matches(run, by_spelling.get(without_accents(run.text), []))
        differ_by_accents = not any(folded(run.text) in map(folded, each.spellings) for each in matches)
        if len(matches) > 1 and differ_by_accents:
            raise _ambiguous(run, matches)
        if matches:
            return Found(matches[0].value, run.length)
    return None


def by_start_of_name(words: Sequence[Word], known: Sequence[Named[T]]) -> Found[T] | None:
    for run in _runs(words):
        matches = _matches(run, known)
        if len(matches) > 1:
            raise _ambiguous(run, matches)
        if matches:
            return Found(matches[0].value, run.length)
    return None


def by_name_or_start(words: Sequence[Word], known: Sequence[Named[T]]) -> Found[T] | None:
    return by_whole_name(words, known) or by_start_of_name(words, known)


def combatant_list(words: Sequence[Word], everyone: Sequence[Combatant], fallen: bool) -> Found[list[str]]:
    """The ids of the combatants that the words begin by listing, with commas between them."""
    ids, used = _one_entry(words, everyone, fallen)
    while used + 1 < len(words) and words[used].is_comma:
        entry = _one_entry(words[used + 1 :], everyone, fallen)
        ids = ids + entry.value
        used += 1 + entry.words_used
        if len(ids) > limits.LIST_LENGTH:
            raise Refusal(f"A list holds at most {limits.LIST_LENGTH:,} names.")
    return Found(ids, used)


def _one_entry(words: Sequence[Word], everyone: Sequence[Combatant], fallen: bool) -> Found[list[str]]:
    """A whole name or a group comes first, then a handle, and last the start of a name."""
    names = named_combatants(everyone)
    handles = (Named([who.id], who.name, (who.handle,)) for who in everyone)
    found = (
        by_whole_name(words, [*names, *groups(everyone, fallen)])
        or by_whole_name(words[:1], handles)
        or by_start_of_name(words, names)
    )
    if found is None:
        advice = nearest(words[0].text, (who.name for who in everyone))
        raise Refusal(f"Nobody in this fight is called {quoted(words[0].text)}.{advice}")
    if not found.value:
        raise Refusal(f"{quoted(words[0].text)} is nobody just now.")
    return found


def _runs(words: Sequence[Word]) -> list[_Run]:
    """The first word, the first two and so on, as far as a name could reach. The longest comes first."""
    runs = []
    for length in range(1, len(words) + 1):
        text = " ".join(word.text for word in words[:length])
        if len(folded(text)) > 2 * limits.NAME_LENGTH or length > 2 * limits.NAME_LENGTH:
            break
        if folded(words[length - 1].text):
            runs.append(_Run(text, length))
    return runs[::-1]


def _matches(run: _Run, known: Sequence[Named[T]]) -> list[Named[T]]:
    # `damage ghoul 1 2` is 2 points to Ghoul 1, even when there is a Ghoul 12.
    if _TWO_NUMBERS.search(run.text):
        known = [each for each in known if _TWO_NUMBERS.search(each.label)]
    return choose(run.text, known, lambda each: each.spellings)


def _ambiguous(run: _Run, matches: list[Named[T]]) -> Refusal:
    return Refusal(f"{quoted(run.text)} could be {listed(each.label for each in matches)}.")
