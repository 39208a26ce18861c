"""Foundry's spells, signs, invocations, gifts, rituals and hexes, as rows of our Spell."""
