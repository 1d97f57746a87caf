"""Item models for the master’s lists."""
