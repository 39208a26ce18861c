"""A fight's history: its file and its records, and the lines of play that they make."""
