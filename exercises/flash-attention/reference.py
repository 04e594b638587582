import math

import torch
from torch import Tensor


def flash_attention(q: Tensor, k: Tensor, v: Tensor, block: int) -> tuple[Tensor, Tensor]:
    (T, D), (S, E) = q.shape, v.shape
    m = q.new_full((T, 1), -math.inf)
    ell = q.new_zeros(T, 1)
    o = q.new_zeros(T, E)
    for start in range(0, S, block):
        keys = slice(start, start + block)
        s = q @ k[keys].T / math.sqrt(D)
        m_new = torch.maximum(m, s.amax(dim=1, keepdim=True))
        rescale = torch.exp(m - m_new)
        weights = torch.exp(s - m_new)
        ell = rescale * ell + weights.sum(dim=1, keepdim=True)
        o = rescale * o + weights @ v[keys]
        m = m_new
    output = o / ell
    logsumexp = (m + ell.log()).squeeze(1)
    return output, logsumexp
