"""Print and play: pages of cards and hero sheets, for the preview and the PDF alike."""
