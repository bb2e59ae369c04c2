"""A state graph, laid out and drawn."""
