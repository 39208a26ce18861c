"""The mechanisms that both games build their spells, potions, talents and powers from."""
