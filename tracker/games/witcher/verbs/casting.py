"""Signs, spells and monsters' powers."""

from tracker.games.witcher.actions import magic
from tracker.games.witcher.actions.magic import CastArguments
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.moves import Defense, Spell
from tracker.games.witcher.sheet.fighter import WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.verbs.fighting import AIM
from tracker.games.witcher.verbs.params import DAMAGE_TYPE, DEFENSE_LUCK, EXTRA, LUCK, MOD, SITUATIONS, first
from tracker.rules.params import actor, number, options_of, rows, target
from tracker.rules.ruleset import Option, Param, Verb


def _spells(scene: WitcherScene, args: CastArguments) -> list[Option]:
    """Every spell, with the caster's own first."""
    who = first(scene, args.who)
    ordered = sorted(scene.content.all(Spell).values(), key=lambda each: not (who and each.id in who.spells))
    return [Option(each.id, each.title, _spell_hint(each)) for each in ordered]


def _spell_hint(spell: Spell) -> str:
    return f"{spell.sta} Stamina · {spell.text}" if spell.sta else spell.text


def _spell(scene: WitcherScene, args: CastArguments) -> Spell | None:
    return scene.content.all(Spell).get(args.spell)


def _is_unlisted(scene: WitcherScene, args: CastArguments) -> bool:
    return args.spell == magic.UNLISTED


def _takes_dice(scene: WitcherScene, args: CastArguments) -> bool:
    spell = _spell(scene, args)
    return _is_unlisted(scene, args) or bool(spell and spell.heals_as_typed)


def _reaches_others(scene: WitcherScene, args: CastArguments) -> bool:
    spell = _spell(scene, args)
    return not spell or spell.range != "self"


def _caster_as_target(scene: WitcherScene, args: CastArguments) -> list[str] | None:
    spell = _spell(scene, args)
    return list(args.who) if args.who and spell and spell.on_self else None


def _spell_defenses(scene: WitcherScene, args: CastArguments) -> list[Option]:
    """Every defense, with those that the spell allows first."""
    spell = _spell(scene, args)
    ordered = sorted(scene.content.all(Defense).values(), key=lambda each: not (spell and each.id in spell.defenses))
    return [
        *options_of(ordered),
        Option(magic.NO_DEFENSE, magic.NO_DEFENSE, "a willing target, or a spell with no defense"),
    ]


def _usual_spell_defense(scene: WitcherScene, args: CastArguments) -> str | None:
    """A friend does not defend unless the GM says so."""
    spell, caster = _spell(scene, args), first(scene, args.who)
    defenses = spell.defenses if spell else ()
    if _is_unlisted(scene, args):
        defenses = ("dodge",)
    if not defenses:
        return None
    sides = {each.side for each in scene.combatants if each.id in args.target}
    return magic.NO_DEFENSE if caster and sides == {caster.side} else defenses[0]


def _costs(scene: WitcherScene, args: CastArguments) -> list[tuple[str, str]]:
    spell, caster = _spell(scene, args), first(scene, args.who)
    if spell is None or caster is None or spell.innate or not (args.sta or spell.sta):
        return []
    cost = magic.cost_of(scene, caster, args.sta or spell.sta)
    text = f"Costs {cost.sta} of {caster.sta} Stamina · Vigor {Profile(scene, caster).vigor().value}"
    if cost.spent_earlier:
        text += f", {cost.spent_earlier} used this round"
    if cost.hp:
        return [(f"! {text} · {cost.over_vigor} over it costs {cost.hp} HP", "warn")]
    return [(text, "")]


def _usual_cost(scene: WitcherScene, args: CastArguments) -> int | None:
    spell = _spell(scene, args)
    return (spell.sta or 1) if spell and not spell.innate else None


CASTING = (
    Verb(
        "cast",
        "cast a sign or a spell; for an unlisted one, give its cost, defense and dice",
        (
            actor(),
            Param(
                "spell",
                "option",
                hint="the sign, spell or monster's power",
                required=True,
                options=_spells,
                catch_all=(magic.UNLISTED, "name"),
            ),
            target(required=False)._replace(when=_reaches_others, suggest=_caster_as_target),
            number("sta", "the Stamina spent on the spell", lowest=1, highest=1000, title="Stamina")._replace(
                suggest=_usual_cost
            ),
            Param(
                "defense",
                "option",
                "word",
                "how the target defends",
                options=_spell_defenses,
                suggest=_usual_spell_defense,
                when=_reaches_others,
            ),
            Param(
                "dice",
                "amount",
                "named",
                "an unlisted spell's damage, or the HP that a ritual restores",
                when=_takes_dice,
            ),
            DAMAGE_TYPE._replace(when=_is_unlisted),
            Param(
                "effect",
                "option",
                "named",
                "the effect that an unlisted spell gives",
                options=rows(EffectRule),
                when=_is_unlisted,
            ),
            number("rounds", "how many rounds an unlisted spell's effect lasts", lowest=1)._replace(when=_is_unlisted),
            Param("name", "text", "named", "what the log calls an unlisted spell", when=_is_unlisted),
            MOD,
            AIM._replace(rare=True),
            SITUATIONS._replace(rare=True),
            EXTRA,
            LUCK,
            DEFENSE_LUCK,
        ),
        magic.cast,
        "m",
        "magic",
        reviewed=True,
        adds_combatants=True,
        costs=_costs,
        group="Attacks",
    ),
)
