from grader.checks import mistake

whole_batch = mistake(
    "The statistics do not come from the prompt's own row",
    "An answer is compared only with the other answers to the same prompt, along axis 1.",
    {"mean(dim=1, keepdim=True)": "mean()", "std(dim=1, keepdim=True)": "std()"},
)
biased = mistake(
    "The deviation is the biased one", "Its variance divides by G − 1 here.", {"std(dim=1": "std(correction=0, dim=1"}
)
eps_misplaced = mistake(
    "`eps` is not added to the deviation",
    "Add the `eps` that was passed, after the root. It keeps a row of equal rewards from giving 0/0.",
    {"(std + eps)": ["std", "(std**2 + eps).sqrt()", "std.clamp(min=eps)", "(std + 1e-4)"]},
)
over_all_tokens = mistake(
    "The mean is over all the batch's tokens at once",
    "Then long answers weigh more. Average within each row first, and then over the rows.",
    {"/ mask.sum(dim=1)": "/ mask.sum() * len(mask)"},
)
padded_length = mistake(
    "A row is not divided by its number of true tokens",
    "Sum the row's true tokens, and divide by how many they are.",
    {" / mask.sum(dim=1)": [" / mask.shape[1]", ""]},
)
only_clamped = mistake(
    "Every ratio outside the range is clipped",
    "A move in the wrong direction must keep its gradient. Take the minimum with the unclipped gain.",
    {"minimum(r * A, r.clamp(1 - clip, 1 + clip) * A)": "mul(r.clamp(1 - clip, 1 + clip), A)"},
)
ratio_to_reference = mistake(
    "The ratio compares with the reference",
    "It compares with the old policy, which wrote the answer.",
    {"log_probs - old_log_probs": "log_probs - ref_log_probs"},
)
gap_reversed = mistake(
    "The gap d has the wrong sign",
    "It is the reference's log-probability minus the policy's.",
    {"ref_log_probs - log_probs": "log_probs - ref_log_probs"},
)
penalty_rewarded = mistake(
    "The penalty is subtracted", "The gain is negated to make a loss, but the penalty is not.", {"+ beta": "- beta"}
)
gain_minimized = mistake("The gain is not negated", "An optimizer minimizes, so subtract it.", {"-gains": "gains"})
zero_losses_not_counted = mistake(
    "Tokens whose loss is 0 are left out of the mean",
    "A true token can have a loss of exactly 0. Count the tokens with the mask.",
    {" / mask.sum(dim=1)": " / (losses * mask != 0).sum(dim=1).clamp(min=1)"},
)
difference_capped = mistake(
    "A difference of log-probabilities is capped",
    "Some trainers clamp it before `exp`, to be safe. Here it counts in full, however large.",
    [
        {gap: f"({gap}).clamp(-{cap}, {cap})"}
        for gap in ("log_probs - old_log_probs", "ref_log_probs - log_probs")
        for cap in (10, 20)
    ],
)
