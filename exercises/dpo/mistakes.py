from grader.checks import mistake

no_shift = mistake(
    "Each token is scored by its own position",
    "The model has already read it there. The logits at t predict token t + 1.",
    {"log_p[:, :-1]": "log_p[:, 1:]"},
)
mask_not_shifted = mistake(
    "The mask is one place off",
    "It marks the tokens that are predicted, so cut it as you cut the tokens.",
    {"mask[:, 1:]": "mask[:, :-1]"},
)
mask_ignored = mistake(
    "The prompt and the padding count too", "Sum only where the mask is true.", {"(picked * counted)": "picked"}
)
averaged = mistake(
    "The tokens' log-probabilities are averaged",
    "A response's probability is the product of its tokens', so sum their logarithms.",
    {".sum(dim=1)": ".sum(dim=1) / counted.sum(dim=1)"},
)
not_normalized = mistake(
    "What is summed is not log-probabilities",
    "Take the log-softmax of the logits, over the vocabulary.",
    {"logits.log_softmax(dim=-1)": ["logits", "logits.softmax(dim=-1)", "logits.log_softmax(dim=1)"]},
)
swapped = mistake(
    "The loss favours the rejected response",
    "The sigmoid takes the chosen reward minus the rejected one. With `softplus`, negate that.",
    {"chosen - rejected": "rejected - chosen"},
)
no_reference = mistake(
    "The loss ignores the reference",
    "Each reward is measured from the reference's log-probability of the same response.",
    {"chosen - rejected": "beta * (policy_chosen - policy_rejected)"},
)
unstable = mistake(
    "A very wrong pair breaks the loss",
    "The sigmoid rounds to 0 there, and an epsilon only hides that. Use `F.logsigmoid`.",
    {"F.logsigmoid(margin)": ["margin.sigmoid().log()", "(margin.sigmoid() + 1e-8).log()"]},
)
kink = mistake(
    "The slope is wrong where the rewards are equal",
    "`abs`, `relu` and `clamp` have a kink at 0, which is where training starts. `F.logsigmoid` has none.",
    {
        "-F.logsigmoid(margin)": [
            f"{part} + (-margin.abs()).exp().log1p()" for part in ("(-margin).relu()", "(-margin).clamp(min=0)")
        ]
    },
)
summed = mistake("The pairs' losses are summed", "Take their mean.", {"losses.mean()": "losses.sum()"})
rewards_attached = mistake(
    "The rewards carry a gradient",
    "They are for logging. Detach them as you return them.",
    {"chosen.detach(), rejected.detach()": "chosen, rejected"},
)
rewards_unscaled = mistake(
    "The rewards leave out `beta`",
    "A reward is `beta` times the difference of the log-probabilities.",
    {"chosen.detach(), rejected.detach()": "chosen.detach() / beta, rejected.detach() / beta"},
)
log_probability_floored = mistake(
    "An unlikely token's log-probability is too high",
    "An epsilon or a floor inside the logarithm hides how unlikely it is. `log_softmax` needs neither.",
    {
        "logits.log_softmax(dim=-1)": [
            f"{guarded}.log()"
            for epsilon in (1e-8, 1e-9, 1e-10, 1e-12)
            for guarded in (f"(logits.softmax(-1) + {epsilon})", f"logits.softmax(-1).clamp(min={epsilon})")
        ]
    },
)
