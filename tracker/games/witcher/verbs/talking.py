"""Verbal combat."""

from tracker.games.witcher.actions import verbal
from tracker.games.witcher.actions.verbal import ArgueArguments
from tracker.games.witcher.rows.verbal import VerbalMove
from tracker.games.witcher.sheet.fighter import WitcherScene
from tracker.games.witcher.verbs.params import LUCK, MOD, is_person
from tracker.rules.params import actor, always, flag, number, options_of, subject, target
from tracker.rules.ruleset import Options, Param, Verb


def _moves(*roles: str) -> Options:
    return lambda scene, args: options_of(each for each in scene.content.all(VerbalMove).values() if each.role in roles)


def _move(scene: WitcherScene, args: ArgueArguments) -> VerbalMove | None:
    return scene.content.all(VerbalMove).get(args.move)


def _is_attack(scene: WitcherScene, args: ArgueArguments) -> bool:
    move = _move(scene, args)
    return not move or move.role == "attack"


def _is_counterargument(scene: WitcherScene, args: ArgueArguments) -> bool:
    return args.reply == "counterargue"


def _costs_crowns(scene: WitcherScene, args: ArgueArguments) -> bool:
    move = _move(scene, args)
    return bool(move and move.per_crowns)


def _costs_reputation(scene: WitcherScene, args: ArgueArguments) -> bool:
    move = _move(scene, args)
    return bool(move and move.sways == "reputation")


TALKING = (
    Verb(
        "argue",
        "a verbal attack or tool, on one listener or several",
        (
            actor(suits=is_person)._replace(title="speaker"),
            target()._replace(title="listener"),
            Param(
                "move",
                "option",
                hint="the speaker's verbal attack or tool",
                required=True,
                options=_moves("attack", "tool"),
            ),
            Param(
                "reply",
                "option",
                "word",
                "how the listener defends",
                options=_moves("defense"),
                suggest=always("ignore"),
                when=_is_attack,
            ),
            Param(
                "with",
                "option",
                "named",
                "the listener's counterargument; if empty, the same attack",
                options=_moves("attack"),
                when=_is_counterargument,
                title="counterargument",
                if_empty="the same",
            ),
            number("crowns", "how many crowns a bribe offers")._replace(when=_costs_crowns),
            flag("public", "there are witnesses, so the listener's reputation suffers", when=_costs_reputation),
            MOD,
            flag("torture", "the speaker has hurt this helpless listener", rare=True),
            LUCK,
        ),
        verbal.argue,
        "v",
        "verbal",
        reviewed=True,
        alternates=True,
    ),
    Verb(
        "goal",
        "state what a speaker wants of an argument",
        (subject(), Param("goal", "text", hint="what the speaker wants, in your own words", required=True)),
        verbal.set_goal,
    ),
    Verb("settle", "end the argument, and restore everyone's Resolve", (), verbal.settle),
)
