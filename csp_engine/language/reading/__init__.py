"""From bytes, text and YAML to the syntax tree."""
