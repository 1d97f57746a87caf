"""The map at the centre of the master’s table, and its tools."""
