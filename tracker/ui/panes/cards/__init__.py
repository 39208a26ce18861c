"""The cards pane, as boxes or as the lines of a table."""
