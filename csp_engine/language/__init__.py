"""From text and YAML to a puzzle."""
