from reference import learn_merges

from grader.checks import Draw, Learner, Tier, basics, check, probe

ALPHABETS = ["ab", "aAb", ".*\\1", "_|,#", "(+[$", "</w>", "é語🙂"]


def corpus(draw: Draw, letters: str = "abc") -> dict[str, int]:
    """Few letters and small counts, so that runs, repeats and ties are common."""
    words = ["".join(letters[i] for i in draw.ids(len(letters), draw.size(3, 8))) for _ in range(draw.size(2, 7))]
    return {word: draw.size(1, 4) for word in words}


def word_and_merges(draw: Draw) -> tuple[object, ...]:
    words = corpus(draw)
    return "".join(list(words)[:2]), learn_merges(words, draw.size(2, 9))


encoding = basics("encode", word_and_merges)
learning = basics("learn_merges", lambda draw: (corpus(draw), draw.size(2, 9)))


@check(Tier.T1)
def new_word(learner: Learner) -> None:
    """A new word is built from known pieces, and other characters stay single."""
    learner.encode("slowly", [("l", "o"), ("lo", "w"), ("lo", "t")]).matches(["s", "low", "l", "y"], "l + o, lo + w.")
    learner.encode("low", []).matches(["l", "o", "w"], "There are no merges.")
    learner.encode("a", [("a", "a")]).matches(["a"], "One character has no neighbour.")


@check(Tier.T1)
def applying(learner: Learner) -> None:
    """Merges apply in order, from left to right, everywhere, and to whole pieces only."""
    learner.encode("abc", [("b", "c"), ("a", "b")]).matches(["a", "bc"], "b + c comes first, and uses up the b.")
    learner.encode("aaa", [("a", "a")]).matches(["aa", "a"], "The left pair uses up the middle a.")
    learner.encode("abab", [("a", "b")]).matches(["ab", "ab"], "The pair occurs twice.")
    learner.encode("abc", [("a", "b"), ("b", "c")]).matches(["ab", "c"], "The b of ab is no longer a piece.")
    learner.encode("abc", [("b", "c"), ("a", "b"), ("ab", "c")]).matches(["a", "bc"], "(a, bc) is not (ab, c).")


@check(Tier.T1)
def counting(learner: Learner) -> None:
    """Every position counts as often as its word, afresh in each round."""
    merges = [("l", "o"), ("lo", "w"), ("lo", "t")]
    learner.learn_merges({"low": 5, "lot": 2, "owl": 1}, 3).matches(merges, "Their counts are 7, then 5, then 2.")
    learner.learn_merges({"ab": 1000, "cd": 1001}, 1).matches([("c", "d")], "1001 beats 1000.")
    learner.learn_merges({"bbb": 2, "ac": 3}, 1).matches([("b", "b")], "b b stands at two positions: 2 · 2 beats 3.")
    learner.learn_merges({"aaa": 2}, 2).matches([("a", "a"), ("aa", "a")], "a a a becomes aa a.")


@check(Tier.T1)
def ties(learner: Learner) -> None:
    """On a tie the smallest pair wins."""
    learner.learn_merges({"bc": 2, "ad": 2, "cb": 2}, 1).matches([("a", "d")], "All three count 2.")
    merges = [("a", "b"), ("a", "z"), ("ab", "c")]
    learner.learn_merges({"abc": 2, "ab": 1, "az": 2}, 3).matches(merges, "(a, z) < (ab, c), because a < ab.")


@check(Tier.T1)
def stopping(learner: Learner) -> None:
    """Learning stops after n merges, or when no pair is left."""
    learner.learn_merges({"ab": 1}, 3).matches([("a", "b")], "After one merge the word is whole.")
    learner.learn_merges({"a": 2, "b": 3}, 2).matches([], "No pair spans two words.")
    learner.learn_merges({"ab": 2}, 0).matches([], "n is 0.")


@check(Tier.T2)
def encodes_any_characters(learner: Learner, draw: Draw) -> None:
    """Words with capitals, punctuation and other scripts are encoded like any other."""
    for letters in ALPHABETS:
        words = corpus(draw, letters) | {letters * 2: 9}
        learner.encode("".join(words), learn_merges(words, 8))


@check(Tier.T2)
def learns_any_characters(learner: Learner, draw: Draw) -> None:
    """Merges are learnt from any characters, until every word is whole."""
    for letters in ALPHABETS:
        learner.learn_merges(corpus(draw, letters) | {letters * 2: 2}, 60)


@probe
def whole_pieces(learner: Learner) -> None:
    learner.learn_merges({"ab": 4, "bc": 3, "abc": 2}, 3)
    learner.learn_merges({"abab": 2}, 2)
