"""From files, texts and params to sessions, and the bundled puzzles."""
