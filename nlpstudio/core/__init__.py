"""The engine. It imports neither Qt nor matplotlib."""
