"""Texts to vectors, and the reranker."""

from scrubjay_store.adapters.embedding.backends import load_embedder, load_reranker
from scrubjay_store.adapters.embedding.embedder import Backend, Embedder, EmbedderDown, Meaning, Reranker, vectors

__all__ = ["Backend", "Embedder", "EmbedderDown", "Meaning", "Reranker", "load_embedder", "load_reranker", "vectors"]
