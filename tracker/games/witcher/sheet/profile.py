"""A fighter's present numbers: the one place where wounds, effects and gear become modifiers, and can say why."""

from collections.abc import Set
from typing import NamedTuple

from tracker.dice.asks import Bonus, sum_of
from tracker.games.witcher.rows.basics import Location, Skill, Stat
from tracker.games.witcher.rows.consequences import Ability, Influence
from tracker.games.witcher.rows.injuries import ProstheticRule, Stage, WoundRule
from tracker.games.witcher.sheet import armor, talents
from tracker.games.witcher.sheet.fighter import Fighter, Prosthetic, WitcherScene, Wound
from tracker.games.witcher.sheet.sources import sources_of, total_on
from tracker.model.modifiers import Factor, Modifier, Modifiers, adjustment
from tracker.rules.draft import depends_only_on
from tracker.rules.hooks import Influences

_HALVED_WHEN_WOUNDED = ("ref", "dex", "int", "will")
_POINTS_PER_PENALTY = 10
_BEST_TRAINED_PENALTY = -2
_DERIVED_STUN_CAP = 10
_KG_PER_PENALTY = 5
_TALENT_GROUPS = {"ref": ("physical",), "dex": ("physical",)}


class Figure(NamedTuple):
    """A number as it is now, with its base and the modifiers that led from one to the other."""

    value: int
    base: int
    modifiers: tuple[Modifier, ...] = ()

    def explanation(self) -> str:
        """The value and its reasons, as in `4 = 9, -1 broken ribs, ½ wounded`."""
        reasons = []
        for each in self.modifiers:
            size = str(each.factor) if each.factor else f"{each.add:+}"
            reasons.append(f"{size} {each.reason}")
        return f"{self.value} = {self.base}, {', '.join(reasons)}" if reasons else str(self.value)


def figure(base: int, modifiers: list[Modifier], floor: int = 1) -> Figure:
    """Apply the modifiers to a base. They cannot take it below the floor."""
    if not modifiers:
        return Figure(base, base)
    ordered = _additions_first(modifiers)
    value = base
    for each in ordered:
        value = each.factor.of(value) if each.factor else value + each.add
    return Figure(max(value, min(floor, base)), base, tuple(ordered))


def _additions_first(modifiers: list[Modifier]) -> list[Modifier]:
    """Additions are applied before multipliers (T1)."""
    if len(modifiers) < 2:
        return modifiers
    return sorted(modifiers, key=lambda each: each.factor is not None)


def prosthetic_for(who: Fighter, part: str, limb: str) -> Prosthetic | None:
    for each in who.prosthetics:
        if each.on and (each.part, each.limb) == (part, limb):
            return each
    return None


def stage_of(rule: WoundRule, wound: Wound) -> Stage:
    """A lost limb keeps its stabilized penalty whenever no prosthetic is on it (T9)."""
    return rule.stabilized if rule.lost_limb and wound.stage != "fresh" else rule.stage(wound.stage)


class FighterInfluences(Influences[Influence]):
    """What a fighter's sources, wounds and armor come to. None of it changes with its hit points or its turn."""

    def __init__(self, scene: WitcherScene, who: Fighter) -> None:
        sources = sources_of(scene, who)
        super().__init__(sources)
        self._content = scene.content
        self.flags: set[str] = set()
        self.immune = set(who.immune)
        self.useless_arms: set[str] = set()
        # These are filed by the name of what they change.
        self.modifiers: dict[str, list[Modifier]] = {}
        # `Profile` keeps here each stat's value and each skill's bonuses, by name, state and whether it is wounded.
        self.stats: dict[tuple[str, str, bool], int] = {}
        self.skill_bonuses: dict[tuple[str, str, bool], list[Bonus]] = {}
        # Each penalty of a wound, or of being near death, is this much less.
        self.relief = max(-total_on("pain", sources), 0)
        for wound in who.wounds:
            self._add_wound(who, wound)
        for source in sources:
            for target in source.row.modifiers:
                self._add_one(target, source.modifier(target))
            self.flags.update(source.row.flags)
            self.immune.update(source.row.immune)
        self.encumbrance = figure(armor.encumbrance(who), self.modifiers.get("ev", []), floor=0)
        if self.encumbrance.value:
            weight = Modifier("armor", -self.encumbrance.value)
            for target in ("ref", "dex", "spell-casting"):
                self._add_one(target, weight)

    @property
    def minds_being_struck(self) -> bool:
        for waiting in self.triggers.values():
            for _, trigger in waiting:
                if trigger.unless_struck:
                    return True
        return False

    def _add_wound(self, who: Fighter, wound: Wound) -> None:
        rule = self._content.row(WoundRule, wound.id)
        stage = stage_of(rule, wound)
        fitted = prosthetic_for(who, rule.part, wound.limb) if rule.lost_limb else None
        if fitted:
            spare = self._content.row(ProstheticRule, f"{fitted.grade}-{fitted.part}")
            self._add_modifiers(
                spare.modifiers, spare.title, wound.limb, bought_off=fitted.trained // _POINTS_PER_PENALTY
            )
            useless = spare.arm_useless
        else:
            self._add_modifiers(stage.modifiers, rule.title, wound.limb)
            useless = stage.arm_useless
        if wound.reopened and wound.stage in ("fresh", "stabilized"):
            self._add_modifiers(self._left_from_before(rule, stage), f"earlier {rule.title}", wound.limb)
        if useless:
            self.useless_arms.add(wound.limb)

    def _left_from_before(self, rule: WoundRule, stage: Stage) -> Modifiers:
        """A reopened wound keeps its penalties for life, and any treated one that its present stage does not touch."""
        left = {}
        for target, written in rule.treated.modifiers.items():
            skill = self._content.all(Skill).get(target)
            groups = skill.groups if skill else ("mobility",) if target == "spd" else ()
            if rule.for_life or stage.modifiers.keys().isdisjoint((target, *groups)):
                left[target] = written
        return left

    def _add_modifiers(self, modifiers: Modifiers, reason: str, limb: str, bought_off: int = 0) -> None:
        for target, written in modifiers.items():
            change = adjustment(written)
            add = change.add
            if add < _BEST_TRAINED_PENALTY:
                add = min(add + bought_off, _BEST_TRAINED_PENALTY)
            if add < 0:
                add = min(add + self.relief, 0)
            self._add_one(target, Modifier(reason, add, change.factor, limb))

    def _add_one(self, target: str, modifier: Modifier) -> None:
        if modifier.add or modifier.factor:
            self.modifiers.setdefault(target, []).append(modifier)
            if target == "mobility":
                self.modifiers.setdefault("spd", []).append(modifier)


