"""The docked prompt, built from a command's declared parameters and the questions that its rule asks."""
