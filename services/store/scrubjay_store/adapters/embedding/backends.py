"""Which models the settings choose."""

from importlib.util import find_spec

from scrubjay.assets import multilingual_model, onnx_model
from scrubjay.faults import Misconfigured
from scrubjay.settings import ENGLISH_MODEL, MULTILINGUAL_MODEL, Settings
from scrubjay_store.adapters.embedding.embedder import Backend, Embedder, Reranker
from scrubjay_store.adapters.embedding.endpoint import Endpoint, EndpointReranker
from scrubjay_store.adapters.embedding.multilingual import MultilingualBackend
from scrubjay_store.adapters.embedding.onnx import OnnxBackend
from scrubjay_store.adapters.embedding.pytorch import (
    DEFAULT_CROSS_ENCODER,
    CrossEncoderReranker,
    SentenceTransformerBackend,
)
from scrubjay_store.adapters.embedding.remote import EndpointBackend


def load_embedder(settings: Settings) -> Embedder:
    return Embedder(settings.embedding_model, _backend(settings))


def load_reranker(settings: Settings) -> Reranker | None:
    if settings.rerank_url:
        if not settings.rerank_model:
            raise Misconfigured("SCRUBJAY_RERANK_URL needs SCRUBJAY_RERANK_MODEL, the name of a chat model there")
        return EndpointReranker(Endpoint(settings.rerank_url, settings.rerank_api_key, settings.rerank_model))
    if find_spec("sentence_transformers"):
        return CrossEncoderReranker(settings.rerank_model or DEFAULT_CROSS_ENCODER)
    if settings.rerank_model:
        raise Misconfigured("SCRUBJAY_RERANK_MODEL needs the `models` extra, or SCRUBJAY_RERANK_URL")
    return None


def _backend(settings: Settings) -> Backend:
    is_default = settings.embedding_model == ENGLISH_MODEL
    if settings.embedding_url:
        # Vectors are told apart by their model's name alone.
        if is_default:
            raise Misconfigured("SCRUBJAY_EMBEDDING_URL needs SCRUBJAY_EMBEDDING_MODEL, the name of a model there")
        return EndpointBackend(Endpoint(settings.embedding_url, settings.embedding_api_key, settings.embedding_model))
    if is_default:
        return OnnxBackend(onnx_model(settings))
    if settings.embedding_model == MULTILINGUAL_MODEL:
        return MultilingualBackend(multilingual_model(settings))
    if not find_spec("sentence_transformers"):
        raise Misconfigured("SCRUBJAY_EMBEDDING_MODEL needs the `models` extra, or SCRUBJAY_EMBEDDING_URL")
    return SentenceTransformerBackend(settings.embedding_model)
