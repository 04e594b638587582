from torch import Tensor


def nearest_code(z: Tensor, codebook: Tensor) -> Tensor:
    distances = (z[..., None, :] - codebook).square().sum(dim=-1)
    return distances.argmin(dim=-1)


def quantize(z: Tensor, codebook: Tensor, beta: float = 0.25) -> tuple[Tensor, Tensor]:
    e = codebook[nearest_code(z, codebook)]
    z_q = z + (e - z).detach()
    codebook_term = (z.detach() - e).square()
    commitment_term = (z - e.detach()).square()
    loss = (codebook_term + beta * commitment_term).mean()
    return z_q, loss
