"""A combatant's present numbers, with conditions, wounds and traits counted. Nothing here changes the fight."""

from collections.abc import Sequence
from typing import TypeVar

from tracker.dice.asks import Bonus
from tracker.games.argosa.rows.basics import ATTRIBUTES, Attribute, Calling, Condition, Flag, Influence, Trait
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter

T = TypeVar("T")

MOST_MONSTER_BONUS = 12
_ARMOR = {"": 0, "light": 1, "medium": 3, "heavy": 5}
_MODIFIERS = (-3, -3, -3, -3, -3, -2, -2, -1, -1, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5)
_REROLLS = (1, 2, 3, 4, 4, 4, 5)
_NO_CLASS = Calling(id="none", ac=(0,))


def modifier_of(score: int) -> int:
    return _MODIFIERS[min(max(score, 0), len(_MODIFIERS) - 1)]


def at_level(values: Sequence[T], who: Fighter) -> T:
    return values[min(who.level, len(values)) - 1]


def half_level(who: Fighter) -> int:
    return (who.level + 1) // 2


def full_luck(who: Fighter) -> int:
    return max(10 + half_level(who), who.max_luck) if who.is_pc else who.luck


def full_rerolls(who: Fighter) -> int:
    return at_level(_REROLLS, who) if who.is_pc else who.rerolls


class Profile:
    def __init__(self, scene: ArgosaScene, who: Fighter) -> None:
        self.scene, self.who = scene, who
        row = scene.content.row
        self.influences: list[Influence] = [row(Trait, id) for id in who.traits]
        if who.effects:
            self.influences += [row(Condition, effect.id) for effect in who.effects if not effect.label]
        if who.wounds:
            self.influences += [row(Trauma, id) for id in dict.fromkeys(wound.id for wound in who.wounds)]

    @property
    def calling(self) -> Calling:
        return self.scene.content.row(Calling, self.who.calling) if self.who.calling else _NO_CLASS

    def flagged(self, flag: Flag) -> str:
        """The name of whatever gives it the flag, or nothing."""
        for each in self.influences:
            if flag in each.flags:
                return each.title
        return ""

    def bonuses(self, *targets: str) -> list[Bonus]:
        return [
            Bonus(each.title, each.modifiers[target])
            for each in self.influences
            if each.modifiers
            for target in targets
            if target in each.modifiers
        ]

    def advantages(self, *targets: str) -> list[str]:
        return [each.title for each in self.influences if each.adv and any(id in each.adv for id in targets)]

    def disadvantages(self, *targets: str) -> list[str]:
        return [each.title for each in self.influences if each.disadv and any(id in each.disadv for id in targets)]

    def is_immune(self, *ids: str) -> bool:
        return any(id in self.who.immune or any(id in each.immune for each in self.influences) for id in ids if id)

    def lost(self, attribute: Attribute) -> int:
        return self.who.losses.get(attribute, 0) + sum(wound.losses.get(attribute, 0) for wound in self.who.wounds)

    def score(self, attribute: Attribute) -> int:
        """0 for one that it lacks."""
        who = self.who
        if attribute in who.lacks:
            return 0
        score = who.stats.get(attribute, 10)
        if self.influences or who.losses:
            score += sum(bonus.amount for bonus in self.bonuses(attribute)) - self.lost(attribute)
            score = min([score, *(each.caps[attribute] for each in self.influences if attribute in each.caps)])
        return max(score, 0)

    def modifier(self, attribute: Attribute) -> int:
        return 0 if attribute in self.who.lacks else modifier_of(self.score(attribute))

    @property
    def init(self) -> int:
        """An Init that was typed still follows Dex and Int down."""
        who = self.who
        present = (self.score("dex") + self.score("int")) // 2
        unhurt = sum(who.stats.get(each, 10) for each in ("dex", "int") if each not in who.lacks) // 2
        return present if who.init is None else max(who.init + present - unhurt, 0)

    @property
    def attack_bonus(self) -> int:
        who = self.who
        if who.bonus is not None:
            return who.bonus
        return min(who.hit_dice[0], MOST_MONSTER_BONUS) if who.hd else at_level(self.calling.bonus, who)

    @property
    def ac_parts(self) -> list[Bonus]:
        who = self.who
        armor = self.calling.light_armor if who.armor == "light" else _ARMOR[who.armor]
        floor = 0 if who.armor == "heavy" else -5
        dex = max(self.modifier("dex"), floor)
        if who.ac is None:
            parts = [Bonus("base", 10), Bonus("Dex", dex), Bonus("armor", armor), Bonus("shield", int(who.shield))]
            parts.append(Bonus("level", at_level(self.calling.ac, who)))
        else:
            unhurt = 0 if "dex" in who.lacks else max(modifier_of(who.stats.get("dex", 10)), floor)
            parts = [Bonus("listed", who.ac), Bonus("changed Dex", dex - unhurt)]
        if self.influences:
            if cause := self.flagged("half-armor"):
                parts.append(Bonus(cause, armor // 2 - armor))
            if who.shield and any(wound.item == "shield" for wound in who.wounds):
                parts.append(Bonus("damaged shield", -1))
            parts += [*self.bonuses("ac"), Bonus("cover", self.cover)]
        return parts

    @property
    def ac(self) -> int:
        return sum(part.amount for part in self.ac_parts)

    @property
    def cover(self) -> int:
        return max((each.cover for each in self.influences), default=0)

    @property
    def miss_chance(self) -> int:
        dazzled = self.flagged("sun-shy") and self.scene.setting("sunlight") == "on"
        chances = [each.miss_chance for each in self.influences]
        return max([*chances, self.scene.content.row(Condition, "near-blind").miss_chance if dazzled else 0])

    @property
    def incapacity(self) -> str:
        """What keeps it down, other than its hit points."""
        if not (self.influences or self.who.losses):
            return ""
        spent = (each for each in ATTRIBUTES if each not in self.who.lacks and not self.score(each))
        return self.flagged("out") or next((f"{each.title()} 0" for each in spent), "")

    @property
    def hindrance(self) -> str:
        """Why it has no action now, or nothing."""
        return self.who.state if self.who.state != "up" else self.flagged("helpless") or self.flagged("no-action")
