"""Everything on disk: saves, their history, shipped content, the library and imports."""
