import torch
from torch import Tensor


def distance_loss(points: Tensor, targets: Tensor) -> Tensor:
    """From two [B, D] tensors to a scalar."""
    raise NotImplementedError


if __name__ == "__main__":
    print(distance_loss(torch.tensor([[1.0, 2.0]]), torch.tensor([[4.0, 6.0]])), "should be 25")
