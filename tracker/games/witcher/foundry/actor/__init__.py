"""Reading an actor, with all that it carries, into a sheet."""
