"""Jobs: training, `gc`, `distill` and `rebuild`."""
