"""Solutions as text and as JSON."""
