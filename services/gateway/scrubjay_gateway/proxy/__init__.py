"""The chat proxy: OpenAI's Chat Completions API, with memory added on the way in and kept on the way out."""

from scrubjay_gateway.proxy.routes import router, serving

__all__ = ["router", "serving"]
