"""Training on one sentence in two dimensions, with every step kept."""
