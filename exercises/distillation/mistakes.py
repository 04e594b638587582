from grader.checks import mistake

TERMS = "log_p.exp() * (log_p - log_q)"
HARD = "F.cross_entropy(z, targets)"
MIX = "alpha * soft + (1 - alpha) * hard"

teacher_gets_a_gradient = mistake(
    "A gradient flows to the teacher",
    "Training would pull the teacher towards the student. Detach its logits.",
    {"teacher_logits.detach()": "teacher_logits"},
)
no_temperature_factor = mistake(
    "The soft term is not multiplied by T²",
    "Its gradient shrinks with the square of the temperature, and that factor makes up for it.",
    [{"temperature**2 * ": ""}, {"temperature**2 * ": "temperature * "}],
)
teacher_not_softened = mistake(
    "The teacher's logits are not divided by T",
    "Both models are compared at the same temperature.",
    {"v / temperature": "v"},
)
student_not_softened = mistake(
    "The student's logits are not divided by T in the soft term",
    "Both models are compared at the same temperature.",
    {"z / temperature": "z"},
)
hard_term_softened = mistake(
    "The hard term uses the temperature too",
    "The student will run at temperature 1, so that is where it meets the labels.",
    {HARD: "F.cross_entropy(z / temperature, targets)"},
)
divergence_reversed = mistake(
    "The divergence runs from the student to the teacher",
    "Each class is weighed by the teacher's probability. `F.kl_div` takes the student first.",
    {TERMS: "log_q.exp() * (log_q - log_p)"},
)
soft_cross_entropy = mistake(
    "The soft term is a cross-entropy",
    "It has the right gradient, but is too large by the teacher's entropy. The divergence is 0 when the models agree.",
    {TERMS: "log_p.exp() * -log_q"},
)
probabilities_for_logs = mistake(
    "The student's probabilities stand where their logs should",
    "`F.kl_div` takes no log of its first argument. Give it a log-softmax.",
    {TERMS: "log_p.exp() * (log_p - log_q.exp())"},
)
epsilon_in_the_log = mistake(
    "A small constant keeps the logs from going low",
    "A student that is sure and wrong then pays too little, and gets no gradient. `F.log_softmax` needs no such guard.",
    [{"(log_p - log_q)": f"(log_p - (log_q.exp() + {eps}).log())"} for eps in (1e-8, 1e-9, 1e-10, 1e-12)],
)
averaged_over_classes = mistake(
    "The divergence is averaged over the classes",
    'Sum over the classes, and average over the batch only. In `F.kl_div` that is `reduction="batchmean"`.',
    {".sum(dim=1)": ".mean(dim=1)"},
)
summed_over_the_batch = mistake(
    "The divergence is summed over the batch",
    "It then outweighs the hard term more with every row. Both are means.",
    {"kl.mean()": "kl.sum()"},
)
weights_swapped = mistake(
    "`alpha` weighs the hard term",
    "Some code does define it so. Here it is the weight of the soft term.",
    {MIX: "(1 - alpha) * soft + alpha * hard"},
)
hard_term_not_weighted = mistake(
    "The hard term has its full weight",
    "The two weights sum to 1, so it gets `1 - alpha`.",
    {MIX: "alpha * soft + hard"},
)
hard_term_underflows = mistake(
    "The hard term takes the log of a probability that has become 0",
    "Its logits are not divided by T, so they can lie 60 · T apart. Use `F.cross_entropy` or `log_softmax`.",
    {HARD: "F.nll_loss(z.softmax(dim=1).log(), targets)"},
)
