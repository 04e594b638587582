from grader.checks import mistake

SCATTER = "torch.zeros_like(probs).scatter(-1, order, ranked * inside)"
DRAW = "torch.multinomial(filtered, 1).squeeze(1)"

crossing_token_dropped = mistake(
    "The token that reaches p is dropped",
    "What is left then falls short of p. Keep a token if the total before it is still below p.",
    {"before < p": ["before + ranked < p", "(before + ranked < p) | (before == 0)"]},
)
sorted_upwards = mistake(
    "The least likely tokens are kept",
    "`sort` puts the smallest first unless you pass `descending=True`.",
    {"descending=True": "descending=False"},
)
left_sorted = mistake(
    "The result is in sorted order",
    "A token's id is its column, so send each probability back to the column that it came from.",
    {SCATTER: "ranked * inside"},
)
sorted_again = mistake(
    "The sort is applied a second time, not undone",
    "`gather` with the sort's indices repeats the shuffle. Undo it with `scatter`, or with those indices' `argsort`.",
    {SCATTER: ["(ranked * inside).gather(-1, order)", "probs * inside.gather(-1, order)"]},
)
not_rescaled = mistake(
    "The kept probabilities are not rescaled",
    "Divide them by their row's total, so that they sum to 1.",
    {" / nucleus.sum(dim=-1, keepdim=True)": ""},
)
rescaled_wrongly = mistake(
    "The kept probabilities are divided by the wrong total",
    "Each row has its own total, which is usually more than p.",
    {"nucleus.sum(dim=-1, keepdim=True)": ["p", "nucleus.sum()"]},
)
temperature_multiplies = mistake(
    "The logits are multiplied by the temperature",
    "Divide by it: a low temperature should make the likeliest tokens likelier still.",
    {"logits / temperature": "logits * temperature"},
)
temperature_ignored = mistake(
    "The temperature has no effect",
    "Divide the logits by it before the softmax. Dividing the probabilities cancels when they are rescaled.",
    {"logits / temperature": "logits"},
)
filter_before_temperature = mistake(
    "The nucleus is chosen before the temperature is applied",
    "The temperature changes how many tokens it takes to reach p, so it comes first.",
    {"filtered = top_p_filter(probs, p)": "filtered = probs * (top_p_filter(logits.softmax(-1), p) > 0)"},
)
not_filtered = mistake(
    "Tokens are drawn from outside the nucleus",
    "Filter the probabilities with p before you draw.",
    {"filtered = top_p_filter(probs, p)": "filtered = probs"},
)
greedy = mistake(
    "The likeliest token is always taken",
    "That is greedy decoding. Draw at random, in proportion to the filtered probabilities.",
    {DRAW: "filtered.argmax(-1)"},
)
column_returned = mistake(
    "The tokens come back as a column",
    "`multinomial` gives `[B, 1]`. Drop that last axis.",
    {".squeeze(1)": ""},
)
softmax_overflows = mistake(
    "The softmax overflows at a low temperature",
    "A logit of 10 at a temperature of 0.01 needs e to the 1,000. Use `torch.softmax`, or subtract each row's maximum.",
    {"torch.softmax(logits / temperature, dim=-1)": "(e := (logits / temperature).exp()) / e.sum(-1, keepdim=True)"},
)
