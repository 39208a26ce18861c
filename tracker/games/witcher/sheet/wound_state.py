"""What a wound is called, how bad it is, and how far its care has come."""

from tracker.games.witcher.rows.injuries import Level, WoundRule
from tracker.games.witcher.sheet.fighter import WitcherScene, Wound
from tracker.text import counted


def title(scene: WitcherScene, wound: Wound) -> str:
    rule = scene.content.row(WoundRule, wound.id)
    where = wound.limb or ("tail" if rule.part == "arm" else "")
    return f"{rule.title} ({where})" if where else rule.title


def level_of(scene: WitcherScene, wound: Wound) -> Level:
    return scene.content.row(Level, scene.content.row(WoundRule, wound.id).level)


def progress(scene: WitcherScene, wound: Wound, names_fresh: bool = True) -> str:
    """How far the wound's care has come, as in `stabilized, doctor 2/4`."""
    level = level_of(scene, wound)
    stage = "for life" if wound.stage == "healed" else wound.stage
    parts = [
        stage if names_fresh or wound.stage != "fresh" else "",
        f"doctor {wound.hands}/{level.turns}" if wound.hands else "",
        f"spell {wound.spells}/{level.spell_uses}" if wound.spells else "",
        "quickened" if wound.quickened and wound.stage != "healed" else "",
        counted(wound.days, "day") if wound.days else "",
        f"save in {wound.save_in}" if wound.save_in else "",
    ]
    return ", ".join(filter(None, parts))
