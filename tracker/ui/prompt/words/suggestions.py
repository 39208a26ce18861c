"""What a prompt offers before anything is typed."""

from functools import cached_property
from typing import Any

from tracker.model.combatant import Combatant
from tracker.model.types import Data
from tracker.play.session import Session
from tracker.rules.arguments import Who, WhoAndTarget, to_record
from tracker.rules.common import turn_order
from tracker.rules.ruleset import Param, Scene, Verb
from tracker.storage.saves.histories.records import PastAction
from tracker.ui.prompt.words import memory
from tracker.ui.prompt.words.candidates import acting_combatant
from tracker.ui.state.selection import Selection, has_member


class Suggestions:
    """It serves one prompt, during which the fight does not change."""

    def __init__(self, session: Session, scene: Scene[Any], selection: Selection, verb: Verb) -> None:
        self._session = session
        self._scene = scene
        self._selection = selection
        self._verb = verb
        # A parameter's own suggestion may take the odds of several attacks, and is asked for many times a frame.
        self._own_suggestions: dict[tuple[str, str], Any] = {}

    def value_for(self, param: Param, args: Data) -> Any:
        """None means that there is no suggestion."""
        if param.offers == "last helper" and (helper := self._last_helper(param, args)):
            return helper
        own = self._own_suggestion(param, args)
        if own is not None and not (param.role == "target" and self._selection.marked):
            return own
        if param.role == "actor":
            return self._prefer_suitable(param, self._likely_actors()) or None
        if param.role == "subject":
            return self._likely_subjects(param) or None
        if param.role == "target":
            return self._likely_targets(param, args) or None
        return None

    def _own_suggestion(self, param: Param, args: Data) -> Any:
        key = (param.name, repr(args))
        if key not in self._own_suggestions:
            self._own_suggestions[key] = param.suggestion_for(self._scene, args)
        return self._own_suggestions[key]

    @cached_property
    def _recent(self) -> list[PastAction]:
        return memory.recent_actions(self._session)

    def _is_able(self, id: str) -> bool:
        who = self._scene.find(id)
        return who is not None and self._scene.viewer.can_act(self._scene, who)

    def _suits(self, param: Param, who: Combatant) -> bool:
        return (param.fallen or not who.gone) and (param.suits is None or param.suits(self._scene, who))

    def _prefer_suitable(self, param: Param, likely: list[str]) -> list[str]:
        """Keep the likely ones for whom the command makes sense. If there are none, look for one other."""
        if param.suits is None:
            return likely
        scene = self._scene
        suitable = [who.id for who in scene.many(likely) if self._suits(param, who)]
        if suitable:
            return suitable
        acting_then_party = sorted(scene.combatants, key=lambda who: (who.id != scene.head.acting, who.side != "party"))
        return next(([who.id] for who in acting_then_party if self._suits(param, who)), likely)

    # Who acts

    def _likely_actors(self) -> list[str]:
        if self._verb.alternates:
            last = next(memory.uses_of(self._verb.name, memory.in_this_turn(self._recent)), None)
            addressed = to_record(WhoAndTarget, last.args).target if last else ()
            if able := [id for id in addressed if self._is_able(id)]:
                return able[:1]
        who = self._scene.acting or self._on_last_attackers_side() or self._selection.combatant(self._scene)
        return [who.id] if who and not who.gone else []

    def _on_last_attackers_side(self) -> Combatant | None:
        """An attack selects its victim, which does not mean that the victim is next."""
        blow = memory.last_attack(self._recent)
        attacker = self._scene.find(blow.actor) if blow and blow.target == self._selection.id else None
        if attacker is None:
            return None
        side = [attacker, *(who for who in self._scene.combatants if who.side == attacker.side)]
        return next((who for who in side if self._is_able(who.id)), None)

    def _last_helper(self, param: Param, args: Data) -> list[str]:
        """Whoever last gave this help in the same way, to somebody on the same side."""
        patient = self._scene.one(to_record(Who, args).who)
        ways = [each.name for each in self._verb.params if each.kind == "option" and each.suggest]
        for command in memory.uses_of(self._verb.name, self._recent):
            helper = self._scene.find(next(iter(command.args.get(param.name, ())), ""))
            is_same_way = all(command.args.get(name, args.get(name)) == args.get(name) for name in ways)
            if patient and helper and is_same_way and helper.side == patient.side:
                can_help = helper is not patient and helper.state == "up" and self._is_able(helper.id)
                return [helper.id] if can_help else []
        return []

    # Whom it is for

    def _likely_subjects(self, param: Param) -> list[str]:
        scene, selection = self._scene, self._selection
        has_marks = param.many and any(scene.find(id) for id in selection.marked)
        party = [who for who in scene.combatants if who.side == "party" and self._suits(param, who)]
        if party and not has_marks:
            if param.offers == "whole party":
                return [who.id for who in party]
            if param.offers == "party member":
                return [min(party, key=lambda who: (who.id != selection.id, who.id != scene.head.acting)).id]
        if param.many:
            return self._prefer_suitable(param, selection.subjects(scene))
        selected = selection.combatant(scene)
        return self._prefer_suitable(param, [selected.id] if selected else [])

    def _likely_targets(self, param: Param, args: Data) -> list[str]:
        """The marked come first, then a selected opponent, then the last target, and then the first one standing."""
        scene, selection = self._scene, self._selection
        actor = acting_combatant(scene, args)
        actor_id = actor.id if actor else None
        marked = [id for id in selection.marked if scene.find(id) and id != actor_id]
        if marked:
            return marked if param.many else marked[:1]
        if actor is None:
            return []
        if self._verb.alternates and (partner := self._last_partner_of(actor)):
            return [partner]
        opponents = [who for who in scene.viewer.order(scene) if who.side != actor.side and not who.gone]
        if not opponents:
            return []
        if has_member(opponents, selection.id):
            return [selection.id]
        standing = [who for who in opponents if scene.viewer.takes_turns(who) and who.state == "up"]
        attackers = turn_order.group_of(scene, actor) if self._verb.whole_group else [actor]
        return _share_out_targets(attackers, [who.id for who in standing or opponents])

    def _last_partner_of(self, actor: Combatant) -> str:
        """The other side of the latest exchange that the actor had a part in."""
        for command in memory.uses_of(self._verb.name, self._recent):
            named = to_record(WhoAndTarget, command.args)
            if actor.id in (*named.who, *named.target):
                others = named.target if actor.id in named.who else named.who
                return next((id for id in others if self._is_able(id)), "")
        return ""


def _share_out_targets(attackers: list[Combatant], target_ids: list[str]) -> list[str]:
    """Each attacker keeps its last target if it can. The others take the targets in turn."""
    chosen = []
    for index, attacker in enumerate(attackers):
        last_target = attacker.habits.get("target", "")
        chosen.append(last_target if last_target in target_ids else target_ids[index % len(target_ids)])
    return chosen
