"""A combatant's present numbers, with conditions, wounds and traits counted. Nothing here changes the fight."""

from collections.abc import Sequence
from typing import TypeVar

from tracker.dice.asks import Bonus, sum_of
from tracker.games.argosa.rows.basics import ATTRIBUTES, Attribute, Calling, Condition, Flag, Influence
from tracker.games.argosa.sheet import body, gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.sources import SOURCE_FIELDS, influences_on
from tracker.rules.draft import depends_only_on

T = TypeVar("T")

# A fighter's present scores follow from these of its fields.
SCORE_FIELDS = (*SOURCE_FIELDS, "stats", "lacks", "losses")
MOST_MONSTER_BONUS = 12
_AC_OF_ARMOR = {"": 0, "light": 1, "medium": 3, "heavy": 5}
_MODIFIER_BY_SCORE = (-3, -3, -3, -3, -3, -2, -2, -1, -1, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5)
_REROLLS_BY_LEVEL = (1, 2, 3, 4, 4, 4, 5)
_NO_CLASS = Calling(id="none", ac=(0,))


def modifier_of(score: int) -> int:
    return _MODIFIER_BY_SCORE[min(max(score, 0), len(_MODIFIER_BY_SCORE) - 1)]


def at_level(values: Sequence[T], who: Fighter) -> T:
    """The entry for the fighter's level. The last entry holds for every higher level."""
    return values[min(who.level, len(values)) - 1]


def half_level(who: Fighter) -> int:
    return (who.level + 1) // 2


def full_luck(scene: ArgosaScene, who: Fighter) -> int:
    return max(10 + half_level(who) + Profile(scene, who).total("max-luck"), who.max_luck) if who.is_pc else who.luck


def full_rerolls(scene: ArgosaScene, who: Fighter) -> int:
    return at_level(_REROLLS_BY_LEVEL, who) + Profile(scene, who).total("max-rerolls") if who.is_pc else who.rerolls


@depends_only_on(*SCORE_FIELDS, "ac", "armor")
def _armor_class(scene: ArgosaScene, who: Fighter) -> int:
    return sum_of(Profile(scene, who).ac_parts)


