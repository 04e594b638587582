import torch
from torch import nn


class MultiHeadAttention(nn.Module):
    def __init__(self, d_model, n_heads, n_kv_heads=None):
        super().__init__()
        self.kv, self.d = n_kv_heads or n_heads, d_model // n_heads
        self.q_proj, self.o_proj = (nn.Linear(d_model, d_model, bias=False) for _ in "qo")
        self.k_proj, self.v_proj = (nn.Linear(d_model, self.kv * self.d, bias=False) for _ in "kv")
        self.register_buffer("true", torch.tensor(True))

    def forward(self, x, causal=False):
        B, T, _ = x.shape
        q, k, v = (p(x).view(B, T, self.kv, -1, self.d) for p in (self.q_proj, self.k_proj, self.v_proj))
        scores = torch.einsum("btgrd,bsgod->bgrts", q, k) * self.d**-0.5
        scores.masked_fill_(self.true.expand(T, T).triu(1) & causal, torch.finfo(x.dtype).min)
        return self.o_proj(torch.einsum("bgrts,bsgod->btgrd", scores.softmax(-1), v).reshape(x.shape))
