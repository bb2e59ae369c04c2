"""Users' own constraint types: how they are declared, run, loaded and sent to workers."""
