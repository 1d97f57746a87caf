"""Cards and sheets on paper."""
