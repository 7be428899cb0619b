"""The ways of looking at a corpus. Each is a `View`, with its job, chart and working."""
