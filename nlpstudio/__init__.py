"""NLP Studio: classic NLP in which every number shows its working."""

__version__ = "0.1.0"
