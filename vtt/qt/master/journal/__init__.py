"""The journal: writing, lists, charts, checkpoints and the chronicle."""
