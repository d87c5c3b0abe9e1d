"""The screen: what is worth keeping? See docs/screen.md."""
