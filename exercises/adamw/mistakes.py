from grader.checks import mistake

DECAY = "p *= 1 - lr * decay"
DIVISOR = "(v_hat.sqrt() + eps)"
COUNT = 't = state.get("t", 0) + 1'
STORE = "state.update(t=t, m=m, v=v)"

l2_penalty = mistake(
    "The decay goes through the gradient",
    "That is Adam with an L2 penalty, which the paper argues against. Shrink the weight itself.",
    {"g = p.grad": "g = p.grad + decay * p", DECAY: "pass"},
)
no_decay = mistake(
    "The weights are not decayed",
    "This is plain Adam. Shrink each weight before you move it.",
    {DECAY: "pass"},
)
decay_without_lr = mistake(
    "The decay is not multiplied by `lr`",
    "The paper keeps the two apart. Here, as in PyTorch, a step takes off the share `lr * weight_decay`.",
    {DECAY: "p *= 1 - decay"},
)
decay_comes_last = mistake(
    "The decay comes after the move",
    "That shrinks the move too. Decay the weight as it was before this step.",
    {"p -= lr * m_hat": "p -= (1 - lr * decay) * lr * m_hat"},
)
no_correction = mistake(
    "The moving means are not corrected",
    "They start at 0, so at first they are too small. Divide each by `1 - beta**t`.",
    {"m / (1 - beta1**t)": "m", "v / (1 - beta2**t)": "v"},
)
correction_without_the_power = mistake(
    "The correction is always that of the first step",
    "It should fade as the means fill up. Raise each beta to a count of steps that lasts between calls.",
    {COUNT: "t = 1"},
)
corrected_means_stored = mistake(
    "The corrected means are kept for the next step",
    "They are then corrected again and again. Keep `m` and `v`, and divide copies of them.",
    {STORE: "state.update(t=t, m=m_hat, v=v_hat)"},
)
means_forgotten = mistake(
    "The moving means start from 0 at every step",
    "`m = beta1 * m + ...` makes a new tensor. Put it back into `self.state[p]`, or update the old one in place.",
    {STORE: "state.update(t=t)"},
)
eps_under_the_root = mistake(
    "`eps` is under the square root",
    "Norm layers put it there, but Adam adds it to the root.",
    {DIVISOR: "(v_hat + eps).sqrt()"},
)
eps_before_the_correction = mistake(
    "`eps` is added before the correction",
    "Folding both corrections into the step size enlarges `eps` at first. Add it to the root of the corrected mean.",
    {DIVISOR: "(v_hat.sqrt() + eps / (1 - beta2**t) ** 0.5)"},
)
one_count_for_all = mistake(
    "All parameters share one count of steps",
    "A parameter that had no gradient for a while has younger means. Keep a count for each, in `self.state[p]`.",
    {"for group in": "self.t = getattr(self, 't', 0) + 1\n        for group in", COUNT: "t = self.t"},
)
group_settings_ignored = mistake(
    "The constructor's settings are used for every group",
    "A group may have its own, and a scheduler changes them. Read them from the group at each step.",
    {"group[name]": "self.defaults[name]"},
)
not_in_place = mistake(
    "The parameters never change",
    "`p = p - ...` makes a new tensor, which the model never sees. Change `p` in place.",
    {DECAY: "p = p * (1 - lr * decay)"},
)
zero_setting_replaced = mistake(
    "A group's setting of 0 is replaced by the constructor's",
    "0 is a setting like any other: biases often get a group with no decay. Use the group's value as it is.",
    {"group[name]": "(group[name] or self.defaults[name])"},
)
