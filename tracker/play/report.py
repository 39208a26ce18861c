"""A fight as Markdown for the group's notes. It holds only what the players may know."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.games import registry
from tracker.model.log import CRITICAL_ATTACK, Entry
from tracker.play.session import Session
from tracker.storage.saves.records import PastAction
from tracker.text import counted, inert

# Marks that mean something anywhere, those that would make a link, and those that open a list or a heading.
_MARKUP = re.compile(r"[\\`*_\[\]{}|~#$@^]|([=%])(?=\1)|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_BEFORE = "Before the fight"


class _Person(NamedTuple):
    name: str
    side: str
    hidden: bool
    fate: str


class _Critical(NamedTuple):
    when: str
    entries: list[Entry]

    @property
    def line(self) -> str:
        return f"- {self.when}: {'; '.join(escaped(entry.text) for entry in self.entries)}"


def escaped(text: str) -> str:
    marked = _MARKUP.sub(r"\\\g<0>", inert(text).strip())
    return _NUMBERED.sub(r"\1\\\2", marked).translate(_ENTITIES)


def markdown(session: Session) -> str:
    actions = list(session.actions())[::-1]
    everyone = _everyone(session, actions)
    log = [entry for action in actions for entry in action.log]
    told = list(_as_told(log, everyone))
    criticals = _criticals(told)
    shown = {id: who for id, who in everyone.items() if not who.hidden}
    fight = session.fight
    stage = f"in round {fight.round}" if fight.round else "not begun"
    if fight.ended:
        stage = f"over after {counted(fight.round, 'round')}" if fight.round else "over"
    blocks = [
        [f"# {escaped(session.name)}"],
        [f"{registry.reference(session.rules.id).title}, {stage}."],
        *_section("Damage dealt and taken", _damage_table(log, criticals, shown)),
        *_section("Criticals", [each.line for each in criticals]),
        *_section("Injuries carried away", list(_injuries(session))),
        *_rounds(told),
    ]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _section(title: str, lines: list[str]) -> list[list[str]]:
    return [[f"## {title}"], lines or ["None."]]


def _everyone(session: Session, actions: Sequence[PastAction]) -> dict[str, _Person]:
    """The party first. Those who were removed are as they were last, if anything ever happened to them."""
    involved = {id for action in actions for each in action.log if each.told for id in (each.actor, each.target)}
    people = {}
    for who in session.fight.combatants:
        hp = f", {who.hp}/{who.max_hp} HP" if who.side == "party" and not who.gone else ""
        people[who.id] = _Person(who.name, who.side, who.hidden, who.state + hp)
    for action in reversed(actions):
        for id, (last, _) in (action.change or {}).get("swapped", {}).items():
            if last and id not in people:
                unseen = last.get("hidden", False) or id not in involved
                people[id] = _Person(last["name"], last["side"], unseen, last["state"].replace("up", "left"))
    return dict(sorted(people.items(), key=lambda item: item[1].side != "party"))


def _as_told(log: Sequence[Entry], everyone: dict[str, _Person]) -> Iterator[Entry]:
    """Each entry with the text that the group may read. One who is hidden now is left out of the past too."""
    hidden = {id for id, who in everyone.items() if who.hidden}
    secret_names = {everyone[id].name for id in hidden}
    longest_first = sorted((who.name for who in everyone.values()), key=len, reverse=True)
    names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    for entry in log:
        is_secret = hidden and ({entry.actor, entry.target} & hidden or secret_names & set(names.findall(entry.told)))
        text = "" if is_secret else entry.told
        if entry.kind == "damage" and entry.amount and entry.target in everyone and entry.target not in hidden:
            victim = everyone[entry.target]
            text = text if text and victim.side == "party" else f"{text or victim.name} ({entry.amount} damage)"
        if text:
            yield Entry(entry.kind, text, entry.actor, entry.target, entry.amount)


def _damage_table(log: Sequence[Entry], criticals: list[_Critical], people: dict[str, _Person]) -> list[str]:
    dealt, taken, scored = Counter[str](), Counter[str](), Counter(each.entries[0].actor for each in criticals)
    for entry in log:
        if entry.kind == "damage":
            taken[entry.target] += entry.amount
            dealt[entry.actor] += entry.amount * (entry.actor != entry.target)
    rows = [
        f"| {escaped(who.name)} | {who.side} | {dealt[id]} | {taken[id]} | {scored[id]} | {who.fate} |"
        for id, who in people.items()
    ]
    heading = ["| Who | Side | Dealt | Taken | Criticals | At the end |", "|---|---|--:|--:|--:|---|"]
    return heading + rows if rows else []


def _criticals(told: Sequence[Entry]) -> list[_Critical]:
    """Each with what followed from the same blow. An attack may be a critical hit, and then bring a table's row too."""
    found: list[_Critical] = []
    when, blow = _BEFORE, list[Entry]()
    for entry in told:
        follows = bool(blow) and entry.target == blow[0].target
        if entry.kind == "critical" and follows and blow[-1].is_attack:
            blow.append(entry)
        elif entry.kind in ("critical", CRITICAL_ATTACK):
            blow = [entry]
            found.append(_Critical(when, blow))
        elif entry.kind in ("wound", "death") and follows:
            blow.append(entry)
        elif entry.kind in ("attack", "turn", "round"):
            when, blow = f"Round {entry.amount}" if entry.kind == "round" else when, []
    return found


def _injuries(session: Session) -> Iterator[str]:
    scene = session.scene()
    for who in sorted(scene.combatants, key=lambda who: who.side != "party"):
        if not who.hidden and who.state != "dead" and (wounds := session.rules.wounds(scene, who)):
            injuries = (f"{each.label} ({each.hint})" if each.hint else each.label for each in wounds)
            yield f"- {escaped(who.name)}: {escaped('; '.join(injuries))}"


def _rounds(told: Sequence[Entry]) -> Iterator[list[str]]:
    """A turn in which nothing happened is left out."""
    rounds: list[tuple[str, list[str]]] = [(_BEFORE, [])]
    turn, indent = "", ""
    for entry in told:
        if entry.kind == "round":
            rounds.append((f"Round {entry.amount}", []))
            turn, indent = "", ""
        elif entry.kind == "turn":
            turn, indent = f"- {escaped(entry.text)}", "  "
        else:
            rounds[-1][1].extend(filter(None, (turn, f"{indent}- {escaped(entry.text)}")))
            turn = ""
    for place, (title, lines) in enumerate(rounds):
        if lines or place:
            yield from _section(title, lines or ["Nothing of note."])
