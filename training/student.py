"""The engine's network in floating point, and its file format: see src/engine/nnue/network.h."""

import math
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy
import torch
from torch import Tensor, nn
from torch.nn.functional import hardtanh

from kernels import MATERIAL_CLASSES, PIECE_COUNT_LIMIT, Rules, classify_material, encode_features

INPUT_COUNT, WIDTH = 128, 512
EVAL_PER_LOGIT = 160
HEADER = struct.Struct("<4sHHII")
VERSION = 2
BUCKET_PADDING = 52


class ArrayLayout(NamedTuple):
    """One array of a bucket. It is initialized uniformly within `mean` +- `spread` / 2."""

    shape: tuple[int, int]
    scale: int
    dtype: str
    bound: float
    mean: float = 0
    spread: float = 0
    is_paired: bool = False  # stored as [input pair][output][2]


# The arrays of a bucket, in file order. The first two are the feature transformer.
LAYOUTS = {
    "rows": ArrayLayout((INPUT_COUNT, WIDTH), 256, "<i2", 2.99, spread=0.24),
    "bias": ArrayLayout((1, WIDTH), 256, "<i2", 2.99, mean=0.3),
    "first": ArrayLayout((WIDTH // 2, 16), 1 << 10, "<i2", 5.99, spread=0.3, is_paired=True),
    "second": ArrayLayout((16, 32), 1 << 10, "<i2", 5.99, spread=0.7, is_paired=True),
    "output": ArrayLayout((1, 32), 1 << 10, "<i2", 5.99, spread=1),
    "first_bias": ArrayLayout((1, 16), 1 << 20, "<i4", 60, mean=0.4),
    "second_bias": ArrayLayout((1, 32), 1 << 20, "<i4", 60, mean=0.3),
    "output_bias": ArrayLayout((1, 1), 1 << 20, "<i4", 60),
    "material": ArrayLayout((1, 2), EVAL_PER_LOGIT, "<i4", 24, mean=2),
}


class Student(nn.Module):
    """One small network for each bucket. `bucket_map` gives the bucket of each material class."""

    def __init__(self, rules: Rules, bucket_map: Tensor) -> None:
        super().__init__()
        self.rules, self.bucket_map = rules, bucket_map
        self.bucket_count = int(bucket_map.max()) + 1
        self.arrays = nn.ParameterDict()
        for name, layout in LAYOUTS.items():
            values = (torch.rand(layout.shape) - 0.5) * layout.spread + layout.mean
            self.arrays[name] = nn.Parameter(values.repeat(self.bucket_count, 1, 1))

    def forward(self, positions: Tensor, buckets: slice = slice(None)) -> tuple[Tensor, Tensor]:
        """Returns the logits and the products for `positions` of shape [bucket, sample, 3]."""
        arrays = {name: array[buckets] for name, array in self.arrays.items()}
        features = encode_features(self.rules, positions, INPUT_COUNT, torch.half)
        rows, biases = arrays["rows"].half().chunk(2, -1), arrays["bias"].half().chunk(2, -1)
        left, right = (
            hardtanh(torch.baddbmm(biases[half], features, rows[half]), 0, 255 / 256)
            for half in range(2)
        )
        products = left * right
        hidden = hardtanh((products @ arrays["first"].half()).float() + arrays["first_bias"], 0, 1)
        hidden = hardtanh(torch.baddbmm(arrays["second_bias"], hidden, arrays["second"]), 0, 1)
        material = (classify_material(positions)[..., 1:] * arrays["material"]).sum(-1)
        return (hidden * arrays["output"]).sum(-1) + arrays["output_bias"][
            :, 0
        ] + material, products

    def get_buckets(self, positions: Tensor) -> Tensor:
        return self.bucket_map[classify_material(positions)[:, 0].int()]

    @torch.no_grad()
    def evaluate_positions(self, positions: Tensor) -> Tensor:
        """Returns the logits of `positions` of shape [sample, 3], each by its own bucket."""
        logits, buckets = torch.empty(len(positions)), self.get_buckets(positions)
        for bucket in range(self.bucket_count):
            indices = (buckets == bucket).nonzero()[:, 0]
            if len(indices):
                logits[indices] = self(positions[indices][None], slice(bucket, bucket + 1))[0][0]
        return logits

    @torch.no_grad()
    def clamp_weights(self) -> None:
        for name, layout in LAYOUTS.items():
            self.arrays[name].clamp_(-layout.bound, layout.bound)

    @torch.no_grad()
    def save_network(self, path: str) -> None:
        payload = bytes(self.bucket_map.tolist())
        for bucket in range(self.bucket_count):
            for name, layout in LAYOUTS.items():
                array = self.arrays[name][bucket]
                if layout.is_paired:
                    array = array.view(-1, 2, layout.shape[1]).mT
                payload += (
                    (array * layout.scale).round().cpu().numpy().astype(layout.dtype).tobytes()
                )
            payload += bytes(BUCKET_PADDING)
        header = HEADER.pack(b"MKNN", VERSION, self.rules.index, len(payload), zlib.crc32(payload))
        Path(path).write_bytes(header + payload)


def upgrade_payload(rules: Rules, payload: bytes) -> bytes:
    """Converts version 1 to 2: each of the four layer stacks gets a copy of the transformer."""
    shared_size = (INPUT_COUNT + 1) * WIDTH * 2
    stack_size = (len(payload) - shared_size) // 4
    piece_counts = (index % PIECE_COUNT_LIMIT for index in range(MATERIAL_CLASSES))
    bucket_map = bytes(min(max(count - 1, 0) * 2 // rules.man_count, 3) for count in piece_counts)
    starts = range(shared_size, len(payload), stack_size)
    stacks = (payload[start : start + stack_size] for start in starts)
    return bucket_map + b"".join(payload[:shared_size] + stack for stack in stacks)


@torch.no_grad()
def load_network(rules: Rules, path: str) -> Student:
    contents = Path(path).read_bytes()
    magic, version, rules_index = HEADER.unpack_from(contents)[:3]
    if (magic, rules_index) != (b"MKNN", rules.index) or version not in (1, VERSION):
        raise ValueError(f"{path} is not a version 1 or 2 network for {rules.name} rules")
    data, offset = contents[HEADER.size :], MATERIAL_CLASSES
    data = upgrade_payload(rules, data) if version == 1 else data
    student = Student(rules, torch.tensor(list(data[:offset]), dtype=torch.uint8))
    for bucket in range(student.bucket_count):
        for name, layout in LAYOUTS.items():
            integers = numpy.frombuffer(data, layout.dtype, math.prod(layout.shape), offset)
            offset += integers.nbytes
            array = torch.tensor(integers / layout.scale)
            if layout.is_paired:
                array = array.view(-1, layout.shape[1], 2).mT
            student.arrays[name][bucket] = array.reshape(layout.shape)
        offset += BUCKET_PADDING
    return student
