"""Dice expressions, the questions that rules ask, and the sources that answer them."""
