"""What a fighter has done this turn, and what it has left."""

from attrs import evolve

from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene


def extra_action_cost(scene: WitcherScene) -> int:
    return 1 if scene.setting("extra-action") == "first" else 3


def has_acted(scene: WitcherScene, who: Fighter) -> bool:
    return scene.head.running and who.acted_in == scene.round


def has_spent_whole_turn(scene: WitcherScene, who: Fighter) -> bool:
    return scene.head.running and who.whole_turn_in == scene.round


def has_extra_action(scene: WitcherScene, who: Fighter) -> bool:
    """Whether it has its extra action left, and the Stamina to pay for it."""
    return who.no_extra_in != scene.round and (who.tireless or who.sta >= extra_action_cost(scene))


def extra_action_taken(scene: WitcherScene, who: Fighter) -> str:
    return who.extra_action if scene.head.running and who.no_extra_in == scene.round else ""


def defenses_made(scene: WitcherScene, who: Fighter) -> int:
    """A fight that was saved without the count shows that there was one."""
    return max(who.defenses, 1) if scene.head.running and who.defended_in == scene.round else 0


def with_nothing_done(who: Fighter) -> Fighter:
    """The fighter with no action, defense or magic counted against it, as after a pause or in a new fight."""
    return evolve(
        who,
        acted_in=0,
        action="",
        extra_action="",
        no_extra_in=0,
        whole_turn_in=0,
        turn_lost="",
        defended_in=-1,
        defenses=0,
        struck=False,
        cast_in=0,
        cast_sta=0,
    )
