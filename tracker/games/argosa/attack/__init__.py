"""An attack, from its plan to its last blow."""
