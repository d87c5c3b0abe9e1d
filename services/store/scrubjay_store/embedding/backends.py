"""Which models the settings choose."""

from scrubjay.assets import onnx_model
from scrubjay.settings import Settings
from scrubjay_store.embedding.embedder import Embedder, Reranker
from scrubjay_store.embedding.onnx import OnnxBackend


def load_embedder(settings: Settings) -> Embedder:
    return Embedder(settings.embedding_model, OnnxBackend(onnx_model(settings)))


def load_reranker(settings: Settings) -> Reranker | None:
    return None
