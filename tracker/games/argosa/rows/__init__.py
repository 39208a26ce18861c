"""The kinds of row in `content/argosa`, which a GM may add to."""
