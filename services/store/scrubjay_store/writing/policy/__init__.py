"""What is never stored: policies, and what users ask for in chat (docs/privacy.md)."""
