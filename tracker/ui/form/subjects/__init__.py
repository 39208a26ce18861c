"""What a form can be about: a sheet, a row of the library, or a part of one."""
