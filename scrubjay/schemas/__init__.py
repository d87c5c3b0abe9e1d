"""The HTTP API's requests and replies, shared by the gateway, the store and the client."""

lean = False
"""Whether models are built on first use, and without their fields' descriptions. That makes the CLI start sooner."""
