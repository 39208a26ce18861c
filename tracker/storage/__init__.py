"""Everything on disk, in three folders. Each imports only those before it: `disk`, `library`, `saves`."""
