"""Speed and accuracy beside the specialist tools. Run `python -m benchmarks --help`."""
