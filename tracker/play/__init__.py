"""An open fight: running commands, saving, undoing and correcting."""
