"""The window. Tabs meet only in the workspace."""
