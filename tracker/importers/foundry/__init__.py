"""Taking Foundry VTT's data as a GM has it, and making whole documents of it for a game to read."""
