"""A fight as Markdown for the group's notes. It holds only what the players may know."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tracker.games import registry
from tracker.model.fight import Fight
from tracker.model.log import CRITICAL_ATTACK, Entry
from tracker.play.players.secrets import Secrets, last_seen
from tracker.play.session import Session
from tracker.storage.saves.histories.records import PastAction
from tracker.text import counted, inert

# These are the marks that mean something anywhere, that would make a link, and that open a list or a heading.
_MARKUP = re.compile(r"[\\`*_\[\]{}|~#$@^]|([=%])(?=\1)|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_BEFORE = "Before the fight"


class _Person(NamedTuple):
    name: str
    side: str
    fate: str


class _Critical(NamedTuple):
    """A critical, with the wound or the death that followed from the same blow."""

    when: str
    entries: list[Entry]

    @property
    def line(self) -> str:
        return f"- {self.when}: {'; '.join(escape_markdown(entry.text) for entry in self.entries)}"


def escape_markdown(text: str) -> str:
    marked = _MARKUP.sub(r"\\\g<0>", inert(text).strip())
    return _NUMBERED.sub(r"\1\\\2", marked).translate(_ENTITIES)


def markdown(session: Session) -> str:
    latest_first = list(session.actions())
    secrets = Secrets(session.fight, latest_first)
    people = {id: who for id, who in _everyone(session.fight, latest_first).items() if id not in secrets.hidden}
    log = [entry for action in reversed(latest_first) for entry in action.log]
    told = list(_as_told(log, people, secrets))
    criticals = _criticals(told)
    blocks = [
        [f"# {escape_markdown(session.name)}"],
        [f"{registry.reference(session.viewer.id).title}, {_stage(session.fight)}."],
        *_section("Damage dealt and taken", _damage_table(log, criticals, people)),
        *_section("Criticals", [each.line for each in criticals]),
        *_section("Injuries carried away", list(_injuries(session))),
        *_rounds(told),
    ]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _stage(fight: Fight[Any]) -> str:
    if fight.ended:
        return f"over after {counted(fight.round, 'round')}" if fight.round else "over"
    return f"in round {fight.round}" if fight.round else "not begun"


def _section(title: str, lines: list[str]) -> list[list[str]]:
    return [[f"## {title}"], lines or ["None."]]


def _everyone(fight: Fight[Any], latest_first: Sequence[PastAction]) -> dict[str, _Person]:
    """Everybody by id, the party first. One who was removed counts only if the players were ever told of it."""
    people = {}
    for who in fight.combatants:
        hp = f", {who.hp}/{who.max_hp} HP" if who.side == "party" and not who.gone else ""
        people[who.id] = _Person(who.name, who.side, who.state + hp)
    told = [entry for action in latest_first for entry in action.log if entry.told]
    involved = {entry.actor for entry in told} | {entry.target for entry in told}
    for id, last in last_seen(latest_first).items():
        if id not in people and id in involved:
            people[id] = _Person(last["name"], last["side"], "left" if last["state"] == "up" else last["state"])
    return dict(sorted(people.items(), key=lambda item: item[1].side != "party"))


def _as_told(log: Sequence[Entry], people: dict[str, _Person], secrets: Secrets) -> Iterator[Entry]:
    """Each entry with the text that the group may read. That is the players' text, and the damage of each blow."""
    for entry in log:
        is_secret = entry.actor in secrets.hidden or secrets.are_told_by(entry)
        text = "" if is_secret else entry.told
        victim = people.get(entry.target)
        if entry.kind == "damage" and entry.amount and victim:
            gives_the_numbers = text and victim.side == "party"
            if not gives_the_numbers:
                text = f"{text or victim.name} ({entry.amount} damage)"
        if text:
            yield Entry(entry.kind, text, entry.actor, entry.target, entry.amount)


def _damage_table(log: Sequence[Entry], criticals: list[_Critical], people: dict[str, _Person]) -> list[str]:
    dealt, taken = Counter[str](), Counter[str]()
    for entry in log:
        if entry.kind == "damage":
            taken[entry.target] += entry.amount
            if entry.actor != entry.target:
                dealt[entry.actor] += entry.amount
    scored = Counter(each.entries[0].actor for each in criticals)
    rows = [
        f"| {escape_markdown(who.name)} | {who.side} | {dealt[id]} | {taken[id]} | {scored[id]} | {who.fate} |"
        for id, who in people.items()
    ]
    heading = ["| Who | Side | Dealt | Taken | Criticals | At the end |", "|---|---|--:|--:|--:|---|"]
    return heading + rows if rows else []


def _criticals(told: Sequence[Entry]) -> list[_Critical]:
    found: list[_Critical] = []
    when = _BEFORE
    blow: list[Entry] = []
    for entry in told:
        is_same_victim = bool(blow) and entry.target == blow[0].target
        # An attack may be a critical hit, and then bring a row of a table too. That is still one critical.
        if entry.kind == "critical" and is_same_victim and blow[-1].is_attack:
            blow.append(entry)
        elif entry.kind in ("critical", CRITICAL_ATTACK):
            blow = [entry]
            found.append(_Critical(when, blow))
        elif entry.kind in ("wound", "death") and is_same_victim:
            blow.append(entry)
        elif entry.kind in ("attack", "turn", "round"):
            blow = []
        if entry.kind == "round":
            when = f"Round {entry.amount}"
    return found


def _injuries(session: Session) -> Iterator[str]:
    scene = session.scene()
    for who in sorted(scene.combatants, key=lambda who: who.side != "party"):
        wounds = session.rules.wounds(scene, who)
        if wounds and not who.hidden and who.state != "dead":
            injuries = (f"{each.label} ({each.hint})" if each.hint else each.label for each in wounds)
            yield f"- {escape_markdown(who.name)}: {escape_markdown('; '.join(injuries))}"


def _rounds(told: Sequence[Entry]) -> Iterator[list[str]]:
    """Each round as a list of its turns and their events. A turn in which nothing happened is left out."""
    before: list[str] = []
    rounds: list[tuple[str, list[str]]] = []
    lines, unwritten_turn, indent = before, "", ""
    for entry in told:
        if entry.kind == "round":
            lines, unwritten_turn, indent = [], "", ""
            rounds.append((f"Round {entry.amount}", lines))
        elif entry.kind == "turn":
            unwritten_turn, indent = f"- {escape_markdown(entry.text)}", "  "
        else:
            if unwritten_turn:
                lines.append(unwritten_turn)
                unwritten_turn = ""
            lines.append(f"{indent}- {escape_markdown(entry.text)}")
    if before:
        yield from _section(_BEFORE, before)
    for title, lines in rounds:
        yield from _section(title, lines or ["Nothing of note."])
