"""The wounds that a combatant bears: their names, how they stand, and taking them away."""

from math import ceil

from tracker.games.argosa.harm import vitals
from tracker.games.argosa.rows.phrases import join_present, with_aside
from tracker.games.argosa.rows.trauma import Trauma, TraumaResult
from tracker.games.argosa.sheet.fighter import ROUNDS_A_MINUTE, ArgosaScene, Fighter, Wound
from tracker.rules.ruleset import Option
from tracker.text import counted, slug


def trauma_of(scene: ArgosaScene, wound: Wound) -> Trauma:
    return scene.content.row(Trauma, wound.id)


def course_of(scene: ArgosaScene, wound: Wound) -> TraumaResult:
    """The part of the wound's row that says how long it lasts and how it heals."""
    return trauma_of(scene, wound).result(wound.outcome)


def public_id(scene: ArgosaScene, wound: Wound) -> str:
    """The id by which commands and the JSON name a wound. Rows of different tables can share it."""
    return slug(trauma_of(scene, wound).title.replace("&", " "))


def is_permanent(scene: ArgosaScene, wound: Wound) -> bool:
    return course_of(scene, wound).lasts == "for-good"


def needs_care(scene: ArgosaScene, wound: Wound) -> bool:
    return bool(course_of(scene, wound).care or trauma_of(scene, wound).cure) and not wound.treated


def keeps_hurting(scene: ArgosaScene, wound: Wound) -> bool:
    """Whether the wound deals damage each turn."""
    return bool(wound.tick or trauma_of(scene, wound).tick) and not wound.bandaged


def title(scene: ArgosaScene, wound: Wound) -> str:
    return with_aside(trauma_of(scene, wound).title, join_present(wound.limb, wound.part, wound.item, by=" "))


def _duration_text(rounds: int) -> str:
    if rounds < 2 * ROUNDS_A_MINUTE:
        return counted(rounds, "round")
    minutes = ceil(rounds / ROUNDS_A_MINUTE)
    return counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")


def progress(scene: ArgosaScene, wound: Wound) -> str:
    """What the wound has cost, how long it has left, and what it still needs."""
    course = course_of(scene, wound)
    parts = [f"{attribute.title()} -{lost}" for attribute, lost in wound.losses.items()]
    if is_permanent(scene, wound):
        parts.append("for good")
    if course.lasts == "until-repaired":
        parts.append("needs repair")
    if wound.days:
        days = counted(wound.days, "day")
        parts.append(f"dies in {days}" if course.fatal else days)
    if wound.rounds:
        parts.append(_duration_text(wound.rounds))
    if needs_care(scene, wound):
        parts.append("needs care")
    if wound.bandaged:
        parts.append("bandaged")
    return ", ".join(parts)


def title_and_progress(scene: ArgosaScene, wound: Wound) -> str:
    return join_present(title(scene, wound), progress(scene, wound), by=": ")


def option_for(scene: ArgosaScene, wound: Wound) -> Option:
    return Option(public_id(scene, wound), trauma_of(scene, wound).title, progress(scene, wound))


def options(scene: ArgosaScene, who: Fighter) -> list[Option]:
    return [option_for(scene, wound) for wound in who.wounds]


def with_public_id(scene: ArgosaScene, who: Fighter, id: str) -> list[Wound]:
    return [wound for wound in scene.now(who).wounds if public_id(scene, wound) == id]


def replace(scene: ArgosaScene, who: Fighter, old: Wound, new: Wound | None) -> None:
    """Replace a wound, or with None take it away. If two wounds are equal, only the first is touched."""
    held = list(scene.now(who).wounds)
    if old not in held:
        return
    if new is None:
        held.remove(old)
    else:
        held[held.index(old)] = new
    scene.update(who, wounds=tuple(held))


def remove(scene: ArgosaScene, who: Fighter, wound: Wound, why: str) -> None:
    before = scene.now(who)
    replace(scene, who, wound, None)
    scene.say("note", f"{who.name}: {title(scene, wound)} ends ({why})", target=who, told=True)
    vitals.update_state(scene, before)


def mend(scene: ArgosaScene, who: Fighter, wound: Wound, why: str = "healed") -> None:
    """Heal a wound. Attribute points that only rest gives back stay lost."""
    loss = trauma_of(scene, wound).loss
    remove(scene, who, wound, why)
    if loss and loss.returns == "with-rest" and wound.losses:
        before = scene.now(who)
        scene.update(who, losses=before.losses_with(wound.losses))
        vitals.update_state(scene, before)
