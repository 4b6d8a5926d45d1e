"""The Muon optimizer: momentum, orthogonalized by a Newton-Schulz iteration."""

import torch
from torch import Tensor, nn


class Muon:
    """Updates one parameter that holds a batch of matrices."""

    def __init__(self, weights: nn.Parameter, learning_rate: Tensor, weight_decay: float) -> None:
        self.weights, self.learning_rate, self.weight_decay = weights, learning_rate, weight_decay
        self.momentum = torch.zeros_like(weights)

    @torch.no_grad()
    def apply_gradient(self) -> None:
        gradient = self.weights.grad
        assert gradient is not None
        self.momentum.lerp_(gradient, 0.05)
        update = gradient.lerp(self.momentum, 0.95)
        is_tall = update.shape[1] > update.shape[2]
        update = orthogonalize_matrices(update.mT).mT if is_tall else orthogonalize_matrices(update)
        self.weights.mul_(1 - self.weight_decay * self.learning_rate)
        self.weights.sub_(update * self.learning_rate)


def orthogonalize_matrices(matrices: Tensor) -> Tensor:
    matrices = (matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)).bfloat16()
    for _ in range(5):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=3.4445)
    return matrices
