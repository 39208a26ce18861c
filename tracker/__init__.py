"""A terminal combat tracker for tabletop role-playing games."""

__version__ = "1.0.0"
