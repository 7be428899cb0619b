"""The working behind the Language model tab's numbers."""
