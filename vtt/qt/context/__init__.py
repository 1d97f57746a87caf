"""What every page is handed."""
