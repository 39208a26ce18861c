"""How a form looks."""
