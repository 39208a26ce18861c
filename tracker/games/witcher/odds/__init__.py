"""The exact odds of a Witcher attack."""
