"""The HTTP API's requests and replies, shared by the gateway, the store and the client."""
