"""Fits networks in the engine's format to the teacher's values on the leaves of its games."""

import argparse
import time
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, huber_loss

from kernels import HAS_GPU, PIECE_COUNT_LIMIT, RULES, capture_graph, classify_material
from muon import Muon
from self_play import SelfPlay
from student import Student, load_network
from teacher import Teacher

MIXING_PLIES = 120  # played before sampling, so that the games are at every stage


@dataclass
class StudentSpec:
    """A student's settings. Its target logit is a weighted sum of the teacher's and --network's."""

    buckets: float = 8
    teacher_weight: float = 0.75
    network_weight: float = 0.25
    sparsity: float = 0.01  # the penalty on nonzero products, which cost the engine time
    steps: float = 30000
    batch_size: float = 1 << 15
    rate: float = 0.003
    muon_rate: float = 0  # if positive, Muon replaces AdamW for the two large matrices


@dataclass
class Dataset:
    positions: Tensor
    logits: Tensor  # [sample, (teacher, network)]
    classes: Tensor


@torch.no_grad()
def generate_dataset(network: Student, options: argparse.Namespace) -> Dataset:
    teacher, games = Teacher(network.rules), SelfPlay(network.rules, options.games)
    teacher.load_weights(options.teacher)
    for _ in range(MIXING_PLIES):
        games.play_ply(teacher)
    total, count = int(options.positions), 0
    positions = torch.empty(total, 3, dtype=torch.int32)
    logits = torch.empty(total, 2, dtype=torch.half)
    while count < total:
        ply = games.play_ply(teacher)
        size = min(len(ply.leaves), total - count)
        positions[count : count + size] = ply.leaves[:size]
        logits[count : count + size, 0] = 2 * ply.leaf_values[:size].clamp(-0.9995, 0.9995).atanh()
        count += size
    for start in range(0, total, 1 << 22):
        chunk = slice(start, start + (1 << 22))
        logits[chunk, 1] = network.evaluate_positions(positions[chunk])
    return Dataset(positions, logits, classify_material(positions)[:, 0].byte())


def partition_classes(classes: Tensor, bucket_count: int) -> Tensor:
    """Returns a bucket map, by repeatedly halving the most frequent range of piece counts."""
    counts = torch.bincount(classes[: 1 << 24], minlength=4 * PIECE_COUNT_LIMIT).view(4, -1).cpu()
    king_groups = [[0], [1], [2], [3]] if bucket_count > 12 else [[0], [1, 2, 3]]
    buckets = [(group, 0, PIECE_COUNT_LIMIT) for group in king_groups]

    def count_samples(bucket: tuple[list[int], int, int]) -> int:
        return int(counts[bucket[0], bucket[1] : bucket[2]].sum())

    while len(buckets) < bucket_count:
        splits = [
            (bucket, (bucket[0], bucket[1], middle), (bucket[0], middle, bucket[2]))
            for bucket in buckets
            for middle in range(bucket[1] + 1, bucket[2])
        ]
        whole, low, high = max(
            splits, key=lambda split: count_samples(split[1]) * count_samples(split[2])
        )
        buckets = [bucket for bucket in buckets if bucket != whole] + [low, high]
    bucket_map = torch.zeros(4, PIECE_COUNT_LIMIT, dtype=torch.uint8)
    for index, (group, start, end) in enumerate(sorted(buckets)):
        bucket_map[group, start:end] = index
    return bucket_map.flatten()


