from grader.checks import mistake

post_norm = mistake(
    "The norms come after the sums",
    "That is the first transformer's order. GPT-2 normalizes what goes into each branch, and leaves the stream alone.",
    {
        "x + self.attend(self.ln_1(x))": "self.ln_1(x + self.attend(x))",
        "h + self.mlp(self.ln_2(h))": "self.ln_2(h + self.mlp(h))",
    },
)
stream_normalized = mistake(
    "A branch is added to the normalized copy",
    "Add it to the stream as it was before the norm.",
    {"h = x +": "h = self.ln_1(x) +", "= h + self.mlp": "= self.ln_2(h) + self.mlp"},
)
parallel = mistake("The MLP reads the block's input", "It reads the stream after attention.", {"ln_2(h)": "ln_2(x)"})
one_norm = mistake("`ln_1` serves both branches", "The MLP has its own norm, `ln_2`.", {"ln_2(h)": "ln_1(h)"})
not_causal = mistake(
    "A token can see later tokens",
    "It could copy what it must predict. Mask them.",
    {"is_causal=True": "is_causal=False"},
)
joined_by_reshape = mistake(
    "The heads are joined across tokens",
    "Bring `T` back in front of the heads before you reshape.",
    {"heads.transpose(1, 2)": "heads"},
)
no_positions = mistake(
    "The positions are not added",
    "Add row t of `position_embedding` to the token at position t.",
    {" + self.position_embedding(positions)": ""},
)
no_last_norm = mistake("`ln_f` is not applied", "It comes after the last block.", {"self.ln_f(x)": "x"})
table_detached = mistake(
    "The table gets no gradient from the logits",
    "Use `token_embedding.weight` itself, and not its `.data` or a copy.",
    {"self.token_embedding.weight": "self.token_embedding.weight.detach()"},
)
no_shift = mistake(
    "Each position predicts its own token",
    "The model has just read that one. Position t predicts token t + 1.",
    {"logits[:, :-1], tokens[:, 1:]": ["logits, tokens", "logits[:, :-1], tokens[:, :-1]"]},
)
summed = mistake("The costs are summed", "Take their mean.", {"flatten())": 'flatten(), reduction="sum")'})
cost_capped = mistake(
    "A very bad prediction costs too little",
    "An epsilon inside the logarithm caps the cost, and stops its gradient. Use `F.cross_entropy` or `log_softmax`.",
    {
        "F.cross_entropy(predictions.flatten(0, 1),": [
            f"F.nll_loss((predictions.flatten(0, 1).softmax(-1) + {epsilon}).log(),"
            for epsilon in (1e-8, 1e-9, 1e-10, 1e-12)
        ]
    },
)
