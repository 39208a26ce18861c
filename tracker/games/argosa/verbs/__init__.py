"""The commands of Argosa, declared as data."""
