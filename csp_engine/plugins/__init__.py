"""Users' own constraint types: how they are run, loaded and sent to workers."""
