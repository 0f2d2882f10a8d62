"""Where a count keeps its states: in memory, in a folder, or on a cluster."""
