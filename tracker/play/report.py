"""A fight as Markdown for the group's notes. It holds only what the players may know."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.model.log import Entry
from tracker.play.session import Session
from tracker.rules import games
from tracker.storage.records import Action
from tracker.text import counted, inert

# Marks that mean something anywhere, those that would make a link, and those that open a list or a heading.
_MARKUP = re.compile(r"[\\`*_\[\]{}|~#$@^]|([=%])(?=\1)|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class _Person(NamedTuple):
    name: str
    side: str
    hidden: bool
    fate: str


def escaped(text: str) -> str:
    marked = _MARKUP.sub(r"\\\g<0>", inert(text).strip())
    return _NUMBERED.sub(r"\1\\\2", marked).translate(_ENTITIES)


def markdown(session: Session) -> str:
    actions = list(session.actions())[::-1]
    everyone = _everyone(session, actions)
    log = [entry for action in actions for entry in action.log]
    told = list(_as_told(log, everyone))
    shown = {id: who for id, who in everyone.items() if not who.hidden}
    fight = session.fight
    stage = f"in round {fight.round}" if fight.round else "not begun"
    if fight.ended:
        stage = f"over after {counted(fight.round, 'round')}" if fight.round else "over"
    blocks = [
        [f"# {escaped(session.name)}"],
        [f"{games.reference(session.rules.id).title}, {stage}."],
        *_section("Damage dealt and taken", _damage_table(log, shown)),
        *_section("Criticals", list(_criticals(told))),
        *_section("Injuries carried away", list(_injuries(session))),
        *_rounds(told),
    ]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _section(title: str, lines: list[str]) -> list[list[str]]:
    return [[f"## {title}"], lines or ["None."]]


def _everyone(session: Session, actions: Sequence[Action]) -> dict[str, _Person]:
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
            text = f"{text or everyone[entry.target].name} ({entry.amount} damage)"
        if text:
            yield Entry(entry.kind, text, entry.actor, entry.target, entry.amount)


def _damage_table(log: Sequence[Entry], people: dict[str, _Person]) -> list[str]:
    dealt, taken, criticals = Counter[str](), Counter[str](), Counter[str]()
    for entry in log:
        amount = entry.amount if entry.kind == "damage" else 0
        taken[entry.target] += amount
        if entry.actor != entry.target:
            dealt[entry.actor] += amount
            criticals[entry.actor] += entry.kind == "critical"
    rows = [
        f"| {escaped(who.name)} | {who.side} | {dealt[id]} | {taken[id]} | {criticals[id]} | {who.fate} |"
        for id, who in people.items()
    ]
    heading = ["| Who | Side | Dealt | Taken | Criticals | At the end |", "|---|---|--:|--:|--:|---|"]
    return heading + rows if rows else []


def _criticals(told: Sequence[Entry]) -> Iterator[str]:
    """Each with the wounds and the death that followed from the same blow."""
    when = "Before the fight"
    for place, entry in enumerate(told):
        if entry.kind == "round":
            when = f"Round {entry.amount}"
        elif entry.kind == "critical":
            texts = [entry.text]
            for later in told[place + 1 : place + 12]:
                if later.kind in ("attack", "critical", "turn", "round"):
                    break
                if later.kind in ("wound", "death") and later.target == entry.target:
                    texts.append(later.text)
            yield f"- {when}: {'; '.join(map(escaped, texts))}"


def _injuries(session: Session) -> Iterator[str]:
    scene = session.scene()
    for who in sorted(scene.combatants, key=lambda who: who.side != "party"):
        if not who.hidden and who.state != "dead" and (wounds := session.rules.wounds(scene, who)):
            injuries = (f"{each.label} ({each.hint})" if each.hint else each.label for each in wounds)
            yield f"- {escaped(who.name)}: {escaped('; '.join(injuries))}"


def _rounds(told: Sequence[Entry]) -> Iterator[list[str]]:
    """A turn in which nothing happened is left out."""
    rounds: list[tuple[str, list[str]]] = [("Before the fight", [])]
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
