"""Angoli Oscuri. Comments cite the rule (AO-n) and ruling (AQ-n) numbers of docs/angoli-oscuri.md."""
