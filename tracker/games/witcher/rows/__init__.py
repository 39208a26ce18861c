"""The shapes of the entries in `content/witcher/` and in a GM's library."""
