from grader.checks import mistake

STD = "torch.exp(log_var / 2)"
NOISE = "torch.randn_like(mean)"
SHARES = "(mean**2 + variance - 1 - log_var) / 2"

scaled_by_the_variance = mistake(
    "The noise is scaled by the variance",
    "It must be scaled by the standard deviation, whose log is half of `log_var`.",
    {STD: "torch.exp(log_var)"},
)
halved_after_exp = mistake(
    "The variance is halved, not its log",
    "A square root halves the log. Divide by 2 before `exp`.",
    {STD: "torch.exp(log_var) / 2"},
)
uniform_noise = mistake(
    "The noise is uniform",
    "`rand` lies between 0 and 1. The standard normal is `randn`.",
    {NOISE: "torch.rand_like(mean)"},
)
rows_share_the_noise = mistake(
    "All the rows share their noise",
    "Draw a number for every entry, in the whole shape `[B, D]`.",
    {NOISE: "torch.randn_like(mean[0])"},
)
same_noise_every_call = mistake(
    "Every call draws the same noise",
    "Do not set a seed in the function, or keep the noise.",
    {NOISE: "torch.randn(mean.shape, generator=torch.Generator().manual_seed(0))"},
)
sampled_directly = mistake(
    "The draw passes no gradient back",
    "`torch.normal` and `.sample()` draw the right numbers, but hide how they depend on the inputs. "
    "Draw plain noise, and do the arithmetic yourself.",
    {"mean + std * noise": "torch.normal(mean, std)"},
)
sign_of_the_bound = mistake(
    "The divergence has the wrong sign",
    "The paper's equation 10 shows its negative, as part of a bound to maximize. A divergence is never below 0.",
    {"return shares": "return -shares"},
)
half_missing = mistake(
    "The divergence is twice too large",
    "The whole sum is multiplied by ½.",
    {SHARES: "mean**2 + variance - 1 - log_var"},
)
one_missing = mistake(
    "The divergence lacks its constant",
    "The gradients are right, but the prior itself must give 0. Each entry's share has a −1.",
    {"variance - 1": "variance"},
)
variance_squared = mistake(
    "The variance is squared again",
    "`log_var.exp()` is σ² already.",
    {"log_var.exp()": "log_var.exp() ** 2"},
)
averaged_over_the_code = mistake(
    "A row's entries are averaged",
    "The divergences of independent coordinates add up.",
    {".sum(dim=1)": ".mean(dim=1)"},
)
reduced_over_the_batch = mistake(
    "The rows are reduced to one number",
    "Return one divergence for each row, and leave the batch to the caller.",
    [{".sum(dim=1)": ".sum()"}, {".sum(dim=1)": ".sum(dim=1).mean()"}],
)
log_var_clamped = mistake(
    "The divergence is wrong for a tiny or huge variance",
    "Some libraries clamp `log_var`, to be safe. Here any real number is valid, so use it as it is.",
    {
        "    variance =": [
            f"    log_var = log_var.clamp({low}, {high})\n    variance ="
            for low, high in ((-10, 10), (-20, 20), (-30, 20))
        ]
    },
)
