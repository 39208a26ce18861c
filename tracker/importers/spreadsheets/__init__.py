"""Reading CSV files and workbooks, in which each row is a sheet or a definition."""
