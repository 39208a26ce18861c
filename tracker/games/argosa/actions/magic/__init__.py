"""Spells, blessings and Favour."""
