"""The Dark & Dangerous Magic tally, and what befalls a caster from its table or from Divine Rebuke."""

from collections.abc import Iterator
from contextlib import contextmanager

import attrs

from tracker import limits
from tracker.dice.asks import Choice, Roll
from tracker.errors import Refusal
from tracker.games.argosa.attack import spell_effects
from tracker.games.argosa.harm import conditions, last_harm, vitals
from tracker.games.argosa.rows.basics import Consequence, Influence
from tracker.games.argosa.rows.magic import HIGHEST_ROLL, MISHAP_TABLES, Mishap, Spell, mishaps_by_roll
from tracker.games.argosa.rows.phrases import join_present
from tracker.games.argosa.sheet import spellcraft
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.model.combatant import Effect
from tracker.model.plain import to_plain
from tracker.rules.common import effects, roster
from tracker.rules.common.mechanisms import numbers
from tracker.rules.hooks import Origin
from tracker.rules.shapes import Lasting
from tracker.text import spaced

FIRST_TALLY = 1
_UNLEASHED = "unleashed"
_NOBODY, _EVERYONE = "nobody", "everyone"


def check_tally(scene: ArgosaScene, who: Fighter, table: str, target: Fighter | None = None, die: str = "") -> None:
    """A die at or under the tally brings a mishap. Any other raises the tally."""
    who = scene.now(who)
    hint = f"{who.ddm} or under brings {MISHAP_TABLES[table]}"
    roll = Roll(
        "ddm", die or spellcraft.dark_magic_die(who), f"{who.name}'s DDM check", who.id, bounded=True, hint=hint
    )
    face = scene.roll(roll).total
    outcome = MISHAP_TABLES[table] if face <= who.ddm else f"safe; the tally rises to {who.ddm + 1}"
    brief = f"DDM {face} v {who.ddm}, {'MISHAP' if face <= who.ddm else 'safe'}"
    text = f"{roll.purpose}: {face} v {who.ddm}, {outcome}"
    scene.say("check", text, actor=who, told=who.true_side == "party", totals=[face], brief=brief)
    if face <= who.ddm:
        roll_on(scene, who, table, target)
    else:
        scene.update(who, ddm=who.ddm + 1)


def roll_on(
    scene: ArgosaScene, caster: Fighter, table: str, target: Fighter | None = None, number: int | None = None
) -> None:
    """Apply a row of the table. However it came about, the caster's tally starts again."""
    title = MISHAP_TABLES[table]
    scene.count_for_odds("mishap", caster)
    with scene.occasion(table, caster):
        if number is None:
            number = scene.roll(Roll("chance", f"1d{HIGHEST_ROLL}", title, caster.id, bounded=True)).total
        row = mishaps_by_roll(scene.content, table)[number]
        caster = scene.update(caster, ddm=FIRST_TALLY)
        text = f"{caster.name}, {title} {number}: {row.title}"
        scene.say("critical", text, target=caster, told=True, totals=[number])
        # The log's pane shows a row's text only as a reminder.
        scene.remind(join_present(row.text, row.left, by=" ") or row.title, caster)
        _befall(scene, caster, row, target, row.lasts)


def _befall(scene: ArgosaScene, caster: Fighter, row: Mishap, target: Fighter | None, lasts: Lasting | None) -> None:
    variant = spell_effects.roll_variant(scene, row.title, row.variants) if row.variants else None
    results = (*row.results, *(variant.results if variant else ()))
    origin = Origin(caster, row.title, {"level": spellcraft.caster_level(caster)}, rolled={})
    rounds = numbers.rounds_of(scene, lasts, origin, caster) if lasts else None
    for victim in scene.one_by_one(_victims(scene, caster, row, target or caster)):
        with last_harm.noting(scene, victim):
            if lasts and not victim.gone:
                effects.gain(scene, victim, _as_effect(scene, row, rounds))
                vitals.update_state(scene, victim)
            scene.rules.mechanisms.apply(scene, victim, results, origin)


def _as_effect(scene: ArgosaScene, row: Mishap, rounds: int | None) -> Effect:
    """The effect carries its own rules, so the many oddities do not crowd the list of conditions."""
    influence = {field.name for field in attrs.fields(Influence)} - {"id", "name"}
    own = {name: value for name, value in to_plain(row).items() if name in influence}
    id = effects.free_id(scene, row.id, "mishap")
    return Effect(id=id, label=row.title, own={"text": row.title} | own, rounds=rounds)


def _victims(scene: ArgosaScene, caster: Fighter, row: Mishap, target: Fighter) -> list[Fighter]:
    present = {who.name: who for who in scene.combatants if not who.gone}
    if row.on == "random" and present:
        return [present[scene.choose(Choice("near", tuple(present), f"{row.title} strikes, among those within Close"))]]
    first = target if row.on in ("target", "near-target") else caster
    victims = [first]
    present.pop(first.name, None)
    while present and row.on.startswith("near"):
        name = scene.choose(Choice("near", (*present, _EVERYONE, _NOBODY), f"{row.title} also reaches", _NOBODY))
        if name not in present:
            return [*victims, *present.values()] if name == _EVERYONE else victims
        victims.append(present.pop(name))
    return victims


def apply_consequence(scene: ArgosaScene, who: Fighter, result: Consequence, origin: Origin) -> None:
    """Apply the fields of a consequence that set magic loose."""
    user = scene.now(origin.user or who)
    if result.unleashes:
        _unleash(scene, user, result, origin)
    if result.spell:
        with _one_step_further(scene, origin.title):
            spell_effects.burst(scene, user, scene.content.row(Spell, result.spell), scene.now(who))
    if result.mishap:
        with _one_step_further(scene, origin.title):
            _bring_mishap(scene, scene.now(who), result)


def _bring_mishap(scene: ArgosaScene, who: Fighter, result: Consequence) -> None:
    """A row that is named lasts as long as the consequence says, which is for good if it gives no time."""
    if result.mishap in MISHAP_TABLES:
        roll_on(scene, who, result.mishap)
        return
    row = scene.content.row(Mishap, result.mishap)
    time = Lasting(rounds=result.rounds, minutes=result.minutes, hours=result.hours, days=result.days)
    if row.lasts and time == Lasting():
        row = attrs.evolve(row, text=join_present(row.text, "This time it is for good.", by=" "))
    _befall(scene, who, row, None, time if row.lasts else None)


@contextmanager
def _one_step_further(scene: ArgosaScene, title: str) -> Iterator[None]:
    """Spells and mishaps can bring one another, so they count as links in a chain of triggers."""
    if scene.chain_length >= limits.NESTING:
        raise Refusal(f"{title} leads from one spell or mishap to another without end.")
    scene.chain_length += 1
    try:
        yield
    finally:
        scene.chain_length -= 1
        if not scene.chain_length:
            scene.fired_in_chain.clear()


def _unleash(scene: ArgosaScene, user: Fighter, result: Consequence, origin: Origin) -> None:
    """The monster is bound to no casting, so it stays for its time whatever becomes of the caster."""
    present = {who.id for who in scene.combatants}
    if result.unleashes not in scene.content.sheets or len(present) >= limits.COMBATANTS:
        scene.warn(f"A hostile {spaced(result.unleashes)} should appear, and cannot be added", user)
        return
    rounds = numbers.rounds_of(scene, result, origin, user)
    roster.add(scene, roster.AddArguments(template=result.unleashes, fields={"side": "foe"}))
    for who in scene.combatants:
        if who.id not in present:
            conditions.give(scene, scene.update(who, is_summoned=True), _UNLEASHED, rounds)
