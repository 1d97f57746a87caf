"""Dated copies of a campaign."""
