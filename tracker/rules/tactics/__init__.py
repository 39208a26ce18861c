"""How the simulator chooses among spells, items and abilities, in any game."""
