"""The Witcher's commands, declared as data."""
