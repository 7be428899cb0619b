"""The views of the Language model tab."""
