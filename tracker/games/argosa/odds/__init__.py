"""The exact odds of an Argosa attack."""
