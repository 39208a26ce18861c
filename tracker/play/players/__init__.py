"""What the players may know of a fight: their screen, and the report."""
