"""Trains the scanner's square classifier on rendered squares, and writes data/scan.bin."""

import argparse
import random
import struct
from pathlib import Path

import numpy as np
import torch
from render import EMPTY, INPUT_SIZE, render_square
from torch import nn
from torch.nn import functional

# (input channels, output channels, stride) of each 3x3 convolution, as in classifier.c.
CONVOLUTIONS = ((3, 16, 2), (16, 32, 2), (32, 32, 1), (32, 48, 2))
HIDDEN_SIZE = 48
OUTPUT_SIZE = 6  # three logits, then the piece's red, green and blue
BATCH_SIZE = 128


def build_model() -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs, stride in CONVOLUTIONS:
        convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
        layers += [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]
    hidden = nn.Conv2d(CONVOLUTIONS[-1][1], HIDDEN_SIZE, 4, bias=False)
    layers += [hidden, nn.BatchNorm2d(HIDDEN_SIZE), nn.ReLU()]
    return nn.Sequential(*layers, nn.Conv2d(HIDDEN_SIZE, OUTPUT_SIZE, 1), nn.Flatten())


def render_dataset(count: int) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    images = np.empty((count, INPUT_SIZE, INPUT_SIZE, 3), np.uint8)
    labels = np.empty(count, np.int64)
    colors = np.empty((count, 3), np.float32)
    for index in range(count):
        images[index], labels[index], colors[index] = render_square()
    return torch.from_numpy(images), torch.from_numpy(labels), torch.from_numpy(colors)


def augment_batch(images: torch.Tensor, colors: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Mirrors, relights and adds noise. Returns both in the network's range, about -1 to 1."""
    count = len(images)
    gain = 1 - 0.35 * torch.rand(count, 1) ** 3 + 0.03 * torch.randn(count, 3)
    offset = 40 * torch.rand(count, 1) ** 4
    pixels = images.flip(2) if random.random() < 0.5 else images
    pixels = pixels * gain[:, None, None] + offset[:, None, None]
    pixels += 8 * torch.rand(count, 1, 1, 1) ** 3 * torch.randn(1, INPUT_SIZE, INPUT_SIZE, 1)
    return pixels.permute(0, 3, 1, 2) / 128 - 1, (colors * gain + offset) / 128 - 1


def train_model(sample_count: int, epoch_count: int) -> nn.Sequential:
    images, labels, colors = render_dataset(sample_count)
    model = build_model()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    batch_count = sample_count // BATCH_SIZE
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, epoch_count * batch_count)
    for epoch in range(epoch_count):
        error_count = 0
        for batch in torch.randperm(sample_count).split(BATCH_SIZE)[:batch_count]:
            inputs, expected_colors = augment_batch(images[batch], colors[batch])
            logits, found_colors = model(inputs).split(3, 1)
            color_loss = (found_colors - expected_colors).abs().mean(1) * (labels[batch] != EMPTY)
            loss = functional.cross_entropy(logits, labels[batch], label_smoothing=0.005)
            optimizer.zero_grad()
            (loss + color_loss.mean()).backward()
            optimizer.step()
            schedule.step()
            error_count += int((logits.argmax(1) != labels[batch]).sum())
        print(f"epoch {epoch + 1}: {error_count / sample_count:.2%} wrong", flush=True)
    return model.eval()


def serialize_model(model: nn.Sequential) -> bytes:
    """After the header, each layer has float32 scales, float32 biases and int8 weights."""
    parts = [b"MKSC", struct.pack("<I", 1)]
    for layer, following in zip(model, model[1:]):
        if not isinstance(layer, nn.Conv2d):
            continue
        if isinstance(following, nn.BatchNorm2d):
            layer = nn.utils.fuse_conv_bn_eval(layer, following)
        assert layer.bias is not None
        # Ordered by row, column, input channel and output channel.
        weights = layer.weight.detach().permute(2, 3, 1, 0).numpy()
        scales = np.abs(weights).max((0, 1, 2)) / 127 + 1e-12
        parts += [
            scales.astype("<f4").tobytes(),
            layer.bias.detach().numpy().astype("<f4").tobytes(),
        ]
        parts.append(np.round(weights / scales).astype(np.int8).tobytes())
    return b"".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=100_000)
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--output", type=Path, default=Path("data/scan.bin"))
    options = parser.parse_args()
    random.seed(1)
    np.random.seed(1)
    torch.manual_seed(1)
    options.output.write_bytes(serialize_model(train_model(options.samples, options.epochs)))


if __name__ == "__main__":
    main()