class StudentTrainer:
    """Trains every bucket at once, on an equal number of samples each."""

    def __init__(self, spec: StudentSpec, dataset: Dataset, network: Student) -> None:
        self.spec, self.dataset = spec, dataset
        bucket_map = partition_classes(dataset.classes, int(spec.buckets))
        self.student = Student(network.rules, bucket_map)
        buckets = torch.cat([bucket_map[chunk.int()] for chunk in dataset.classes.split(1 << 26)])
        members = [(buckets == index).nonzero()[:, 0].int() for index in range(int(spec.buckets))]
        self.order = torch.cat(members)
        self.sizes = torch.tensor([len(indices) for indices in members])[:, None]
        self.starts = self.sizes.cumsum(0) - self.sizes
        # Each bucket starts from the bucket of `network` that evaluates most of its positions.
        samples = [dataset.positions[indices[:4096]] for indices in members]
        sources = [int(network.get_buckets(sample).int().mode().values) for sample in samples]
        with torch.no_grad():
            for name, array in self.student.arrays.items():
                array[:] = network.arrays[name][sources]
        self.adam_rate, self.muon_rate = torch.tensor(0.0), torch.tensor(0.0)
        arrays = dict(self.student.arrays.items())
        names = ("rows", "first") if spec.muon_rate else ()
        self.muons = [Muon(arrays.pop(name), self.muon_rate, weight_decay=0.002) for name in names]
        self.adam = torch.optim.AdamW(
            arrays.values(),
            self.adam_rate,
            (0.9, 0.995),
            weight_decay=0.005,
            fused=True,
            capturable=HAS_GPU,
        )

    def run_batch(self, sample_count: int) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the student's logits and products, and the target logits."""
        shape = len(self.sizes), sample_count // len(self.sizes)
        indices = self.order[self.starts + torch.randint(1 << 40, shape) % self.sizes]
        labels = self.dataset.logits[indices].float()
        logits, products = self.student(self.dataset.positions[indices])
        targets = (
            self.spec.teacher_weight * labels[..., 0] + self.spec.network_weight * labels[..., 1]
        )
        return logits, products, targets

    def update_weights(self) -> None:
        self.student.zero_grad()
        logits, products, targets = self.run_batch(int(self.spec.batch_size))
        loss = binary_cross_entropy_with_logits(logits, targets.sigmoid(), reduction="sum")
        # Cross-entropy ignores decided positions, where the search needs a slope to make progress.
        loss = loss + 0.002 * huber_loss(logits, targets, reduction="sum")
        (loss + self.spec.sparsity * products.mean(-1).float().sum()).backward()
        torch.nn.utils.clip_grad_norm_(self.student.parameters(), 2000.0)
        self.adam.step()
        for muon in self.muons:
            muon.apply_gradient()
        self.student.clamp_weights()

    def train_student(self) -> None:
        run_update = capture_graph(self.update_weights)
        for step in range(int(self.spec.steps)):
            if step % 20 == 0:
                schedule = min((step + 20) / 400, 1 - step / self.spec.steps)
                self.adam_rate.fill_(self.spec.rate * schedule)
                self.muon_rate.fill_(self.spec.muon_rate * schedule)
            run_update()

    @torch.no_grad()
    def describe_fit(self) -> str:
        logits, products, targets = self.run_batch(16 * int(self.spec.batch_size))
        shares = self.sizes[:, 0] / self.sizes.sum()
        errors = (torch.tanh(logits / 2) - torch.tanh(targets / 2)).square().mean(1)
        densities = (products >= 1 / 1024).float().mean((1, 2))
        return (
            f"RMS error {(errors @ shares).sqrt():.4f}, nonzero products {densities @ shares:.3f}"
        )


def parse_student(text: str) -> tuple[str, StudentSpec]:
    path, *settings = text.split(",")
    pairs = (setting.split("=") for setting in settings)
    return path, StudentSpec(**{name: float(value) for name, value in pairs})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=RULES, default="american")
    parser.add_argument("--network", required=True, help="the network that students start from")
    parser.add_argument("--teacher", required=True, help="a file from train_teacher.py")
    parser.add_argument("--positions", type=float, default=6e8)
    parser.add_argument("--games", type=int, default=1 << 16)
    parser.add_argument("students", nargs="+", type=parse_student, help="FILE[,SETTING=VALUE...]")
    options = parser.parse_args()
    network, start_time = load_network(RULES[options.rules], options.network), time.time()
    dataset = generate_dataset(network, options)
    print(f"{time.time() - start_time:.0f} s; labelled the positions", flush=True)
    for path, spec in options.students:
        trainer = StudentTrainer(spec, dataset, network)
        trainer.train_student()
        trainer.student.save_network(path)
        print(f"{time.time() - start_time:.0f} s; {path}: {trainer.describe_fit()}", flush=True)


if __name__ == "__main__":
    main()
