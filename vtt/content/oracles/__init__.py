"""Oracle tables from what people have: text, spreadsheets and Datasworn."""
