"""A scenario as it is run: the parts that it adds to the table."""
