"""The rules: pure functions from a fight and its rolls to a new fight and its log. The games are in `tracker.games`."""
