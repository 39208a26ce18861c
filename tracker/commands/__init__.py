"""The command language: reading a line, matching names, completing and explaining."""
