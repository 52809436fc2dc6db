"""Times a training step of a small network in PyTorch, and prints it as bench/memory_subject does."""

import sys
import timeit

import torch

steps = 200 // int(sys.argv[1])
model = torch.nn.Sequential(torch.nn.Linear(1024, 4096), torch.nn.GELU(), torch.nn.Linear(4096, 10)).cuda()
optimiser = torch.optim.AdamW(model.parameters())
inputs = torch.randn(512, 1024, device="cuda")
labels = torch.randint(10, (512,), device="cuda")


def step() -> float:
    optimiser.zero_grad()
    loss = torch.nn.functional.cross_entropy(model(inputs), labels)
    loss.backward()
    optimiser.step()
    return float(loss.item())


batches = timeit.repeat(step, number=steps, repeat=10)
print("training", min(batches) / steps * 1e6)
