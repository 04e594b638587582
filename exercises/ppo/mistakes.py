from grader.checks import mistake

no_minus = mistake(
    "The loss has the wrong sign",
    "The paper maximizes the gain. An optimizer minimizes, so return minus its mean.",
    {"-gains": "gains"},
)
summed = mistake("The gains are summed", "Take their mean over the N actions.", {".mean()": ".sum()"})
only_clamped = mistake(
    "Every ratio outside the range is clipped",
    "A move in the wrong direction must keep its gradient. Take the minimum with the unclipped gain.",
    {"torch.minimum(r * advantages, clipped * advantages)": "clipped * advantages"},
)
never_clipped = mistake(
    "Nothing is clipped",
    "Compare the plain gain with the gain of the clamped ratio. `clamp` returns a new tensor.",
    {"r.clamp(1 - clip, 1 + clip)": "r"},
)
minimum_of_ratios = mistake(
    "The minimum is taken before the advantage is applied",
    "A negative advantage turns the order round. Multiply first, and then compare.",
    {"torch.minimum(r * advantages, clipped * advantages)": "torch.minimum(r, clipped) * advantages"},
)
optimistic = mistake(
    "The better of the two gains is taken",
    "Take the smaller gain. The maximum is right only once both have been negated.",
    {"torch.minimum": "torch.maximum"},
)
ratio_inverted = mistake(
    "The ratio is upside down", "It is new over old.", {"log_probs - old_log_probs": "old_log_probs - log_probs"}
)
ratio_of_logs = mistake(
    "The ratio is not one of probabilities",
    "The inputs are logarithms. Subtract them, and then exponentiate.",
    {"torch.exp(log_probs - old_log_probs)": ["log_probs / old_log_probs", "log_probs - old_log_probs"]},
)
clipped_in_logs = mistake(
    "The range is e to the ±clip",
    "Clamp the ratio itself, to 1 − clip and 1 + clip, and not its logarithm to ±clip.",
    {"1 - clip, 1 + clip": "torch.e**-clip, torch.e**clip"},
)
fixed_clip = mistake("The clip is always 0.2", "Use the `clip` that was passed.", {"1 - clip, 1 + clip": "0.8, 1.2"})
normalized = mistake(
    "The advantages are normalized",
    "Many trainers do that before they call the loss. Here, use them as they are.",
    {"    gains =": "    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)\n    gains ="},
)
log_ratio_capped = mistake(
    "The ratio has a cap of its own",
    "Some trainers clamp its logarithm, to be safe. Here a move in the wrong direction counts in full, however large.",
    {"exp(log_probs - old_log_probs)": [f"exp((log_probs - old_log_probs).clamp(-{n}, {n}))" for n in (5, 10, 20)]},
)
