"""What the screen remembers, and where each key goes."""
