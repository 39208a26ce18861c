"""The rows in words, for lookups and sheets."""
