"""Batched self-play with one-ply search, anchored on exact endgame tables."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from kernels import Rules, launch_kernel

TABLE_PIECES = int(os.environ.get("TABLE_PIECES", "5"))
SLOT_COUNT = 128
MAX_DISTANCE = 254


class EndgameTable:
    """The distance to the end of the game for every position of up to TABLE_PIECES pieces."""

    def __init__(self, rules: Rules) -> None:
        starts = [sum(math.comb(SLOT_COUNT, k) for k in range(n)) for n in range(TABLE_PIECES + 2)]
        rows = [
            [math.comb(n, k) for n in range(SLOT_COUNT + 1)] for k in range(1, TABLE_PIECES + 1)
        ]
        self.binomials = torch.tensor([starts + [0] * (SLOT_COUNT + 1 - len(starts)), *rows])
        self.entries = torch.zeros(starts[-1], dtype=torch.uint8)
        positions = torch.empty(starts[-1], 3, dtype=torch.int32)
        launch_kernel("unrank_positions", len(positions), self.binomials, positions)
        is_solved = positions[:, 1] == 0
        for distance in range(MAX_DISTANCE):
            if distance % 4 == 0:
                if not is_solved.any():
                    break
                positions = positions[~is_solved]
                is_solved = torch.zeros(len(positions), dtype=torch.bool)
            buffers = positions, self.binomials, self.entries, is_solved
            launch_kernel("solve_distance", len(positions), rules.index, distance, *buffers)

    def overwrite_values(self, positions: Tensor, values: Tensor) -> None:
        buffers = positions, self.binomials, self.entries, values
        launch_kernel("probe_table", len(positions), TABLE_PIECES, *buffers)


@dataclass
class Ply:
    """One move in every game. Values are in -1..1, for the side to move."""

    roots: Tensor
    best_values: Tensor
    chosen_values: Tensor
    discounts: Tensor
    is_capture: Tensor
    is_finished: Tensor
    is_sample: Tensor
    leaves: Tensor
    leaf_values: Tensor


def sample_choices(choices: list[float], count: int) -> Tensor:
    return torch.tensor(choices)[torch.randint(len(choices), (count,))]


def create_openings(rules: Rules, count: int) -> Tensor:
    """The initial position less up to three men a side, and rarely one more from one side."""
    removed_counts = sample_choices([0, 0, 0, 0, 1, 1, 1, 1, 2, 3], count)[:, None, None]
    removed_counts = removed_counts + (torch.rand(count, 2, 1) < 0.04)
    is_kept = torch.rand(count, 2, rules.man_count).argsort(-1) >= removed_counts
    squares = torch.stack([torch.arange(rules.man_count), 31 - torch.arange(rules.man_count)])
    boards = (is_kept.long() << squares).sum(-1).int()
    return torch.cat([boards, torch.zeros_like(boards[:, :1])], 1)


class SelfPlay:
    """A population of games. A finished game restarts from an opening or branches from another."""

    def __init__(self, rules: Rules, game_count: int) -> None:
        self.rules, self.table, self.game_count = rules, EndgameTable(rules), game_count
        self.openings = create_openings(rules, 1 << 16)
        self.positions = self.openings[torch.randint(len(self.openings), (game_count,))]
        self.opening_plies = torch.randint(0, 10, (game_count,))
        self.quiet_plies = torch.zeros(game_count, dtype=torch.int64)
        self.is_branch = torch.zeros(game_count, dtype=torch.bool)
        self.temperatures = sample_choices([0.01, 0.02, 0.04, 0.08], game_count)
        self.random_move_rates = sample_choices([0.0, 0.02, 0.06, 0.2], game_count)
        self.seed = int(torch.randint(1 << 40, ()))

    def play_ply(self, evaluate_logits: Callable[[Tensor], Tensor]) -> Ply:
        count, rules, roots = self.game_count, self.rules.index, self.positions.clone()
        leaf_counts = torch.empty(count, dtype=torch.int64)
        launch_kernel("expand_roots", count, rules, roots, leaf_counts, None)
        ends = leaf_counts.cumsum(0)
        offsets, leaf_count = ends - leaf_counts, int(ends[-1])
        # Padding limits the number of distinct matrix shapes.
        leaves = torch.zeros(leaf_count + -leaf_count % min(count, 8192), 3, dtype=torch.int32)
        launch_kernel("expand_roots", count, rules, roots, offsets, leaves)
        values = torch.tanh(evaluate_logits(leaves) / 2)
        self.table.overwrite_values(leaves, values)

        is_random = self.is_branch | (torch.rand(count) < self.random_move_rates)
        temperatures = torch.where(self.opening_plies > 0, 0.2, self.temperatures)
        temperatures = torch.where(is_random, 2.0, temperatures)
        choices = torch.empty(count, 6)
        self.seed += 1
        buffers = self.positions, offsets, values, temperatures, choices
        launch_kernel("play_moves", count, rules, self.seed, *buffers)
        best, chosen, discounts, is_capture, move_counts, piece_counts = choices.unbind(1)
        self.opening_plies -= 1
        self.quiet_plies = torch.where(discounts < 1, self.quiet_plies + 1, 0)
        return Ply(
            roots=roots,
            best_values=best,
            chosen_values=chosen,
            discounts=discounts,
            is_capture=is_capture > 0,
            is_finished=self.restart_games(best.abs(), move_counts, piece_counts),
            is_sample=(is_capture == 0) & (move_counts > 0) & (piece_counts > TABLE_PIECES),
            leaves=leaves[:leaf_count],
            leaf_values=values[:leaf_count],
        )

    def restart_games(self, leads: Tensor, move_counts: Tensor, piece_counts: Tensor) -> Tensor:
        """Restarts finished games and a random share of decided ones. Returns which restarted."""
        count, man_count = self.game_count, self.rules.man_count
        end_rates = 0.15 * (leads > 0.85) + 0.1 * (piece_counts <= TABLE_PIECES)
        end_rates += 0.06 * ((leads < 0.05) | (leads > 0.55)) * (piece_counts <= man_count)
        is_finished = (move_counts == 0) | (piece_counts <= 4) | (self.quiet_plies > 16)
        is_finished |= torch.rand(count) < end_rates
        donors = torch.randint(count, (count,))
        # Endings are long, and would dominate if they branched as often as middle games.
        branch_rates = 0.85 * (piece_counts[donors] / (1.2 * man_count)).clamp(max=1).square()
        self.is_branch = is_finished & ~is_finished[donors] & (leads[donors] < 0.7)
        self.is_branch &= torch.rand(count) < branch_rates
        openings = self.openings[torch.randint(len(self.openings), (count,))]
        restarts = torch.where(self.is_branch[:, None], self.positions[donors], openings)
        self.positions = torch.where(is_finished[:, None], restarts, self.positions)
        is_opening = is_finished & ~self.is_branch
        self.opening_plies = torch.where(
            is_opening, torch.randint(10, (count,)), self.opening_plies
        )
        self.quiet_plies *= ~is_finished
        return is_finished


def compute_returns(plies: list[Ply], trace_decay: float) -> tuple[Tensor, Tensor]:
    """Returns positions and their lambda-returns. A move's loss of value shortens the trace."""
    returns = [plies[-1].best_values]
    for ply in plies[-2::-1]:
        traces = torch.where(ply.is_capture, 1.0, trace_decay) * ~ply.is_finished
        traces = traces * torch.exp((ply.chosen_values - ply.best_values) / 0.1)
        errors = -ply.discounts * returns[-1] - ply.chosen_values
        returns.append((ply.best_values + traces * errors).clamp(-1, 1))
    is_sample = torch.cat([ply.is_sample for ply in plies])
    return torch.cat([ply.roots for ply in plies])[is_sample], torch.cat(returns[::-1])[is_sample]
