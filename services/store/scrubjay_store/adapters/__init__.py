"""MongoDB, the broker and the embedding models."""
