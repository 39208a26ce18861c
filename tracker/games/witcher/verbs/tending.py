"""Checks, saves, wounds and their care."""

from tracker import limits
from tracker.games.witcher.actions import care, endings, items, mending, moves, prosthetics, resting
from tracker.games.witcher.actions.care import CareArguments, TreatArguments
from tracker.games.witcher.harm import saves, wounds
from tracker.games.witcher.rows.basics import STATS, Skill
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.rows.wording.common import stage_text
from tracker.games.witcher.sheet import checks, effect_causes
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.verbs.params import DC, EXTRA, LUCK, MOD, SIDE, as_second_action, extra_action, first
from tracker.rules.arguments import Arguments, Who
from tracker.rules.common.effects import rows_on, with_rows
from tracker.rules.params import always, best_healer, fixed, flag, healer, helper, number, subject, whole_party
from tracker.rules.ruleset import Option, Param, Verb


def _patients_wounds(scene: WitcherScene, args: Who) -> list[Option]:
    who = first(scene, args.who)
    if who is None:
        return []
    # With the same wound on both limbs, its bare id means the one still in need.
    both = {each.id for each in who.wounds if len(wounds.wounds_named(who, each.id)) > 1}
    return [
        *(Option(id, scene.content.row(WoundRule, id).title, "either") for id in sorted(both)),
        *wounds.wound_options(scene, who),
    ]


def _all_wounds(scene: WitcherScene, args: Arguments) -> list[Option]:
    rules = scene.content.all(WoundRule).values()
    return [Option(each.id, each.title, f"{each.level}: {stage_text(scene.content, each, 'fresh')}") for each in rules]


def _skills(scene: WitcherScene, args: Arguments) -> list[Option]:
    skills = [
        Option(each.id, each.title, each.stat.upper(), each.aliases) for each in scene.content.all(Skill).values()
    ]
    return skills + [Option(stat, stat.upper(), "the bare stat") for stat in STATS]


def _has_hp(scene: WitcherScene, args: endings.ShakeArguments) -> bool:
    rule = scene.content.all(EffectRule).get(args.effect)
    return rule is not None and rule.ending.hp > 0


def _held_effects(scene: WitcherScene, args: Who) -> list[Option]:
    options = {
        rule.id: Option(rule.id, rule.title, f"ends {effect_causes.how_it_ends(scene, who, effect, rule)}")
        for who in scene.many(args.who)
        for effect, rule in with_rows(scene, who, EffectRule)
    }
    return list(options.values())


def _usual_save(scene: WitcherScene, args: Who) -> str:
    who = first(scene, args.who)
    return "death" if who and who.state == "dying" else "stun"


def _can_be_stabilized(scene: WitcherScene, who: Fighter) -> bool:
    return who.state == "dying" or any(wound.stage == "fresh" for wound in who.wounds)


def _can_be_treated(scene: WitcherScene, who: Fighter) -> bool:
    return any(wound.stage in ("fresh", "stabilized") for wound in who.wounds)


def _best_at(scene: WitcherScene, args: Who, skill: str) -> list[str] | None:
    return best_healer(scene, args.who, lambda who: (not who.ram, checks.skill_roll(scene, who, skill).bonus))


def _best_at_first_aid(scene: WitcherScene, args: Who) -> list[str] | None:
    return _best_at(scene, args, "first-aid")


def _best_at_treating(scene: WitcherScene, args: TreatArguments) -> list[str] | None:
    if args.method != "spell":
        return _best_at(scene, args, "healing-hands")
    healing_spells = {spell.id for spell in scene.content.all(Spell).values() if spell.treats_wounds}

    def skill_of(who: Fighter) -> tuple[bool, int]:
        return not healing_spells.isdisjoint(who.spells), checks.skill_roll(scene, who, "spell-casting").bonus

    return best_healer(scene, args.who, skill_of)


def _care_as_extra(scene: WitcherScene, args: CareArguments) -> bool | None:
    return as_second_action(scene, args.by or args.who)


def _shake_as_extra(scene: WitcherScene, args: endings.ShakeArguments) -> bool | None:
    rule = scene.content.all(EffectRule).get(args.effect)
    if rule is None or rule.ending.whole_turn or rule.ending.stun_save or rule.ending.is_move or rule.ending.passive:
        return None
    return as_second_action(scene, args.by or args.who)


def _is_healing(scene: WitcherScene, who: Fighter) -> bool:
    return any(wound.stage == "treated" for wound in who.wounds)


def _can_rest(scene: WitcherScene, who: Fighter) -> bool:
    return who.state != "dying" and not who.vehicle


def _shakeable(scene: WitcherScene, who: Fighter) -> list[EffectRule]:
    """The effects that an attempt can end, unlike a potion's."""
    rules = rows_on(scene, who, EffectRule)
    return [
        each for each in rules if each.ending.skill or each.ending.action or each.ending.hp or each.ending.stun_save
    ]


def _can_shake(scene: WitcherScene, who: Fighter) -> bool:
    return bool(_shakeable(scene, who))


def _first_to_shake(scene: WitcherScene, args: Who) -> str | None:
    """A Stun save comes by itself as each turn opens, so it is offered last."""
    who = first(scene, args.who)
    rules = sorted(_shakeable(scene, who), key=lambda each: each.ending.stun_save) if who else []
    return rules[0].id if rules else None


def _medic_after_the_fight(scene: WitcherScene, args: endings.ShakeArguments) -> list[str] | None:
    """In a fight, helping costs the helper an action, so the GM names one."""
    rule = scene.content.all(EffectRule).get(args.effect)
    if scene.head.running or rule is None or rule.ending.skill != "first-aid":
        return None
    return _best_at_first_aid(scene, args)


