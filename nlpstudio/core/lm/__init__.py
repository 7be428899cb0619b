"""N-gram language models: counts, smoothing and scoring."""