class Profile:
    """One fighter, together with every trait, condition and wound that influences it."""

    def __init__(self, scene: ArgosaScene, who: Fighter) -> None:
        self.scene = scene
        self.who = who
        self._filed = influences_on(scene, who)
        self.sources = self._filed.sources
        self.influences: Sequence[Influence] = self._filed.rows

    @property
    def calling(self) -> Calling:
        return self.scene.content.row(Calling, self.who.calling) if self.who.calling else _NO_CLASS

    def cause_of(self, flag: Flag) -> str:
        """The name of whatever gives the fighter this flag. It is empty if nothing does."""
        row = self._filed.flags.get(flag)
        return row.title if row else ""

    def has(self, flag: Flag) -> bool:
        return flag in self._filed.flags

    def bonuses(self, *targets: str) -> list[Bonus]:
        if self._filed.modified.isdisjoint(targets):
            return []
        found = (each.modifier(target) for each in self.sources for target in targets if target in each.row.modifiers)
        return [Bonus(each.reason, each.add) for each in found]

    def total(self, *targets: str) -> int:
        return 0 if self._filed.modified.isdisjoint(targets) else sum_of(self.bonuses(*targets))

    def advantages(self, *targets: str) -> list[str]:
        """The names of whatever gives advantage on any of these targets."""
        if self._filed.edged.isdisjoint(targets):
            return []
        return [each.title for each in self.influences if not set(each.adv).isdisjoint(targets)]

    def disadvantages(self, *targets: str) -> list[str]:
        """The names of whatever gives disadvantage on any of these targets."""
        if self._filed.edged.isdisjoint(targets):
            return []
        return [each.title for each in self.influences if not set(each.disadv).isdisjoint(targets)]

    def is_immune(self, id: str) -> bool:
        """Whether the fighter ignores this kind of damage, nature, condition or trauma."""
        if not id:
            return False
        return id in self.who.immune or any(id in each.immune for each in self.influences)

    def ignores(self, row: Influence) -> bool:
        return self.is_immune(row.id) or self.is_immune(row.nature)

    def points_lost(self, attribute: Attribute) -> int:
        lost = self.who.losses.get(attribute, 0)
        for wound in self.who.wounds:
            lost += wound.losses.get(attribute, 0)
        return lost

    def score(self, attribute: Attribute) -> int:
        """The attribute's present score. An attribute that the fighter lacks is 0."""
        if attribute in self.who.lacks:
            return 0
        if not (self.influences or self.who.losses):
            return self.who.unhurt_score(attribute)
        score = self.uncapped_score(attribute)
        for each in self.influences:
            if attribute in each.caps:
                score = min(score, each.caps[attribute])
        return score

    def uncapped_score(self, attribute: Attribute) -> int:
        """The score that the attribute would have if nothing, such as a toxin, held it down for a while."""
        score = self.who.unhurt_score(attribute) + self.total(attribute) - self.points_lost(attribute)
        for each in self.influences:
            if attribute in each.floors:
                score = max(score, each.floors[attribute])
        return max(score, 0)

    def modifier(self, attribute: Attribute) -> int:
        return 0 if attribute in self.who.lacks else modifier_of(self.score(attribute))

    @property
    def init(self) -> int:
        """Half of Dex and Int together. An Init that the GM typed still falls when they do."""
        who = self.who
        present = (self.score("dex") + self.score("int")) // 2
        unhurt = sum(who.unhurt_score(each) for each in ("dex", "int") if each not in who.lacks) // 2
        return present if who.init is None else max(who.init + present - unhurt, 0)

    @property
    def attack_bonus(self) -> int:
        who = self.who
        if who.bonus is not None:
            return who.bonus
        return min(who.hit_dice[0], MOST_MONSTER_BONUS) if who.hd else at_level(self.calling.bonus, who)

    @property
    def ac_parts(self) -> list[Bonus]:
        fixed = [Bonus(each.title, each.fixed_ac) for each in self.influences if each.fixed_ac]
        return [*(fixed[-1:] or self._ac_from_sheet), *self.bonuses("ac"), Bonus("cover", self.cover)]

    @property
    def _ac_from_sheet(self) -> list[Bonus]:
        who = self.who
        armor = self.calling.light_armor if who.armor == "light" else _AC_OF_ARMOR[who.armor]
        dex = self._dex_in_ac(self.modifier("dex"))
        if who.ac is None:
            parts = [
                Bonus("base", 10),
                Bonus("Dex", dex),
                Bonus("armor", armor),
                Bonus("shield", 1 if who.shield else 0),
                Bonus("level", at_level(self.calling.ac, who)),
                *(() if who.armor == "heavy" else self.bonuses("ac-unless-heavy")),
            ]
        else:
            unhurt_dex = 0 if "dex" in who.lacks else self._dex_in_ac(modifier_of(who.unhurt_score("dex")))
            parts = [Bonus("listed", who.ac), Bonus("changed Dex", dex - unhurt_dex)]
        if self.has("half-armor"):
            parts.append(Bonus(self.cause_of("half-armor"), armor // 2 - armor))
        if who.shield and not self.has_shield_up:
            parts.append(Bonus(self._why_no_shield, -1))
        elif who.shield:
            parts += self.bonuses("shield")
        return parts

    @property
    def hands(self) -> int:
        """How many hands the fighter can use."""
        left = body.hands(self.scene, self.who)
        return min(left, 1) if self.has("one-handed") else left

    @property
    def has_shield_up(self) -> bool:
        return self.who.shield and not self._why_no_shield

    @property
    def _why_no_shield(self) -> str:
        """A fighter with one hand keeps it for the weapon, so a shield needs both to be sound."""
        if self.hands < 2:
            return "no hand for the shield"
        if gear.is_shield_dropped(self.who):
            return "dropped shield"
        return "damaged shield" if gear.is_broken(self.scene, self.who, gear.SHIELD) else ""

    def _dex_in_ac(self, modifier: int) -> int:
        """Heavy armor cancels a Dex penalty."""
        return max(modifier, 0) if self.who.armor == "heavy" else modifier

    @property
    def ac(self) -> int:
        return _armor_class(self.scene, self.who)

    @property
    def cover(self) -> int:
        return self._filed.cover

    @property
    def miss_chance(self) -> int:
        chances = [each.miss_chance for each in self.influences]
        if self.has("sun-shy") and self.scene.setting("sunlight") == "on":
            chances.append(self.scene.content.row(Condition, "near-blind").miss_chance)
        worst = 0 if self.has("clear-sight") else max(chances, default=0)
        if worst and self.has("blind-sense"):
            return max(worst - self.scene.content.row(Condition, "near-blind").miss_chance, 0)
        return worst

    @property
    def finds_foes_unseen(self) -> bool:
        """Whether it is spared the advantage that the sighted have against the Blind."""
        return self.has("clear-sight") or self.has("blind-sense")

    @property
    def why_down(self) -> str:
        """What keeps the fighter down, other than its hit points. It is empty if nothing does."""
        if not (self.influences or self.who.losses):
            return ""
        if self.has("out"):
            return self.cause_of("out")
        for attribute in ATTRIBUTES:
            if attribute not in self.who.lacks and self.score(attribute) == 0:
                return f"{attribute.title()} 0"
        return ""

    @property
    def why_no_action(self) -> str:
        """Why the fighter has no action now. It is empty if the fighter has one."""
        if self.who.state != "up":
            return self.who.state
        return self.cause_of("helpless") or self.cause_of("no-action")

    @property
    def attacks_off_turn(self) -> bool:
        return self.who.rank == "boss" or self.has("off-turn-attacks")

    @property
    def is_active(self) -> bool:
        """Whether the fighter is up and not Helpless."""
        return self.who.state == "up" and not self.has("helpless")
