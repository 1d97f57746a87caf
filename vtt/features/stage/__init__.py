"""Who is at the table, and what the master shows of them."""
