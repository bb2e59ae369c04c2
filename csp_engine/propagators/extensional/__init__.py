"""Relations that are listed: as tables, arrays and automata, or by a predicate."""
