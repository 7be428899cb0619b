"""A module a tab, whose `steps(window)` yields what a user does there and resumes when that is done."""
