"""The one form, which makes and edits a sheet or any row of the library."""
