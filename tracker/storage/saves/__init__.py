"""A fight's file, its history and its lock."""
