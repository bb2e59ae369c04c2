"""From a puzzle to a kernel network, and from kernel values back."""
