"""The cross-encoder as an ONNX graph for one pair. It holds no weights: the store supplies them by name."""

from itertools import count

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from scrubjay_store.judging.cross_encoder import HEADS, LABELS, LAYERS, WIDTH
from scrubjay_store.judging.pieces import MAX_PAIR

HEAD_WIDTH = WIDTH // HEADS
EPSILON = 1e-7
EARLY_LAYERS, EARLY_WIDTH = 5, 96
PLAINLY_NONE = 0.97
"""Most pairs are plainly `none`. Where a head on the first layers is this sure of it, the rest are not run."""
RUNTIME_OPERATORS = "com.microsoft"


class Graph:
    def __init__(self):
        self.nodes, self.tensors, self._names = [], [], map(str, count())

    def op(self, kind, *inputs, **attributes):
        """Adds a node and returns its output. An input is a name, or else a constant."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(kind, names, [output := next(self._names)], **attributes))
        return output

    def _constant(self, value):
        self.tensors.append(numpy_helper.from_array(np.asarray(value), name := next(self._names)))
        return name

    def weight(self, name, *shape, kind=TensorProto.FLOAT):
        tensor = TensorProto(name=name, dims=shape, data_type=kind, data_location=TensorProto.EXTERNAL)
        tensor.external_data.add(key="location", value="supplied")
        self.tensors.append(tensor)
        return name

    def norm(self, x, name):
        gain, bias = self.weight(f"{name}.weight", WIDTH), self.weight(f"{name}.bias", WIDTH)
        return self.op("LayerNormalization", x, gain, bias, epsilon=EPSILON)

    def linear(self, x, name, inputs=WIDTH, outputs=WIDTH):
        matrix = self.weight(f"{name}.weight", inputs, outputs, kind=TensorProto.INT8)
        scale, bias = self.weight(f"{name}.weight.scale", outputs), self.weight(f"{name}.bias", outputs)
        return self.op("DynamicQuantizeMatMul", x, matrix, scale, "", bias, domain=RUNTIME_OPERATORS)

    def branch(self, build, width):
        """The nodes that `build` adds, as a branch of an If."""
        outer, self.nodes = self.nodes, []
        output = helper.make_tensor_value_info(build(), TensorProto.FLOAT, [1, width])
        inner, self.nodes = self.nodes, outer
        return helper.make_graph(inner, next(self._names), [], [output])

    def exact_linear(self, x, name, inputs, outputs):
        matrix, bias = self.weight(f"{name}.weight", outputs, inputs), self.weight(f"{name}.bias", outputs)
        return self.op("Gemm", x, matrix, bias, transB=1)

    def gelu(self, x):
        return self.op("Gelu", x, domain=RUNTIME_OPERATORS)


def attention(g, x, name, window, distances):
    """DeBERTa's: a score is content against content, plus each side's content against the distance between them."""
    query, key, value = (
        g.op("Transpose", g.op("Reshape", g.linear(x, f"{name}.{kind}_proj"), [-1, HEADS, HEAD_WIDTH]), perm=[1, 0, 2])
        for kind in ("query", "key", "value")
    )

    def by_distance(content, kind):
        table = g.weight(f"{name}.{kind}_proj.distances", HEADS, HEAD_WIDTH, 2 * MAX_PAIR - 1)
        scores = g.op("MatMul", content, g.op("Slice", table, *window, [2]))
        return g.op("GatherElements", scores, distances[kind], axis=2)

    scores = g.op("Add", g.op("MatMul", query, g.op("Transpose", key, perm=[0, 2, 1])), by_distance(query, "key"))
    scores = g.op("Add", scores, g.op("Transpose", by_distance(key, "query"), perm=[0, 2, 1]))
    shares = g.op("Softmax", g.op("Mul", scores, np.float32((3 * HEAD_WIDTH) ** -0.5)))
    return g.op("Reshape", g.op("Transpose", g.op("MatMul", shares, value), perm=[1, 0, 2]), [-1, WIDTH])


def layers(g, x, numbers, window, distances):
    for number in numbers:
        name = f"deberta.encoder.layer.{number}"
        seen = attention(g, x, f"{name}.attention.self", window, distances)
        if number == LAYERS - 1:  # Only the first piece is read from here on.
            x, seen = g.op("Slice", x, [0], [1]), g.op("Slice", seen, [0], [1])
        x = g.op("Add", x, g.linear(seen, f"{name}.attention.output.dense"))
        x = g.norm(x, f"{name}.attention.output.LayerNorm")
        wide = g.gelu(g.linear(x, f"{name}.intermediate.dense", outputs=4 * WIDTH))
        x = g.op("Add", x, g.linear(wide, f"{name}.output.dense", inputs=4 * WIDTH))
        x = g.norm(x, f"{name}.output.LayerNorm")
    return x


def embedded(g):
    """What the first layer takes: the words' vectors, and the distances between them."""
    length = g.op("Shape", "words", end=1)
    window = g.op("Sub", [MAX_PAIR], length), g.op("Add", [MAX_PAIR - 1], length)
    places = g.op("Range", 0, g.op("Squeeze", length), 1)
    apart = g.op("Expand", g.op("Sub", g.op("Unsqueeze", places, [1]), places), [HEADS, 1, 1])
    zero = g.op("Sub", length, 1)
    distances = {"key": g.op("Add", zero, apart), "query": g.op("Sub", zero, apart)}
    return g.norm(g.op("Cast", "words", to=TensorProto.FLOAT), "deberta.embeddings.LayerNorm"), window, distances


def build():
    g = Graph()
    words, window, distances = embedded(g)
    middle = layers(g, words, range(EARLY_LAYERS), window, distances)
    features = g.op("ReduceMax", g.gelu(g.exact_linear(middle, "early_features", WIDTH, EARLY_WIDTH)), axes=[0])
    early = g.op("Softmax", g.exact_linear(features, "early_labels", EARLY_WIDTH, len(LABELS)))

    def late():
        top = layers(g, middle, range(EARLY_LAYERS, LAYERS), window, distances)
        pooled = g.gelu(g.exact_linear(top, "pooler.dense", WIDTH, WIDTH))
        return g.op("Softmax", g.exact_linear(pooled, "classifier", WIDTH, len(LABELS)))

    is_plain = g.op("Greater", g.op("Gather", early, LABELS.index("none"), axis=1), np.float32(PLAINLY_NONE))
    stop, go_on = g.branch(lambda: g.op("Identity", early), len(LABELS)), g.branch(late, len(LABELS))
    chances = g.op("If", is_plain, then_branch=stop, else_branch=go_on)
    return finished(g, "judge", chances, len(LABELS))


def finished(g, name, output, width, input_type=TensorProto.INT8):
    inputs = [helper.make_tensor_value_info("words", input_type, ["pieces", WIDTH])]
    outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, width])]
    operators = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPERATORS, 1)]
    graph = helper.make_graph(g.nodes, name, inputs, outputs, g.tensors)
    return onnx.helper.make_model(graph, opset_imports=operators, ir_version=8)
