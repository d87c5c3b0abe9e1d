"""The context block."""
