"""An actor's stats, skills and pools, as they are stored."""

from collections.abc import Mapping

from tracker.errors import Refusal
from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.rows.basics import STATS
from tracker.games.witcher.sheet.fighter import physique_of, pool_of
from tracker.model.types import Data
from tracker.text import quoted, spaced

# No stat or rank of the game comes near this.
_MOST_LIKELY_SCORE = 40
_FOCI = ("focus1", "focus2", "focus3", "focus4")


def _base_score(stat: Node) -> int:
    return stat["unmodifiedMax"].count or stat["max"].count


def read_stats(actor: Node, reading: Reading) -> Data:
    stored = {stat: actor[f"system.stats.{stat}"] for stat in STATS}
    known_faults = len(actor.bad_numbers)
    stats: Data = {stat: score["unmodifiedMax"].number or score["max"].number for stat, score in stored.items()}
    name = quoted(actor["name"].text)
    if faults := actor.bad_numbers[known_faults:]:
        raise Refusal(f"{name} has a stat that is not a number: {faults[0]}.")
    if not any(stats.values()):
        raise Refusal(f"{name} is a blank template or a marker: every stat is 0.")
    for stat, score in stats.items():
        if score < 0:
            reading.tell(f"{stat.upper()} {score} makes no sense, and is read as 0")
        _tell_if_unlikely(stat.upper(), score, reading)
    return {stat: max(score, 0) for stat, score in stats.items()}


def _tell_if_unlikely(name: str, score: int, reading: Reading) -> None:
    if score > _MOST_LIKELY_SCORE:
        reading.tell(f"{name} {score} is far past the game's scale, but is taken as it stands")


def read_pools(system: Node, stats: Data, bonuses: Mapping[str, int], reading: Reading) -> Data:
    """Read HP, STA and Vigor. STUN, REC and Resolve are left to the rules, since the stored ones are often stale."""
    by_the_rules = pool_of(physique_of(stats["body"], stats["will"]))
    fields: Data = {}
    for pool in ("hp", "sta"):
        maximum = _read_maximum(system, pool, by_the_rules, bonuses.get(pool, 0))
        fields |= _with_present_amount(system[f"derivedStats.{pool}"], pool, maximum, reading)
    if shield := system["derivedStats.shield.value"].count:
        reading.keep_in_notes("statuses", f"In Foundry a shield of {shield} points is up; cast it anew")
    vigor = _base_score(system["derivedStats.vigor"]) or system["derivedStats.vigor.value"].count
    if vigor:
        fields["vigor"] = vigor
    return fields


def _read_maximum(system: Node, pool: str, by_the_rules: int, bonus: int) -> int:
    """A stored `max` may hold the bonus already, so the bonus is never added to that."""
    stored = system[f"derivedStats.{pool}"]
    is_v11 = bool(system["coreStats"]) and not system["derivedStats.shield"]
    unmodified = 0 if is_v11 else stored["unmodifiedMax"].count
    if not system["customStat"].flag:
        maximum = max(by_the_rules + bonus, stored["max"].count)
    else:
        maximum = unmodified + bonus if unmodified else stored["max"].count
    if pool == "hp" and maximum <= 0:
        return max(by_the_rules, 1)
    return max(maximum, 0)


def _with_present_amount(stored: Node, pool: str, maximum: int, reading: Reading) -> Data:
    now = stored["value"].number
    # A present value of 0 was never filled in, and one at the stored maximum is full even if that is stale.
    if now == 0 or now >= min(maximum, stored["max"].count or maximum):
        return {pool: maximum}
    present = max(now, 1)
    in_foundry = f" ({now} in Foundry)" if now < 0 else ""
    reading.tell(f"Arrives with {present} of {maximum} {pool.upper()}{in_foundry}")
    return {pool: present, f"max-{pool}": maximum}


def read_skills(groups: Node, reading: Reading) -> Data:
    ranks: Data = {}
    for group in groups:
        for key, skill in group.pairs():
            rank = skill["value"].number if skill["value"].value else 0
            if not rank:
                continue
            if id := words.skill_id(reading.content, key):
                ranks[id] = rank
                _tell_if_unlikely(spaced(id), rank, reading)
            else:
                reading.keep_in_notes("skills", f"The skill {quoted(key)}, at {rank}, is not one of ours")
    return ranks


def read_amulet(system: Node) -> Data:
    """A focus that is a weapon has its number on that weapon."""
    amulets = [system[key]["value"].count for key in _FOCI if words.means(system[key].name, "amulet")]
    return {"amulet": max(amulets)} if any(amulets) else {}
