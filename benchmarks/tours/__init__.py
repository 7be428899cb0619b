"""A module a tab, and one for the window. Its `steps(window)` yields what a user does and resumes when it is done."""
