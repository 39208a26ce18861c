from tracker.play.fights import open_fight
from tracker.rules.common.stat_blocks import stat_block

CURSE = """
[abilities.curse]
check = "int"
needs_target = true
results = [
    { save = "con", half = true, damage = "{level}d6", better_if_great = true, loss = { of = ["str"], dice = "4" } },
    { if_save = "terrible", effect = "blind", until = "through-its-turn", luck = "1" },
    { most_hd = "{level}", if_roll = "great", fate = "fled" },
]
"""


def test_a_passive_talent_counts_by_its_rank_and_is_kept(table):
    table.play("create Ana vigor=2 magical-source=5\nkeep Ana\nremove Ana\nadd Ana")
    assert table["Ana"].stats["vigor"] == 2 + 5 // 2
    assert table.play('set Ana talents="fervor 3"')["Ana"].ranks == {"fervor": 3}


def test_fervor_goes_by_its_margin_and_its_rank(table):
    table.play("create Ana emp=8 fervor=3\ncreate Bo int=4\nuse Ana fervor Bo check=12")
    assert table["Bo"].effects == []
    table.play("use Ana fervor Bo check.die=9 extra.die=1,2,3,4,5")
    assert (table["Bo"].hp, table["Bo"].effects) == (
        25 + 15,
        [{"id": "fervor", "rounds": 6}, {"id": "had-fervor", "rounds": 28800}],
    )
    assert "needs a target" in table.refusal("use Ana fervor")


def test_uses_run_out_with_a_warning_and_return_with_their_rest(argosa):
    argosa.play("create Ana level=2 con=15 abilities=ferocious-rage\nuse Ana ferocious-rage")
    assert (argosa["Ana"].uses_left, argosa["Ana"].effects) == ({"class-uses": 1}, [{"id": "raging", "rounds": 2}])
    assert "no class uses left" in argosa.play("use Ana ferocious-rage\nuse Ana ferocious-rage").said
    assert argosa.play("end\nrest Ana sleep")["Ana"].uses_left == {"class-uses": 0}
    assert argosa.play("rest Ana long")["Ana"].uses_left == {"class-uses": 2}


def test_a_breath_is_rolled_once_for_all_and_recharges(argosa):
    argosa.play("create Wyrm side=foe hd=20 abilities=dragon-fire\nadd 2 ogre hp=200\nstart")
    argosa.play("use Wyrm dragon-fire ogre1,ogre2 damage=71 luck=20,1")
    assert (argosa["Ogre 1"].hp, argosa["Ogre 1"].effect_ids) == (200 - 71, {"burning"})
    assert (argosa["Ogre 2"].hp, argosa["Ogre 2"].effect_ids) == (200 - 35, set())
    assert argosa.play("remove ogre1,ogre2\nnext chance=31")["Wyrm"].uses_left == {"dragon-fire": 0}
    assert argosa.play("next chance=30")["Wyrm"].uses_left == {"dragon-fire": 1}


def test_argosa_s_consequences_follow_the_check_and_the_save(with_library):
    table = with_library(CURSE, "argosa")
    table.play("create Ana level=2 int=12 abilities=curse\ncreate Bo side=foe hd=2 hp=40 luck=8")
    assert table.play("use Ana curse Bo check=13")["Bo"].hp == 40
    bo = table.play("use Ana curse Bo check=12 luck=20 damage=7")["Bo"]
    assert (bo.hp, bo.stats["str"], bo.luck, bo.effect_ids) == (33, 6, 7, {"blind"})
    bo = table.play("use Ana curse Bo check=6 luck=1 damage.die=1,3,5,5")["Bo"]
    assert (bo.hp, bo.stats["str"], bo.state) == (28, 4, "fled")


def test_an_aura_lasts_while_its_bearer_does(with_library):
    aura = '[abilities.leader]\nlasting = { area = true }\nresults = [{ effect = "emboldened", kept = true }]'
    table = with_library(aura).play("add warg leader=1\nadd 2 wolf\nuse warg1 leader wolf1\nenter wolf2 leader")
    assert table["Wolf 1"].effect_ids == table["Wolf 2"].effect_ids == {"emboldened"}
    assert table.play("damage warg1 500")["Wolf 2"].effects == []


def test_a_save_copies_what_is_referred_to_and_nothing_that_is_only_mentioned(with_library, home):
    rows = """
    abilities.hex = { results = [{ effect = "hexed" }] }
    effects.hexed = { triggers = [{ at = "ends", results = [{ effect = "sore" }] }], text = "frost" }
    effects.sore = { tick = "1" }
    spells.frost = { sta = 1 }
    """
    table = with_library(rows).play("create Frost notes=frost hex=1\nmodify Frost frost ref=-1\nstock Frost frost 1")
    copied = {kind: set(entries) for kind, entries in table.session.fight.house.items()}
    assert copied == {"abilities": {"hex"}, "effects": {"hexed", "sore"}}
    (home / "library/witcher/house.toml").unlink()
    with open_fight(table.session.store.path, writable=False) as reopened:
        assert reopened.fight == table.session.fight


def test_a_stat_block_shows_abilities_and_stock(argosa):
    sheet = {"name": "Ana", "level": 2, "abilities": "ferocious rage", "stock": "arrow 5"}
    shown = str(stat_block(argosa.session.scene(), sheet))
    assert "Ferocious Rage" in shown
    assert "arrow 5" in shown
