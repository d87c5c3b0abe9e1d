"""The HTTP API's requests and replies, shared by the gateway, the store and the client."""

described = True
"""Whether fields' docstrings become their descriptions. Only OpenAPI shows those, so the CLI saves itself the 80 ms."""
