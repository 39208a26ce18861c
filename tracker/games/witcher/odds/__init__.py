"""The Witcher's exact odds, and the tactics that the simulator follows."""
