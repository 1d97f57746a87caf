"""The players' side of a campaign, one hero at a time. It is loaded only when phones are opened."""
