"""Halves a request until PyTorch can meet it, as a search for a batch size does."""

import torch

elements = 1 << 46
while True:
    try:
        batch = torch.ones(elements, device="cuda")
        break
    except torch.cuda.OutOfMemoryError:
        elements //= 1024
assert batch[-1].item() == 1
