"""Reading single numbers out of a played line."""

import re

# Blows that land with no critical, and that miss.
HIT = "attack=16 defense=15"
MISS = "attack=10 defense=15"


def lost(table, name, line, pool="hp"):
    """What that combatant loses by the line."""
    before = table[name][pool]
    table.play(line)
    return before - table[name][pool]


def bonus(table, line, roll):
    """All that the tracker adds to the die of that roll. The line is taken back."""
    table.play(f"{line} {roll}.die=5")
    total = re.search(r"(\d+) = [^\n]*1d10 \[5\]", table.said)
    assert total, table.said
    table.play("undo")
    return int(total[1]) - 5


def attack_bonus(table, words="", who="Knight", target="Target"):
    return bonus(table, f"attack {who} {target} {words} defense=99", "attack")


def defense_bonus(table, words="", who="Knight", attacker="Target"):
    return bonus(table, f"attack {attacker} {who} {words} attack=0", "defense")


def entries(table, line):
    return table.session.run_line(line).log
