"""Campaigns as files: the list, copies and the bin."""
