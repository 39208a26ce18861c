"""Short ways to declare the parameters that many verbs have."""

from collections.abc import Callable, Iterable
from typing import Any

from tracker.model.combatant import Combatant
from tracker.rules.content import Row
from tracker.rules.ruleset import Option, Options, Param, Scene, Suggest, Suits, When
from tracker.text import spaced


def actor(many: bool = False, suits: Suits | None = None) -> Param:
    return Param("who", "who", hint="who acts", required=True, many=many, role="actor", suits=suits)


def subject(many: bool = True, fallen: bool = False, suits: Suits | None = None) -> Param:
    return Param(
        "who", "who", hint="whom it applies to", required=True, many=many, role="subject", fallen=fallen, suits=suits
    )


def target(many: bool = True, required: bool = True) -> Param:
    return Param("target", "who", hint="whom it is aimed at", required=required, many=many, role="target")


def whole_party(fallen: bool = False, suits: Suits | None = None) -> Param:
    return subject(fallen=fallen, suits=suits)._replace(offers="whole party")


def party_member(many: bool = True, suits: Suits | None = None) -> Param:
    return subject(many, suits=suits)._replace(offers="party member")


def helper() -> Param:
    return Param("by", "who", "named", "the helper, if it is someone else", title="helper", if_empty="nobody")


def healer(suggest: Suggest) -> Param:
    return Param(
        "by",
        "who",
        "named",
        "who gives the care",
        title="healer",
        if_empty="the patient",
        suggest=suggest,
        offers="last helper",
    )


def best_healer(scene: Scene[Any], patient_ids: tuple[str, ...], skill_of: Callable[[Any], Any]) -> list[str] | None:
    """The most skilled who is up on the patient's side. Of equals, one who is not a patient comes first."""
    patient = scene.find(patient_ids[0]) if patient_ids else None
    if patient is None:
        return None
    up = [who for who in scene.combatants if who.side == patient.side and who.state == "up"]
    able = [who for who in up if scene.viewer.can_act(scene, who)]
    best = max(able, key=lambda who: (skill_of(who), who.id not in patient_ids), default=None)
    return [best.id] if best else None


def pick_habit(param_name: str) -> str:
    """The habit under which a prompt keeps the option that the GM picked by hand."""
    return f"picked-{param_name}"


def picked(who: Combatant, param_name: str) -> str:
    return who.habits.get(pick_habit(param_name), "")


def flag(name: str, hint: str, rare: bool = False, when: When | None = None, title: str = "") -> Param:
    return Param(name, "flag", "word", hint, rare=rare, when=when, title=title)


def number(
    name: str, hint: str, lowest: int | None = 0, highest: int | None = None, rare: bool = False, title: str = ""
) -> Param:
    return Param(name, "number", "named", hint, lowest=lowest, highest=highest, rare=rare, title=title)


def fixed(*ids: str, **hints: str) -> Options:
    """Options that never vary. A keyword gives an option with a hint, and its underscores stand for hyphens."""
    hinted = dict.fromkeys(ids, "") | {id.replace("_", "-"): hint for id, hint in hints.items()}
    options = [Option(id, spaced(id), hint) for id, hint in hinted.items()]
    return lambda scene, args: options


def options_of(rows: Iterable[Row]) -> list[Option]:
    return [Option(row.id, row.title, row.text) for row in rows]


def rows(kind: type[Row]) -> Options:
    return lambda scene, args: options_of(scene.content.all(kind).values())


def always(value: Any) -> Suggest:
    return lambda scene, args: value