@depends_only_on(
    *("race", "school", "ranks", "skills", "triggers", "immune", "regeneration", "regenerates_under"),
    *("weapons", "armor", "effects", "wounds", "prosthetics", "stats", "senses", "load"),
    unless=talents.can_be_led,
)
def influences_on(scene: WitcherScene, who: Fighter) -> FighterInfluences:
    return FighterInfluences(scene, who)


class Profile:
    """The numbers of one fighter at one moment. Make a new one after the fighter has changed."""

    def __init__(self, scene: WitcherScene, who: Fighter) -> None:
        self.scene = scene
        self.who = who
        self._influences = influences = influences_on(scene, who)
        self.flags: Set[str] = influences.flags
        self._modifiers = influences.modifiers
        if who.load and (excess := (who.load - self.enc().value) // _KG_PER_PENALTY) > 0:
            overloaded = {stat: [*self.on(stat), Modifier("overloaded", -excess)] for stat in ("ref", "dex", "spd")}
            self._modifiers = self._modifiers | overloaded

    @property
    def immune(self) -> Set[str]:
        return self._influences.immune

    @property
    def useless_arms(self) -> Set[str]:
        return self._influences.useless_arms

    def on(self, *targets: str) -> list[Modifier]:
        """Every modifier that names one of these targets."""
        found = []
        for target in targets:
            if target in self._modifiers:
                found += self._modifiers[target]
        return found

    def bonuses(self, *targets: str) -> list[Bonus]:
        if not self._modifiers or self._modifiers.keys().isdisjoint(targets):
            return []
        return [Bonus(each.reason, each.add) for each in self.on(*targets) if each.add]

    def versus(self, other: str) -> list[Bonus]:
        """The bonuses on an attack or a defense against that combatant."""
        bonuses = []
        for each in self._modifiers.get("versus", ()):
            if each.by in ("", other):
                bonuses.append(Bonus(each.reason, each.add))
        foe = self.scene.find(other)
        return bonuses + self._openings(foe) if foe and foe.effects else bonuses

    def _openings(self, foe: Fighter) -> list[Bonus]:
        """What this fighter gains from the effects that it has put on that combatant."""
        exposed = influences_on(self.scene, foe).modifiers.get("exposed", ())
        return [Bonus(each.reason, each.add) for each in exposed if each.by == self.who.id]

    def as_target(self, *targets: str) -> list[Bonus]:
        """The bonuses that an attacker gets against this fighter."""
        bonuses = self.bonuses("against", *targets)
        return [Bonus(f"target {reason}", amount) for reason, amount in bonuses] if bonuses else []

    # Stats

    def stat(self, stat: Stat, base: int | None = None) -> Figure:
        """Flat changes come first. Dying then cuts any stat to a third, and the wound threshold halves four."""
        modifiers = self.on(stat)
        if self.is_in_death_state:
            modifiers.append(Modifier("dying", factor=Factor(1, 3)))
        elif stat in _HALVED_WHEN_WOUNDED and self.is_wounded:
            modifiers.append(Modifier("below the wound threshold", factor=Factor(1, 2)))
        worked = figure(self.who.score(stat) if base is None else base, modifiers)
        return self._with_relief(worked, stat) if self._influences.relief else worked

    def _with_relief(self, worked: Figure, stat: Stat) -> Figure:
        """Give back some of what being near death has taken."""
        points = min(figure(worked.base, self.on(stat)).value - worked.value, self._influences.relief)
        if points <= 0:
            return worked
        return Figure(worked.value + points, worked.base, (*worked.modifiers, Modifier("numbed", points)))

    @property
    def is_in_death_state(self) -> bool:
        return self.who.state == "dying" and "fights-on" not in self.flags

    def wound_threshold(self) -> Figure:
        return figure(self.who.wound_threshold, self.on("wound-threshold"), floor=0)

    @property
    def is_wounded(self) -> bool:
        if "wound-threshold" not in self._modifiers:
            return self.who.below_threshold
        return max(self.who.hp, 0) < self.wound_threshold().value

    def encumbrance(self) -> Figure:
        return self._influences.encumbrance

    def __getitem__(self, stat: Stat) -> int:
        known, key = self._influences.stats, (stat, self.who.state, self.is_wounded)
        if key not in known:
            known[key] = self.stat(stat).value
        return known[key]

    def stun(self) -> Figure:
        who = self.who
        derived = min(who.physique, _DERIVED_STUN_CAP) if self.scene.setting("stun-cap") == "on" else who.physique
        return figure(derived if who.stun is None else who.stun, self.on("stun"))

    def rec(self) -> Figure:
        dying = [Modifier("dying", factor=Factor(1, 3))] if self.is_in_death_state else []
        return figure(self.who.physique if self.who.rec is None else self.who.rec, self.on("rec") + dying)

    def max_sta(self) -> Figure:
        return figure(self.who.max_sta, self.on("max-sta"))

    def stopping_power(self, location: Location) -> int:
        """What a modifier adds lies on top of the armor, and never wears."""
        worn = armor.stopping_power(self.who, location)
        return figure(worn, self.on("sp"), floor=0).value if "sp" in self._modifiers else worn

    def vigor(self) -> Figure:
        return figure(self.who.vigor, self.on("vigor"), floor=0)

    def enc(self) -> Figure:
        return figure(10 * self["body"], self.on("enc"), floor=0)

    @property
    def run(self) -> int:
        return 3 * self["spd"]

    @property
    def leap(self) -> int:
        return figure(self.run // 5, self.on("leap"), floor=0).value

    def melee_bonus(self, columns_up: int = 0) -> int:
        return 2 * ((self["body"] - 5) // 2 + columns_up)

    # Skills

    def skill_bonuses(self, id: str) -> list[Bonus]:
        """The stat, the ranks and every modifier. They add up to the skill's present base."""
        known, key = self._influences.skill_bonuses, (id, self.who.state, self.is_wounded)
        if key not in known:
            skill = self.skill(id)
            known[key] = self._stat_and_ranks(skill) + self._modifiers_of(skill)
        return list(known[key])

    def skill(self, id: str) -> Skill:
        """A talent that is rolled serves as a skill."""
        content = self.scene.content
        talent = None if id in content.ids(Skill) else content.all(Ability).get(id)
        if talent and talent.stat:
            return Skill(id=talent.id, name=talent.name, stat=talent.stat, groups=_TALENT_GROUPS.get(talent.stat, ()))
        return content.row(Skill, id)

    def _stat_and_ranks(self, skill: Skill) -> list[Bonus]:
        stat: Stat = "dex" if skill.id == "dodge" and self.scene.setting("dodge-stat") == "dex" else skill.stat
        score = self.stat(stat, self.who.senses if skill.id == "awareness" else None).value
        return [
            Bonus(stat.upper(), score),
            Bonus(skill.title, self.who.skills.get(skill.id) or self.who.ranks.get(skill.id, 0)),
        ]

    def skill_modifiers(self, id: str) -> list[Bonus]:
        """What wounds, effects and armor do to the skill. A multiplier is given as the points that it changes."""
        return self._modifiers_of(self.skill(id))

    def _modifiers_of(self, skill: Skill) -> list[Bonus]:
        bonuses: list[Bonus] = []
        for each in _additions_first(self.on(skill.id, *skill.groups, "actions")):
            if each.factor:
                # A fraction of a base below 0 would raise it.
                base = max(sum_of(self._stat_and_ranks(skill) + bonuses), 0)
                bonuses.append(Bonus(f"{each.reason} ({each.factor})", each.factor.of(base) - base))
            else:
                bonuses.append(Bonus(each.reason, each.add))
        return bonuses

    def base(self, skill: str) -> int:
        return sum_of(self.skill_bonuses(skill))

    # Immunity and resistance

    def is_immune(self, *kinds: str) -> bool:
        """An effect that makes a creature solid takes away its immunity to physical harm."""
        immune = self._influences.immune
        if "solid" in self.flags:
            immune = immune - {"physical"}
        return not immune.isdisjoint(kinds)

    def resistance(self, *kinds: str) -> list[Bonus]:
        """The bonuses on a roll to resist any of these."""
        bonuses = []
        if not set(kinds).isdisjoint(self.who.resists):
            bonuses.append(Bonus("resistant", 2))
        if not set(kinds).isdisjoint(self.who.susceptible):
            bonuses.append(Bonus("susceptible", -2))
        return bonuses
