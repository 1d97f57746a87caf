"""Cards from and to spreadsheets."""
