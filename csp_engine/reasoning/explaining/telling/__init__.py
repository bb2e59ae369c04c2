"""From all that was deduced to the steps that a reader needs, in the order to read them."""
