"""Training and exploring word vectors."""
