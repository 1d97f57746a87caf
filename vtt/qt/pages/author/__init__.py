"""The editor of scenarios and adventures."""
