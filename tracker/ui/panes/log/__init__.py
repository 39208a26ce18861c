"""The log pane, and the log's entries in full and in short."""
