"""Texts to vectors, and the reranker."""

from scrubjay_store.adapters.embedding.backends import load_embedder, load_reranker
from scrubjay_store.adapters.embedding.embedder import Backend, Embedder, EndpointDown, Meaning, Reranker, vectors

__all__ = ["Backend", "Embedder", "EndpointDown", "Meaning", "Reranker", "load_embedder", "load_reranker", "vectors"]
