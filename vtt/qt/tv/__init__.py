"""The players' screen. It receives a `PublicView` and nothing else."""
