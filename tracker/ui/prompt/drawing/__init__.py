"""How a prompt looks."""
