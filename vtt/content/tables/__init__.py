"""Cards from and to tables: `sources` reads one, `columns` maps it, `plan` makes its cards."""
