"""A fighter, and the numbers that follow from its sheet."""
