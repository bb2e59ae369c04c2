"""Tasks that share time or a resource."""
