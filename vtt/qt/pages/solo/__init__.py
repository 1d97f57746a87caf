"""The pages that only a solo campaign has."""
