import torch


def flash_attention(q, k, v, block):
    top = torch.full_like(q[:, :1], -torch.inf)
    total = weighted = 0
    for keys, values in zip(k.split(block), v.split(block), strict=True):
        scores = (q[:, None] * keys).sum(-1) / q.shape[1] ** 0.5
        new_top = torch.maximum(top, scores.amax(1, keepdim=True))
        weights, fade = (scores - new_top).exp(), (top - new_top).exp()
        total = fade * total + weights.sum(1, keepdim=True)
        weighted = fade * weighted + (weights[..., None] * values).sum(1)
        top = new_top
    return weighted / total, (top + total.log())[:, 0]
