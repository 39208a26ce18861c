"""Spells, invocations and signs: which one is cast, what it costs, how it lands, and how it is countered."""
