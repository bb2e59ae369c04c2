"""One file a constraint type: its meaning, its propagator and its reasons."""
