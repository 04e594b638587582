from grader.checks import mistake

value_crosses = mistake(
    "The next episode's value counts in δ",
    "After a step that ends an episode, the next value belongs to a new one. Multiply it by c.",
    {"gamma * c * values": "gamma * values"},
)
advantage_crosses = mistake(
    "Advantage flows back from the next episode",
    "c is needed twice: on the next value, and on the next advantage.",
    {"lam * c[t] * A": "lam * A"},
)
done_inverted = mistake(
    "The future counts only where the episode has ended", "c is 1 where `dones` is false.", {"(~dones)": "dones"}
)
done_shifted = mistake(
    "An episode is cut one step early",
    "`dones[t]` says that it ended with step t, so step t uses row t of `dones`, not the next row.",
    {"(~dones)": ["(~torch.cat([dones[1:], dones[-1:]]))", "(~torch.cat([dones[1:], dones[:1] & False]))"]},
)
no_bootstrap = mistake(
    "The last row of `values` is not used",
    "The rollout stops there, but the episode may not. The last step's δ needs that forecast.",
    {"values[1:]": "torch.cat([values[1:-1], 0 * values[-1:]])"},
)
forwards = mistake(
    "The advantages build up forwards in time",
    "An action is credited with what comes after it, so start at the last step.",
    {"reversed(range(T))": "range(T)"},
)
no_gamma = mistake("Later advantages fade by λ alone", "They fade by γ · λ at each step.", {"gamma * lam": "lam"})
no_lambda = mistake("`lam` has no effect", "Later advantages fade by γ · λ at each step.", {"gamma * lam": "gamma"})
undiscounted_value = mistake(
    "The next value is not discounted by γ",
    "δ takes γ times the next value, and λ plays no part in it.",
    {"rewards + gamma *": ["rewards +", "rewards + lam * gamma *"]},
)
wrong_returns = mistake(
    "The returns add the wrong thing to the advantages",
    "An advantage is measured from the forecast before its step, so add `values[:T]` back.",
    {"advantages + values[:T]": ["advantages + values[1:]", "advantages + rewards"]},
)
divided_by_powers = mistake(
    "Dividing by powers of γ · λ overflows",
    "Over a long rollout, the powers become too small to divide by. Work backwards, one step at a time.",
    {"gamma * lam * c[t] * A": "c[t] * A * (gamma * lam) * (w := A.new_tensor(gamma * lam or 1) ** t) / w"},
)
