from grader.checks import mistake

MAXIMUM = "torch.maximum(m, s.amax(dim=1, keepdim=True))"

unscaled = mistake(
    "The scores are not divided by √D",
    "They are the scores of ordinary attention, and the log-sum-exp is that of the scaled ones.",
    {" / math.sqrt(D)": ""},
)
wrong_scale = mistake(
    "The scores are divided by the wrong size",
    "Divide by the square root of D, the length of a query.",
    {"math.sqrt(D)": ["D", "math.sqrt(E)", "math.sqrt(block)"]},
)
output_not_rescaled = mistake(
    "The running output is not rescaled",
    "It was summed under the old maximum, just as ℓ was. Multiply both by the same factor.",
    {"rescale * o": "o"},
)
sum_not_rescaled = mistake(
    "The running sum ℓ is not rescaled",
    "It was summed under the old maximum, just as the output was. Multiply both by the same factor.",
    {"rescale * ell": "ell"},
)
nothing_rescaled = mistake(
    "Earlier blocks are not converted to the new maximum",
    "Multiply both sums by `exp(m - m_new)`. If you do, see whether `m` was overwritten first, which makes that 1.",
    {"torch.exp(m - m_new)": "1"},
)
last_block_dropped = mistake(
    "The last, shorter block is left out",
    "`block` need not divide S. Step through `range(0, S, block)`, and let the last slice be short.",
    {"range(0, S, block)": "range(0, S // block * block, block)"},
)
whole_table = mistake(
    "All the keys are scored at once",
    "The result is right, but that table is what FlashAttention avoids. Take `block` keys at a time.",
    {"(T, D), (S, E) = q.shape, v.shape": "(T, D), (S, E), block = q.shape, v.shape, len(k)"},
)
no_maximum = mistake(
    "The scores go into `exp` as they are",
    "In float32 that overflows above 88. Subtract each query's running maximum first.",
    {MAXIMUM: "torch.zeros_like(m)"},
)
maximum_from_zero = mistake(
    "The running maximum starts at 0",
    "If all of a query's scores are very low, every weight then underflows to 0. Start at `-inf`.",
    {"-math.inf": "0.0"},
)
block_maximum = mistake(
    "The maximum is that of the latest block alone",
    "When it falls, the rescaling factor can overflow. Keep the larger of the old maximum and the block's.",
    {MAXIMUM: "s.amax(dim=1, keepdim=True)"},
)
not_divided = mistake(
    "The output is never divided by ℓ",
    "The weights sum to ℓ, not to 1. Divide once, after the last block.",
    {"output = o / ell": "output = o"},
)
maximum_not_added = mistake(
    "The log-sum-exp lacks the maximum",
    "ℓ sums `exp(s - m)`, so its logarithm is too small by `m`.",
    {"m + ell.log()": "ell.log()"},
)
column_returned = mistake(
    "The log-sum-exp is a column",
    "It should be `[T]`. Drop the axis of size 1 that you kept for broadcasting.",
    {".squeeze(1)": ""},
)
