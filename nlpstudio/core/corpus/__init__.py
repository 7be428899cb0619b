"""A counted collection of documents, and its statistics."""
