"""A module a tab, and one for the window, whose `steps(window)` yields what a user does there and resumes when that is done."""
