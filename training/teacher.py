"""The teacher: a residual network of 8.9 million weights, too slow for the engine."""

import torch
from torch import Tensor, nn

from kernels import Rules, encode_features

WIDTH, BLOCK_COUNT, FEATURE_COUNT = 1024, 4, 256


def apply_layer(inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """A linear layer and ReLU. The fused operation has no gradient, so it serves only inference."""
    if torch.is_grad_enabled():
        return torch.addmm(bias, inputs, weight.T).relu_()
    return torch._addmm_activation(bias, inputs, weight.T)


class Teacher(nn.Module):
    """A product layer, then residual blocks. The output is the logit of winning."""

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules
        self.input_weight = nn.Parameter(torch.randn(2 * WIDTH, FEATURE_COUNT) * 0.12)
        self.input_bias = nn.Parameter(torch.full((2 * WIDTH,), 0.2))
        scales = torch.tensor([1.0, 0.1] * BLOCK_COUNT)[:, None, None] / WIDTH**0.5
        self.hidden_weights = nn.Parameter(torch.randn(2 * BLOCK_COUNT, WIDTH, WIDTH) * scales)
        self.hidden_biases = nn.Parameter(torch.zeros(BLOCK_COUNT, WIDTH))
        self.output_weight = nn.Parameter(torch.zeros(8, WIDTH))  # tensor cores need eight rows

    def forward(self, positions: Tensor) -> Tensor:
        features = encode_features(self.rules, positions, FEATURE_COUNT, torch.bfloat16)
        weights, biases = self.input_weight.bfloat16().chunk(2), self.input_bias.bfloat16().chunk(2)
        state = apply_layer(features, weights[0], biases[0])
        state = state * apply_layer(features, weights[1], biases[1])
        weights = self.hidden_weights.bfloat16().unbind()
        for index, bias in enumerate(self.hidden_biases.bfloat16().unbind()):
            hidden = apply_layer(state, weights[2 * index], bias)
            add_product = state.addmm if torch.is_grad_enabled() else state.addmm_
            state = add_product(hidden, weights[2 * index + 1].T)
        return (state @ self.output_weight.bfloat16().T)[:, 0].float()

    def save_weights(self, path: str) -> None:
        torch.save(
            {name: value.bfloat16().cpu() for name, value in self.state_dict().items()}, path
        )

    def load_weights(self, path: str) -> None:
        self.load_state_dict(torch.load(path, map_location="cpu"))
