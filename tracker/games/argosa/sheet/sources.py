"""Everything that gives a fighter modifiers, flags, immunities or triggers. A new kind of source is added here."""

from tracker.games.argosa.rows.basics import Condition, Influence, Trait
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import body, features
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.regeneration import regeneration_trait
from tracker.rules.common.effects import with_rows
from tracker.rules.draft import depends_only_on
from tracker.rules.hooks import Influences, Source

# A fighter's sources follow from these of its fields.
SOURCE_FIELDS = (
    *("traits", "calling", "race", "ranger", "level", "regen", "regen_stopped_by", "triggers", "ranks"),
    *("style", "swapped_style", "effects", "wounds", "immune", "weapons", "shield", "dropped", "habits"),
)


class FighterInfluences(Influences[Influence]):
    """A fighter's sources, filed by what they concern."""

    def __init__(self, sources: list[Source[Influence]]) -> None:
        super().__init__(sources)
        self.rows = [source.row for source in sources]
        # Each flag has the first row that gives it.
        self.flags: dict[str, Influence] = {}
        # Some row modifies each of these targets, or gives advantage or disadvantage on it.
        self.modified: set[str] = set()
        self.edged: set[str] = set()
        self.cover = 0
        for row in self.rows:
            for flag in row.flags:
                self.flags.setdefault(flag, row)
            self.modified.update(row.modifiers)
            self.edged.update(row.adv, row.disadv)
            self.cover = max(self.cover, row.cover)


@depends_only_on(*SOURCE_FIELDS)
def influences_on(scene: ArgosaScene, who: Fighter) -> FighterInfluences:
    return FighterInfluences(_sources_of(scene, who))


def _sources_of(scene: ArgosaScene, who: Fighter) -> list[Source[Influence]]:
    row = scene.content.row
    sources: list[Source[Influence]] = [Source(row(Trait, id)) for id in who.traits]
    if who.calling or who.race or who.ranger:
        sources += map(Source, features.passive_rows(scene, who))
    if who.regen:
        sources.append(Source(regeneration_trait(who.regen, who.regen_stopped_by)))
    if who.triggers:
        sources.append(Source(Influence(id="nature", triggers=who.triggers)))
    if who.ranks or who.calling or who.style or who.swapped_style:
        sources += features.ability_sources(scene, who)
    if who.effects:
        sources += [Source(rule, effect.amount, effect) for effect, rule in with_rows(scene, who, Condition)]
    if who.wounds:
        # Two wounds of the same row count once.
        sources += [Source(row(Trauma, id)) for id in dict.fromkeys(wound.id for wound in who.wounds)]
        sources += [Source(row(Condition, id)) for id in body.conditions_of_pairs(scene, who)]
    return sources
