"""A sheet as it is typed and shown."""
