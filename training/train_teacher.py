"""Trains the teacher by TD(lambda) on its own one-ply games."""

import argparse
import copy
import time

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from kernels import HAS_GPU, RULES, Rules, capture_graph
from muon import Muon
from self_play import SelfPlay, compute_returns
from student import load_network
from teacher import Teacher

WINDOW_PLIES, UPDATES_PER_WINDOW, REPLAY_PLIES, REPORT_COUNT = 16, 48, 256, 10


class TeacherTrainer:
    """The teacher, the moving average of its weights, a replay buffer and the optimizers."""

    def __init__(self, rules: Rules, options: argparse.Namespace) -> None:
        self.teacher, self.batch_size = Teacher(rules), options.batch_size
        if options.resume:
            self.teacher.load_weights(options.resume)
        self.average = copy.deepcopy(self.teacher).requires_grad_(False)
        self.muon_rate, self.adam_rate = torch.tensor(0.0), torch.tensor(0.0)
        self.muon = Muon(self.teacher.hidden_weights, self.muon_rate, weight_decay=0.02)
        others = [array for array in self.teacher.parameters() if array is not self.muon.weights]
        self.adam = torch.optim.AdamW(
            others, self.adam_rate, (0.9, 0.98), weight_decay=0.01, fused=True, capturable=HAS_GPU
        )
        self.positions = torch.zeros(options.games * REPLAY_PLIES, 3, dtype=torch.int32)
        self.targets = torch.zeros(len(self.positions))
        self.replay_size, self.sample_count = torch.tensor(1), 0

    def add_samples(self, positions: Tensor, targets: Tensor) -> None:
        indices = (self.sample_count + torch.arange(len(targets))) % len(self.targets)
        self.positions[indices], self.targets[indices] = positions, targets
        self.sample_count += len(targets)
        self.replay_size.fill_(min(self.sample_count, len(self.targets)))

    def update_weights(self) -> None:
        indices = torch.randint(1 << 40, (self.batch_size,)) % self.replay_size
        self.teacher.zero_grad()
        logits = self.teacher(self.positions[indices])
        binary_cross_entropy_with_logits(logits, (self.targets[indices] + 1) / 2).backward()
        torch.nn.utils.clip_grad_norm_(self.teacher.parameters(), 1.0)
        self.adam.step()
        self.muon.apply_gradient()
        with torch.no_grad():
            averages: list[Tensor] = list(self.average.parameters())
            torch._foreach_lerp_(averages, list(self.teacher.parameters()), 0.015)


def compute_error(logits: Tensor, targets: Tensor) -> float:
    return float((torch.tanh(logits / 2) - targets).square().mean().sqrt())


def train_teacher(options: argparse.Namespace) -> None:
    rules = RULES[options.rules]
    games, network = SelfPlay(rules, options.games), load_network(rules, options.network)
    trainer = TeacherTrainer(rules, options)
    run_update = capture_graph(trainer.update_weights)
    start_time, next_report, window_count = time.time(), 0.0, 0
    while (elapsed := time.time() - start_time) < options.seconds:
        is_warmup = elapsed < options.warmup_seconds and not options.resume
        evaluate = network.evaluate_positions if is_warmup else trainer.average.forward
        with torch.no_grad():
            plies = [games.play_ply(evaluate) for _ in range(WINDOW_PLIES)]
            positions, targets = compute_returns(plies, options.trace_decay)
            trainer.add_samples(positions, targets)
            if elapsed >= next_report:
                next_report += options.seconds / REPORT_COUNT
                subset = torch.randint(len(targets), (options.games,))
                positions, targets = positions[subset], targets[subset]
                print(
                    f"{elapsed:4.0f} s, {trainer.sample_count / 1e6:4.0f}M samples; RMS error:",
                    f"teacher {compute_error(trainer.average(positions), targets):.4f},",
                    f"network {compute_error(network.evaluate_positions(positions), targets):.4f}",
                    flush=True,
                )
        window_count += 1
        if window_count > 2:
            decay = 1.3 * (1 - elapsed / options.seconds) + 0.005
            rate = options.learning_rate * min(1, (window_count - 2) / 6, decay)
            trainer.muon_rate.fill_(rate)
            trainer.adam_rate.fill_(rate / 5)
            for _ in range(UPDATES_PER_WINDOW):
                run_update()
    trainer.average.save_weights(options.output)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=RULES, default="american")
    parser.add_argument("--network", required=True, help="the network that plays the warm-up")
    parser.add_argument("--resume", help="a teacher to continue from, with no warm-up")
    parser.add_argument("--output", required=True, help="the teacher file to write")
    parser.add_argument("--seconds", type=float, default=500)
    parser.add_argument("--warmup-seconds", type=float, default=10)
    parser.add_argument("--learning-rate", type=float, default=0.004)
    parser.add_argument("--trace-decay", type=float, default=0.7)
    parser.add_argument("--games", type=int, default=1 << 16)
    parser.add_argument("--batch-size", type=int, default=1 << 15)
    return parser.parse_args()


if __name__ == "__main__":
    train_teacher(parse_options())
