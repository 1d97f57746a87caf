"""Playing by itself, and adventures."""
