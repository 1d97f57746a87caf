"""The table as a viewer sees it and acts on it, as far as that is the same in every game."""
