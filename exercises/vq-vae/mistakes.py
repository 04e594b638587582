from grader.checks import mistake

DISTANCES = "(z[..., None, :] - codebook).square().sum(dim=-1)"
STRAIGHT = "z_q = z + (e - z).detach()"

largest_product = mistake(
    "The code with the largest dot product is chosen",
    "That favours long codes. The distance also depends on each code's own length.",
    {DISTANCES: "-z @ codebook.T"},
)
absolute_distance = mistake(
    "Distance is the sum of absolute differences",
    "Use the Euclidean distance: square the differences before you sum them.",
    {DISTANCES: "(z[..., None, :] - codebook).abs().sum(dim=-1)"},
)
farthest = mistake(
    "The farthest code is chosen",
    "Take the smallest distance. If you expanded the square, check the sign of the dot product.",
    {"argmin": "argmax"},
)
plain_lookup = mistake(
    "The gradient of z_q goes to the codebook, and not to z",
    "A plain lookup cuts the encoder off from the decoder. Give `z_q` the code's value and the gradient of `z`.",
    {STRAIGHT: ["z_q = e", "z_q = z + (e - z)"]},
)
both_get_it = mistake(
    "The gradient of z_q reaches the codebook too",
    "It should go to `z` alone. Detach the code as well.",
    {STRAIGHT: "z_q = e + z - z.detach()"},
)
nothing_replaced = mistake(
    "z_q has the values of z",
    "The decoder must see the codes. Only the gradient acts as if nothing was replaced.",
    {STRAIGHT: ["z_q = e + (z - e).detach()", "z_q = z + 0"]},
)
beta_on_codebook = mistake(
    "Beta weighs the codebook term",
    "The value is the same, but the gradients are not. Beta belongs to the term that moves `z`, where `e` is detached.",
    {"codebook_term + beta * commitment_term": "beta * codebook_term + commitment_term"},
)
no_stop_gradient = mistake(
    "Both terms move both z and the codebook",
    "Detach `z` in the codebook term, and `e` in the commitment term.",
    {"(z.detach() - e)": "(z - e)", "(z - e.detach())": "(z - e)"},
)
loss_from_output = mistake(
    "The codebook term moves z in place of the codebook",
    "After the straight-through step, `z_q` leads back only to `z`. Make the loss from the rows that you looked up.",
    {"(z.detach() - e)": "(z.detach() - z_q)"},
)
no_commitment = mistake(
    "The commitment term is missing",
    "Add beta times the mean squared difference, with the codes detached.",
    {" + beta * commitment_term": ""},
)
summed = mistake(
    "The squared differences are summed",
    "Take the mean over all entries, those along the last axis too.",
    {".mean()": [".sum()", ".sum(-1).mean()"]},
)
