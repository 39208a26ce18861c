"""The main screen's panes: each a function from the fight to lines of text."""
