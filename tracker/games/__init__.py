"""One package for each game. `registry` finds them by their folders."""
