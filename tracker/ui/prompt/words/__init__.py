"""A prompt's first stage, in which the command's words are chosen."""
