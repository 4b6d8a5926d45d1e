"""Bindings for kernels.cu, loaded from the library named by the KERNELS environment variable.

A batch of positions is an int32 tensor whose last dimension is (own, enemy, kings).
"""

import ctypes
import os
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

HAS_GPU = torch.cuda.is_available()
PIECE_COUNT_LIMIT = 32
MATERIAL_CLASSES = 4 * PIECE_COUNT_LIMIT

torch.set_default_device("cuda" if HAS_GPU else "cpu")
torch.backends.cuda.matmul.allow_tf32 = True
torch.zeros(1)  # creates the CUDA context that the library shares
LIBRARY = ctypes.CDLL(os.environ["KERNELS"])
if error_code := LIBRARY.initialize_kernels():
    raise RuntimeError(f"initialize_kernels returned CUDA error {error_code}")


@dataclass(frozen=True)
class Rules:
    """A rule set. `index` is its value in the engine's Rules enum."""

    name: str
    index: int
    man_count: int


RULES = {"american": Rules("american", 0, 12), "thai": Rules("thai", 1, 8)}


def launch_kernel(name: str, *arguments: Tensor | int | None) -> None:
    """Calls `name` on the current stream. Tensors must be contiguous; None is a null pointer."""
    stream = torch.cuda.current_stream().cuda_stream if HAS_GPU else 0
    if not all(value.is_contiguous() for value in arguments if isinstance(value, Tensor)):
        raise ValueError(f"{name} was given a tensor that is not contiguous")
    values = [value.data_ptr() if isinstance(value, Tensor) else value or 0 for value in arguments]
    getattr(LIBRARY, name)(*map(ctypes.c_int64, [stream, *values]))


def capture_graph(function: Callable[[], None]) -> Callable[[], None]:
    """Returns a function that replays `function` as a CUDA graph, after three warm-up calls."""
    if not HAS_GPU:
        return function
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        for _ in range(3):
            function()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        function()
    return graph.replay


def encode_features(rules: Rules, positions: Tensor, width: int, dtype: torch.dtype) -> Tensor:
    """Returns `width` (128 or 256) zeros and ones for each position, as half or bfloat16."""
    words = torch.empty(*positions.shape[:-1], width // 64, dtype=torch.int64)
    count = positions.numel() // 3
    launch_kernel("compute_feature_bits", count, rules.index, width // 64, positions, words)
    features = torch.empty(*positions.shape[:-1], width, dtype=dtype)
    one_bits = 0x3F80 if dtype == torch.bfloat16 else 0x3C00
    launch_kernel("expand_bits", count * width // 8, one_bits, words, features)
    return features


def classify_material(positions: Tensor) -> Tensor:
    """Returns (material class, lead in men, lead in kings) for each position, as int8."""
    classes = torch.empty(positions.shape, dtype=torch.int8)
    launch_kernel("classify_material", positions.numel() // 3, positions, classes)
    return classes
