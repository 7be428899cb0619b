"""Training word vectors, watching it happen, and stepping through it."""
