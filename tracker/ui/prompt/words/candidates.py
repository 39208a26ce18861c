"""What a few typed letters could mean in a prompt: an option of any parameter, a combatant, or a parameter itself."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

from tracker.commands.names import groups
from tracker.matching import Closeness, closeness, from_each_word, plurals_of, without_accents
from tracker.model.combatant import Combatant
from tracker.model.types import Data
from tracker.rules.arguments import Who, to_record
from tracker.rules.ruleset import Param, Scene
from tracker.text import folded

# A candidate with this value is a parameter's own name, and taking it moves the focus there.
MOVE_FOCUS = object()


class Candidate(NamedTuple):
    param: Param
    value: Any
    label: str
    hint: str
    names: tuple[str, ...]
    handle: str = ""
    # This is the typed word, if the candidate is an option that stands for any unknown word.
    unknown_word: str = ""
    is_gone: bool = False
    # It is the unit of the number that was typed just before it.
    is_unit: bool = False

    @property
    def is_a_params_name(self) -> bool:
        return self.value is MOVE_FOCUS or self.is_unit


class _Rank(IntEnum):
    """How well a candidate fits, the best first. One is "own" if it belongs to the parameter that has the focus."""

    EXPECTED_HANDLE = auto()
    OWN_WHOLE_NAME = auto()
    OTHER_WHOLE_NAME = auto()
    OWN_START = auto()
    OTHER_HANDLE = auto()
    OTHER_START = auto()
    # This is the start of a name in a rare parameter, or the handle of somebody who is gone.
    UNLIKELY = auto()
    START_OF_A_LATER_WORD = auto()
    PLURAL = auto()


def acting_combatant(scene: Scene[Any], args: Data) -> Combatant | None:
    """The one whom the arguments name as acting, or else the one whose turn it is."""
    return scene.one(to_record(Who, args).who) or scene.acting


def find_candidates(
    scene: Scene[Any],
    params: Sequence[Param],
    focus: Param,
    args: Data,
    text: str,
    param_for_names: Param | None,
    expects_handle: bool,
    units: Sequence[Candidate],
) -> list[Candidate]:
    """Return what the text could mean, the best first.

    A combatant's name goes to `param_for_names` wherever it is typed. While `expects_handle` is set, a handle beats
    an option of the same spelling. Each of the `units` stands in for the name of its parameter.
    """
    candidates = _candidates_of(scene, focus, args)
    if not folded(text):
        return candidates
    candidates += _candidates_elsewhere(scene, params, focus, args, param_for_names, units)
    found = _best_first(candidates, text, focus, expects_handle)
    if focus.catch_all and not found:
        option_id, _ = focus.catch_all
        return [Candidate(focus, option_id, f"{text.strip()} ({option_id})", "", (), unknown_word=text.strip())]
    return found


def find_completions(scene: Scene[Any], param: Param, args: Data, text: str) -> list[Candidate]:
    """Return the names that could complete the last entry of a list, the best first."""
    entry = text.rpartition(",")[2]
    options = param.options_for(scene, args)
    candidates = [Candidate(param, each.id, each.label, each.hint, (each.id, each.label)) for each in options]
    if not folded(entry):
        return candidates
    found = _best_first(candidates, entry, param, expects_handle=False)
    waits_for_its_count = entry.endswith(" ") and any(closeness(entry, each.names).is_whole_name for each in found)
    return [] if waits_for_its_count else found


def _candidates_of(scene: Scene[Any], param: Param, args: Data) -> list[Candidate]:
    if param.kind == "who":
        return _combatant_candidates(scene, param, args)
    candidates = []
    for option in param.options_for(scene, args):
        value, label = (True, param.label) if param.kind == "flag" else (option.id, option.label)
        candidates.append(Candidate(param, value, label, option.hint, (option.id, label, *option.aliases)))
    return candidates


def _combatant_candidates(scene: Scene[Any], param: Param, args: Data) -> list[Candidate]:
    """The living come first. Among them come first those who suit the command, or the attacker's opponents."""
    attacker = acting_combatant(scene, args) if param.role == "target" else None
    friendly_side = attacker.side if attacker else None

    def lateness(who: Combatant) -> tuple[bool, ...]:
        is_unsuitable = param.suits is not None and not param.suits(scene, who)
        return who.gone, is_unsuitable, who.side == friendly_side, who is attacker

    order = sorted(scene.viewer.order(scene), key=lateness)
    candidates = []
    for who in order:
        hint = f"{who.hp}/{who.max_hp} HP" if who.state == "up" else f"{who.hp}/{who.max_hp} HP, {who.state}"
        candidates.append(Candidate(param, [who.id], who.name, hint, (who.name,), who.handle, is_gone=who.gone))
    if param.many:
        for group in groups(order, param.fallen):
            if group.value:
                hint = f"a group of {len(group.value)}"
                candidates.append(Candidate(param, group.value, group.label, hint, (group.label,)))
    return candidates


