"""`csp serve`: a page with an editor, its server, and the worker processes that answer it."""
