"""The ONNX graphs of the English screen and the multilingual model. They hold no weights: the store supplies them."""

import numpy as np
from onnx import TensorProto, helper

from scrubjay_store.judging.cross_encoder import WIDTH
from scrubjay_store.judging.screen import english as screen
from training.judge.graph import Graph, embedded, finished, layers
from training.screen.examples import DROPPED

EXITS = {1: 3.0, 4: 2.0}
"""After so many layers, a head has the last word if its log-odds are this far from those that are needed."""
MULTILINGUAL_LAYERS, MULTILINGUAL_HEADS = 12, 12


def english():
    g, width = Graph(), len(screen.LABELS)
    words, window, distances = embedded(g)
    is_kept = np.float32([[label not in DROPPED] for label in screen.LABELS])

    def log_odds(chance):
        return g.op("Log", g.op("Div", chance, g.op("Max", g.op("Sub", np.float32(1), chance), np.float32(1e-6))))

    needed = log_odds("needed")

    def chances_from(x, done):
        depth = min((depth for depth in EXITS if depth > done), default=screen.LAYERS)
        x = layers(g, x, range(done, depth), window, distances)
        features = g.gelu(g.exact_linear(x, f"heads.{depth}.features", WIDTH, screen.FEATURES))
        features = g.op("ReduceMean", features, axes=[0])
        chances = g.op("Softmax", g.exact_linear(features, f"heads.{depth}.labels", screen.FEATURES, width))
        if depth not in EXITS:
            return chances
        margin = g.op("Abs", g.op("Sub", log_odds(g.op("MatMul", chances, is_kept)), needed))
        is_sure = g.op("Greater", margin, np.float32(EXITS[depth]))
        stop = g.branch(lambda: g.op("Identity", chances), width)
        return g.op("If", is_sure, then_branch=stop, else_branch=g.branch(lambda: chances_from(x, depth), width))

    model = finished(g, "screen", chances_from(words, 0), width)
    model.graph.input.append(helper.make_tensor_value_info("needed", TensorProto.FLOAT, [1]))
    return model.SerializeToString()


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