def _candidates_elsewhere(
    scene: Scene[Any],
    params: Sequence[Param],
    focus: Param,
    args: Data,
    param_for_names: Param | None,
    units: Sequence[Candidate],
) -> list[Candidate]:
    others = [param for param in params if param is not focus]
    candidates = []
    for param in others:
        if param.kind in ("option", "flag") and (param.place != "named" or param.found_anywhere):
            candidates += _candidates_of(scene, param, args)
    if param_for_names and focus.kind != "who":
        candidates += _candidates_of(scene, param_for_names, args)
    candidates += units
    for param in others:
        if param.kind != "flag" and not any(unit.param is param for unit in units):
            names = (param.name, param.label, *param.aliases)
            candidates.append(Candidate(param, MOVE_FOCUS, f"{param.label}…", param.hint, names))
    return candidates


def _best_first(candidates: list[Candidate], text: str, focus: Param, expects_handle: bool) -> list[Candidate]:
    """Within a rank, a name whose accents were typed right comes first. Equals keep their order."""
    ranked = []
    for candidate in candidates:
        fit = closeness(text, candidate.names)
        # A unit never takes a word from a combatant: `3m` is Mira's three rounds, if she is in the fight.
        is_own = candidate.param is focus and not candidate.is_unit
        rank = _rank(candidate, folded(text), fit, is_own, expects_handle)
        if rank is not None:
            accents_differ = fit in (Closeness.SAME_WITHOUT_ACCENTS, Closeness.START_WITHOUT_ACCENTS)
            ranked.append(((rank, accents_differ), candidate))
    ranked.sort(key=lambda pair: pair[0])
    return [candidate for _, candidate in ranked]


def _rank(candidate: Candidate, typed: str, fit: Closeness, is_own: bool, expects_handle: bool) -> _Rank | None:
    if candidate.handle == typed:
        if candidate.is_gone and not is_own:
            return _Rank.UNLIKELY
        return _Rank.EXPECTED_HANDLE if is_own or expects_handle else _Rank.OTHER_HANDLE
    if fit.is_whole_name:
        return _Rank.OWN_WHOLE_NAME if is_own else _Rank.OTHER_WHOLE_NAME
    if fit.is_whole_or_start or candidate.handle.startswith(typed):
        if is_own:
            return _Rank.OWN_START
        return _Rank.UNLIKELY if candidate.param.rare else _Rank.OTHER_START
    # One letter begins too many words to mean any of them.
    if len(typed) > 1 and fit is Closeness.INSIDE:
        later_words = [words for name in candidate.names for words in from_each_word(name)]
        if closeness(typed, later_words).is_whole_or_start:
            return _Rank.START_OF_A_LATER_WORD
    if candidate.param.is_a_sheet and _begins_a_plural(typed, candidate.label):
        return _Rank.PLURAL
    return None


def _begins_a_plural(typed: str, name: str) -> bool:
    """A plural keeps the first letter, which rules out most of a large library at once."""
    is_possible = without_accents(name)[:1] == without_accents(typed)[:1]
    return is_possible and closeness(typed, plurals_of(name)).is_whole_or_start


def rival_meanings(text: str, found: list[Candidate]) -> list[Candidate]:
    """If the text fits options of several parameters equally, return the best of each. Otherwise return none.

    A handle, and a single letter, are shorthand that the GM chose on purpose.
    """
    if not found or len(folded(text)) < 2 or found[0].handle == folded(text) or found[0].is_a_params_name:
        return []
    best_fit = closeness(text, found[0].names)
    is_whole_name = best_fit.is_whole_name
    begins_a_usual_option = best_fit.is_whole_or_start and not found[0].param.rare
    best_of_param: dict[str, Candidate] = {}
    for each in found:
        fit = closeness(text, each.names)
        # `do` is dodge, although a rare parameter offers a steel door.
        is_far_fetched = begins_a_usual_option and each.param.rare and not fit.is_whole_or_start
        if not each.is_a_params_name and fit.is_whole_name == is_whole_name and not is_far_fetched:
            best_of_param.setdefault(each.param.name, each)
    return list(best_of_param.values()) if len(best_of_param) > 1 else []
