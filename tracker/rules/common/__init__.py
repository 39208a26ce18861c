"""The rules that every game has: turns, effects, the roster and the GM's adjustments."""
