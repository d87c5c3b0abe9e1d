"""The ONNX graphs of the English screen and the multilingual model. They hold no weights: the store supplies them."""

import numpy as np
from onnx import TensorProto

from scrubjay_store.judging.cross_encoder import WIDTH
from scrubjay_store.judging.screen import english as screen
from training.judge.graph import Graph, embedded, finished, layers

MULTILINGUAL_LAYERS, MULTILINGUAL_HEADS = 12, 12


def english():
    g = Graph()
    x, window, distances = embedded(g)
    x = layers(g, x, range(screen.LAYERS), window, distances)
    features = g.op("ReduceMean", g.gelu(g.exact_linear(x, "head.features", WIDTH, screen.FEATURES)), axes=[0])
    chances = g.op("Softmax", g.exact_linear(features, "head.labels", screen.FEATURES, len(screen.LABELS)))
    return finished(g, "screen", chances, len(screen.LABELS)).SerializeToString()


def multilingual():
    """BERT, and the mean of its pieces' vectors."""
    g, head_width = Graph(), WIDTH // MULTILINGUAL_HEADS
    x = g.norm("words", "embeddings.LayerNorm")
    for number in range(MULTILINGUAL_LAYERS):
        name = f"encoder.layer.{number}"
        query, key, value = (
            g.op(
                "Transpose",
                g.op("Reshape", g.linear(x, f"{name}.attention.self.{kind}"), [-1, MULTILINGUAL_HEADS, head_width]),
                perm=order,
            )
            for kind, order in (("query", [1, 0, 2]), ("key", [1, 2, 0]), ("value", [1, 0, 2]))
        )
        shares = g.op("Softmax", g.op("Mul", g.op("MatMul", query, key), np.float32(head_width**-0.5)))
        seen = g.op("Reshape", g.op("Transpose", g.op("MatMul", shares, value), perm=[1, 0, 2]), [-1, WIDTH])
        x = g.op("Add", x, g.linear(seen, f"{name}.attention.output.dense"))
        x = g.norm(x, f"{name}.attention.output.LayerNorm")
        wide = g.gelu(g.linear(x, f"{name}.intermediate.dense", outputs=4 * WIDTH))
        x = g.norm(g.op("Add", x, g.linear(wide, f"{name}.output.dense", inputs=4 * WIDTH)), f"{name}.output.LayerNorm")
    return finished(g, "multilingual", g.op("ReduceMean", x, axes=[0]), WIDTH, TensorProto.FLOAT).SerializeToString()