def _has_lost_a_limb(scene: WitcherScene, who: Fighter) -> bool:
    return bool(prosthetics.lost_limbs(scene, who))


def _first_lost_limb(scene: WitcherScene, args: Who) -> str | None:
    who = first(scene, args.who)
    limbs = [limb for limb, _ in prosthetics.lost_limbs(scene, who)] if who else []
    return limbs[0] if limbs else None


TENDING = (
    Verb(
        "save",
        "make a Stun save or a Death save now",
        (
            subject(),
            Param(
                "save",
                "option",
                hint="the save to make",
                required=True,
                options=fixed("stun", "death"),
                suggest=_usual_save,
            ),
            MOD,
            LUCK,
        ),
        saves.save_now,
        "s",
        reviewed=True,
        group="Rolls",
    ),
    Verb(
        "check",
        "a skill check",
        (
            subject(),
            Param("skill", "option", hint="the skill, or a bare stat", required=True, options=_skills),
            DC,
            MOD,
            LUCK,
            EXTRA,
            flag("hearing", "this Awareness check does not rely on sight", rare=True),
        ),
        moves.skill_check,
        "R",
        "skill check",
        reviewed=True,
        group="Rolls",
    ),
    Verb(
        "shake",
        "try to end an effect: its check, or the turn spent",
        (
            subject(suits=_can_shake),
            Param(
                "effect",
                "option",
                hint="the effect to end",
                required=True,
                options=_held_effects,
                suggest=_first_to_shake,
            ),
            helper()._replace(suggest=_medic_after_the_fight),
            MOD,
            LUCK,
            extra_action(_shake_as_extra),
            number("cut", "the damage dealt to a bond that has HP, in place of a check", lowest=1)._replace(
                when=_has_hp
            ),
            DC._replace(rare=True),
        ),
        endings.shake,
        "X",
        "shake off",
        reviewed=True,
        group="Harm",
    ),
    Verb(
        "wound",
        "give a critical wound, without a blow",
        (
            subject(),
            Param("wound", "option", hint="the critical wound to give", required=True, options=_all_wounds),
            SIDE._replace(rare=False, hint="which limb is wounded; if empty, it is drawn at random", if_empty="either"),
            Param(
                "stage",
                "option",
                "word",
                "how far the wound has been tended",
                options=fixed("fresh", "stabilized", "treated"),
                suggest=always("fresh"),
            ),
        ),
        wounds.give_wound,
        group="Harm",
    ),
    Verb(
        "stabilize",
        "First Aid on a wound, or on the dying",
        (
            subject(many=False, suits=_can_be_stabilized),
            Param(
                "wound",
                "option",
                hint="the wound to tend; if empty, the worst",
                options=_patients_wounds,
                if_empty="the worst",
            ),
            healer(_best_at_first_aid),
            MOD,
            LUCK,
            extra_action(_care_as_extra),
            SIDE,
        ),
        care.stabilize,
        "S",
        reviewed=True,
        group="Care",
    ),
    Verb(
        "treat",
        "one check of a doctor, or one use of a healing spell, on a wound",
        (
            subject(many=False, suits=_can_be_treated),
            Param(
                "wound",
                "option",
                hint="the wound to tend; if empty, the worst",
                options=_patients_wounds,
                if_empty="the worst",
            ),
            Param(
                "method",
                "option",
                "word",
                "Healing Hands, or a healing spell",
                options=fixed(hands="a doctor's Healing Hands", spell="a healing spell"),
                suggest=always("hands"),
            ),
            healer(_best_at_treating),
            MOD,
            LUCK,
            extra_action(_care_as_extra),
            SIDE,
        ),
        care.treat,
        "T",
        reviewed=True,
        repeats=True,
        group="Care",
    ),
    Verb(
        "rest",
        "days pass: HP return and treated wounds heal",
        (
            whole_party(suits=_can_rest),
            number("days", "how many days pass", lowest=1, highest=limits.DAYS)._replace(suggest=always(1)),
            Param(
                "care",
                "option",
                "word",
                "the care given, which decides how many HP return",
                options=fixed(
                    none="no HP return",
                    first_aid="each regains its Recovery in HP a day",
                    hands="its Recovery + 3 a day",
                ),
                suggest=always("first-aid"),
            ),
            flag("strenuous", "the days are strenuous, so only half as many HP return"),
        ),
        resting.rest,
        "N",
        group="Care",
    ),
    Verb(
        "mend",
        "set or change the days that a treated wound has left",
        (
            subject(many=False, suits=_is_healing),
            Param("days", "amount", hint="5 sets the days left; +2 or -2 changes them", required=True),
            Param(
                "wound",
                "option",
                "word",
                "the wound; if empty, the one with the most days left",
                options=_patients_wounds,
                if_empty="the slowest",
            ),
        ),
        mending.mend,
        "H",
        "healing days",
        group="Care",
    ),
    Verb("repair", "make armor and weapons as good as new", (whole_party(),), items.repair, group="Care"),
    Verb(
        "prosthetic",
        "fit a prosthetic, put it back on, or record its training",
        (
            subject(many=False, suits=_has_lost_a_limb),
            Param(
                "limb",
                "option",
                hint="the lost limb that it replaces",
                required=True,
                options=fixed("left-arm", "right-arm", "left-leg", "right-leg"),
                suggest=_first_lost_limb,
            ),
            Param(
                "grade", "option", hint="how good the prosthetic is", required=True, options=fixed("basic", "quality")
            ),
            number("trained", "the improvement points spent on training with it, in all"),
        ),
        prosthetics.fit_prosthetic,
        group="Care",
    ),
)
