"""What the keys go to: the main screen, and each page or dock that opens over it."""
