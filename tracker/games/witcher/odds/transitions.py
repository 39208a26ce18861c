"""From a blow's damage to the states that its target can be left in: dying, dead, knocked out, stunned."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from tracker.dice.asks import Bonus
from tracker.dice.chances import Chances
from tracker.games.witcher.harm import saves, vitals
from tracker.games.witcher.harm.damage import is_nonlethal
from tracker.games.witcher.harm.saves import save_chance
from tracker.games.witcher.odds.landings import Harm, Swing
from tracker.games.witcher.odds.target_state import Marks
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.sheet.profile import Profile

Branches = Iterator[tuple[float, Marks]]


class Suffering:
    def __init__(self, swing: Swing, is_last: bool, profile_of: Callable[[Marks], Profile]) -> None:
        self._swing, self._is_last, self._profile_of = swing, is_last, profile_of
        scene, target = swing.scene, swing.target
        self._mortal_hp = vitals.highest_mortal_hp(scene)
        self._unhurt = Profile(scene, target)
        self._pool = scene.setting("nonlethal") if is_nonlethal(swing.blow, target) else ""
        rules = ((scene.content.row(EffectRule, id), percent) for id, percent in swing.weapon.chances.items())
        self._chances = [(rule.id, percent / 100) for rule, percent in rules if rule.modifiers or rule.flags]

    def states(
        self, marks: Marks, hps: Chances, harm: Harm, damages: Chances
    ) -> Iterator[tuple[float, Marks, Chances]]:
        marks = self._with_harm(marks, harm)
        for (dealt, felled), left in self._hit_points(marks, hps, damages).items():
            for chance, fallen in self._after_falling(marks) if felled else [(1.0, marks)]:
                for share, wounded in self._after_the_wound(fallen, harm):
                    if self._is_last or wounded.state == "dead":
                        yield chance * share, wounded.outcome(), {0: sum(left.values())}
                        continue
                    for part, after in self._with_effects(wounded, harm, dealt):
                        yield chance * share * part, after, left

    def _with_harm(self, marks: Marks, harm: Harm) -> Marks:
        marks = marks._replace(critical=True) if harm.critical else marks
        if self._is_last:
            return marks
        content = self._swing.scene.content
        lasting = (id for id in marks.effects if "ends-when-struck" not in content.row(EffectRule, id).flags)
        return marks._replace(
            struck=marks.struck or (harm.struck and bool(self._swing.target.effects)),
            effects=tuple(lasting) if harm.struck else marks.effects,
            wounds=marks.wounds + harm.wounds,
            wear=marks.wear.plus(harm.wear),
        )

    def _hit_points(self, marks: Marks, hps: Chances, damages: Chances) -> dict[tuple[bool, bool], Chances]:
        """What is left, by whether any damage was dealt and whether it fells the target."""
        target, floor = self._swing.target, 1 if self._pool else self._mortal_hp
        standing: defaultdict[int, float] = defaultdict(float)
        fallen: defaultdict[int, float] = defaultdict(float)
        dealt = [(damage, chance) for damage, chance in damages.items() if damage]
        if self._pool == "stamina":
            stamina = target.sta - marks.stamina_paid
            out = sum(chance for damage, chance in dealt if damage >= stamina and not target.tireless)
            rest = sum(chance for damage, chance in dealt if damage < stamina or target.tireless)
            for hp, share in hps.items():
                standing[hp], fallen[hp] = share * rest, share * out
        else:
            for hp, share in hps.items():
                enough, felling = hp - self._mortal_hp if not self._pool else hp, 0.0
                for damage, chance in dealt:
                    if damage >= enough:
                        felling += chance
                    else:
                        standing[hp - damage] += share * chance
                fallen[min(hp, floor)] += share * felling
        unhurt = {hp: share * damages.get(0, 0.0) for hp, share in hps.items()}
        parts: dict[tuple[bool, bool], Chances] = {
            (False, False): unhurt,
            (True, False): standing,
            (True, True): fallen,
        }
        return {key: left for key, left in parts.items() if any(left.values())}

    def _after_falling(self, marks: Marks) -> Branches:
        target = self._swing.target
        if self._pool:
            yield 1.0, marks._replace(knocked_out=True)
        elif vitals.state_on_falling(target) == "dying":
            yield from self._after_a_death_save(marks._replace(state="dying"))
        else:
            # A wrecked vehicle counts as a kill.
            yield 1.0, marks._replace(state="dead")

    def _after_the_wound(self, marks: Marks, harm: Harm) -> Branches:
        if harm.kills:
            yield 1.0, marks._replace(state="dead")
        elif harm.death_save and marks.state != "dead":
            yield from self._after_a_death_save(marks)
        else:
            yield 1.0, marks

    def _after_a_death_save(self, marks: Marks) -> Branches:
        earlier_saves = self._swing.target.death_saves + marks.death_saves
        passes = save_chance(saves.death_save_target(self._unhurt, earlier_saves).total)
        is_dying = "dying" in (marks.state, self._swing.target.state)
        yield 1 - passes, marks._replace(state="dead")
        if passes:
            yield passes, marks._replace(death_saves=marks.death_saves + is_dying)

    def _with_effects(self, marks: Marks, harm: Harm, dealt: bool) -> list[tuple[float, Marks]]:
        chances = list(self._chances) if dealt else []
        if harm.stun_save is not None and not self._swing.target.vehicle:
            victim = self._profile_of(Marks(wounds=marks.wounds))
            target = saves.stun_save_target(victim, [Bonus("weapon", harm.stun_save)]).total
            chances.append(("stun", 1 - save_chance(target)))
        branches = [(1.0, marks)]
        for id, chance in chances:
            gained = [(share * chance, each._replace(effects=_with(each.effects, id))) for share, each in branches]
            branches = [(share * (1 - chance), each) for share, each in branches] + gained
        return [(share, self._simplified(each)) for share, each in branches if share]

    def _simplified(self, marks: Marks) -> Marks:
        """The stunned roll no defense, so their wounds matter only if they help the attacker. It halves the work."""
        if "stun" not in marks.effects or not marks.wounds or self._profile_of(Marks()).is_immune("stun"):
            return marks
        helps = self._profile_of(Marks(wounds=marks.wounds)).on("head-hits", "against", "melee-against")
        return marks if helps else marks._replace(wounds=())


def _with(ids: tuple[str, ...], id: str) -> tuple[str, ...]:
    return tuple(sorted({*ids, id}))
