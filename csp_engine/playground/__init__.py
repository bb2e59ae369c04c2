"""`csp serve`: a page with an editor, and its server."""
