"""Makes an ONNX model of the reranker, by putting its weights into the graph of the sentence encoder.

The two have one architecture, so this needs no PyTorch.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from safetensors.numpy import load

from dwellmark.semantics.minilm import LAST_LAYER

# Quantise weights to 7 bits, as the encoder does: products of 8 overflow on processors without VNNI.
_LARGEST_WEIGHT = 64
_LARGEST_EMBEDDING, _ZERO_EMBEDDING = 127, 128

Tensors = Mapping[str, NDArray[Any]]


def grafted(encoder: bytes, safetensors: bytes, relevance: str, inner: str) -> bytes:
    """The reranker as ONNX. Its outputs are the classifier's, named `relevance`, and the value `inner`."""
    model = onnx.load_from_string(encoder)
    graph = model.graph
    weights = {name.removeprefix("bert."): values for name, values in load(safetensors).items()}
    weights |= dict(_quantized(graph, weights))
    for tensor in graph.initializer:
        tensor.CopyFrom(numpy_helper.from_array(weights[tensor.name], tensor.name))

    pooler, classifier = ([f"{name}.weight", f"{name}.bias"] for name in ("pooler.dense", "classifier"))
    graph.initializer.extend(numpy_helper.from_array(weights[name], name) for name in pooler + classifier)
    graph.initializer.append(numpy_helper.from_array(np.array(0, np.int64), "first_place"))
    graph.node.extend(
        [
            helper.make_node("Gather", [LAST_LAYER, "first_place"], ["first_token"], axis=1),
            helper.make_node("Gemm", ["first_token", *pooler], ["pooler_sum"], transB=1),
            helper.make_node("Tanh", ["pooler_sum"], ["pooled"]),
            helper.make_node("Gemm", ["pooled", *classifier], [relevance], transB=1),
        ]
    )
    del graph.output[:]
    graph.output.extend(
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in (relevance, inner)
    )
    return bytes(model.SerializeToString())


def _quantized(graph: onnx.GraphProto, weights: Tensors) -> Iterator[tuple[str, NDArray[Any]]]:
    """The quantised tensors that the graph expects, with their scales and zero points."""
    for kind in ("word", "position", "token_type"):
        name = f"embeddings.{kind}_embeddings.weight"
        scale = np.abs(weights[name]).max() / _LARGEST_EMBEDDING
        yield f"{name}_quantized", (np.rint(weights[name] / scale) + _ZERO_EMBEDDING).astype(np.uint8)
        yield f"{name}_scale", np.array(scale, np.float32)
        yield f"{name}_zero_point", np.array(_ZERO_EMBEDDING, np.uint8)
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            # The graph only numbers its matrices, but the node that uses one is named after its layer.
            layer = node.name.strip("/").removesuffix("/MatMul_quant").replace("/", ".")
            name, matrix = node.input[1].removesuffix("_quantized"), weights[f"{layer}.weight"].T
            scales = np.abs(matrix).max(axis=0) / _LARGEST_WEIGHT
            yield f"{name}_quantized", np.rint(matrix / scales).astype(np.int8)
            yield f"{name}_scale", scales.astype(np.float32)
            yield f"{name}_zero_point", np.zeros(len(scales), np.int8)
