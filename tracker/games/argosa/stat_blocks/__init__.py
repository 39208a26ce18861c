"""Reading stat blocks as the game prints them. Start at `reader.py`."""
