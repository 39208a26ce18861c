"""Spells and gear as a GM writes them in a spreadsheet, in the words of the book."""
