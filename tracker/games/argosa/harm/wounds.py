"""The wounds that a combatant bears: their names, how they stand, and taking them away."""

from tracker.games.argosa.harm import vitals
from tracker.games.argosa.rows.trauma import Result, Trauma
from tracker.games.argosa.sheet.fighter import ROUNDS_A_MINUTE, ArgosaScene, Fighter, Wound
from tracker.rules.ruleset import Option
from tracker.text import counted, slug


def rule_of(scene: ArgosaScene, wound: Wound) -> Trauma:
    return scene.content.row(Trauma, wound.id)


def course_of(scene: ArgosaScene, wound: Wound) -> Result:
    course: Result = getattr(rule_of(scene, wound), wound.outcome)
    return course


def public_id(scene: ArgosaScene, wound: Wound) -> str:
    """Rows of different tables can share a name, and so this id."""
    return slug(rule_of(scene, wound).title.replace("&", " "))


def is_permanent(scene: ArgosaScene, wound: Wound) -> bool:
    return course_of(scene, wound).lasts == "for-good"


def needs_care(scene: ArgosaScene, wound: Wound) -> bool:
    return bool(course_of(scene, wound).care or rule_of(scene, wound).cure) and not wound.treated


def title(scene: ArgosaScene, wound: Wound) -> str:
    detail = " ".join(filter(None, (wound.limb, wound.part, wound.item)))
    return rule_of(scene, wound).title + (f" ({detail})" if detail else "")


def span(rounds: int) -> str:
    minutes = -(-rounds // ROUNDS_A_MINUTE)
    if rounds < 2 * ROUNDS_A_MINUTE:
        return counted(rounds, "round")
    return counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")


def progress(scene: ArgosaScene, wound: Wound) -> str:
    course = course_of(scene, wound)
    parts = [
        *(f"{attribute.title()} -{lost}" for attribute, lost in wound.losses.items()),
        "for good" * is_permanent(scene, wound),
        "needs repair" * (course.lasts == "until-repaired"),
        f"{'dies in ' * course.fatal}{counted(wound.days, 'day')}" if wound.days else "",
        span(wound.rounds) if wound.rounds else "",
        "needs care" * needs_care(scene, wound),
        "bandaged" * bool(wound.bandaged),
    ]
    return ", ".join(filter(None, parts))


def options(scene: ArgosaScene, who: Fighter) -> list[Option]:
    return [Option(public_id(scene, each), rule_of(scene, each).title, progress(scene, each)) for each in who.wounds]


def named(scene: ArgosaScene, who: Fighter, id: str) -> list[Wound]:
    return [wound for wound in scene.now(who).wounds if public_id(scene, wound) == id]


def replace(scene: ArgosaScene, who: Fighter, old: Wound, new: Wound | None) -> None:
    """Two wounds can be equal, so only the first such is touched."""
    held = list(scene.now(who).wounds)
    if old in held:
        place = held.index(old)
        held[place : place + 1] = [new] if new else []
        scene.update(who, wounds=tuple(held))


def remove(scene: ArgosaScene, who: Fighter, wound: Wound, why: str) -> None:
    before = scene.now(who)
    replace(scene, who, wound, None)
    scene.say("note", f"{who.name}: {title(scene, wound)} ends ({why})", target=who, told=True)
    vitals.settle(scene, before)


def mend(scene: ArgosaScene, who: Fighter, wound: Wound, why: str = "healed") -> None:
    """Attribute points that only rest gives back outlast the wound."""
    loss, losses = rule_of(scene, wound).loss, scene.now(who).losses
    remove(scene, who, wound, why)
    if loss and loss.returns == "with-rest" and wound.losses:
        before = scene.now(who)
        scene.update(who, losses=losses | {id: losses.get(id, 0) + lost for id, lost in wound.losses.items()})
        vitals.settle(scene, before)
