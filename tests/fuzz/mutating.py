"""Changes an input token by token, so that much of what comes out still parses."""

import re

_TOKEN = re.compile(r'''"""[^"]*"""|"[^"\n]{0,40}"|\d+(?:\.\d+)?|\w+|\.\.|[-+*/<>=!:]+| +|[\s\S]''')
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_EDGES = [0, 1, 2, 3, 59, 60, 61, 64, 1000, 5001, 10**6, 10**9, 2**31, 2**60, 2**61, 2**63, 2**64]
NUMBERS = [str(sign * (edge - less)) for edge in _EDGES for sign in (1, -1) for less in (0, 1)]
NUMBERS += ["0.5", "1e30", "1e-30", "1e3999", "9" * 400]
ODD_TEXT = [
    "é",
    "e\u0301",
    "数",
    "²",
    "٣",
    "\u201c",
    "\uff08",
    "\ufeff",
    "\x85",
    "\0",
    "\t",
    "\r",
    "\\",
]


def tokens_of(data):
    return _TOKEN.findall(data.decode(errors="surrogateescape"))


def _kind(token):
    first = token[0]
    if first.isalpha():
        return "word"
    if token.lstrip("-")[:1].isdigit():
        return "number"
    return "operator" if first in "-+*/<>=!%" else first


class Mutator:
    def __init__(self, seeds, words):
        self.donors = [tokens for tokens in map(tokens_of, seeds) if tokens]
        self.words = words
        self.alike = {}
        for token in sorted({token for donor in self.donors for token in donor} | set(words)):
            self.alike.setdefault(_kind(token), []).append(token)
        self.alike["number"] = NUMBERS

    def mutated(self, data, random):
        tokens = tokens_of(data)
        changes = [self._swap, self._number, self._graft] * 3 + [self._line] * 2 + [self._damage]
        for _ in range(random.choice([1, 1, 1, 1, 2, 3])):
            tokens = tokens or ["0"]
            random.choice([*changes, self._repeat])(tokens, _place(tokens, random), random)
        return "".join(tokens).encode(errors="surrogateescape")

    def _swap(self, tokens, at, random):
        """A token for another of its kind, from this input or from any."""
        kind = _kind(tokens[at])
        own = [token for token in tokens if _kind(token) == kind]
        tokens[at] = random.choice(random.choice([own, self.alike.get(kind, own)]))

    def _number(self, tokens, at, random):
        places = [place for place, token in enumerate(tokens) if _kind(token) == "number"]
        tokens[random.choice(places or [at])] = random.choice(random.choice([NUMBERS, "01234"]))

    def _graft(self, tokens, at, random):
        """A value for another, with the brackets that follow it."""
        donor = random.choice([tokens, tokens, random.choice(self.donors), self.words])
        start = _place(donor, random)
        end = start + 1 if donor is self.words else _end(donor, start)
        tokens[at : _end(tokens, at)] = donor[start:end]

    def _line(self, tokens, at, random):
        lines = "".join(tokens).split("\n")
        donor = random.choice([lines, "".join(random.choice(self.donors)).split("\n")])
        at = random.randrange(len(lines))
        lines[at : at + random.randrange(2)] = random.choice([[], [random.choice(donor)]])
        tokens[:] = _TOKEN.findall("\n".join(lines))

    def _damage(self, tokens, at, random):
        new = random.choice([[], [random.choice(self.words)], [random.choice(ODD_TEXT)]])
        tokens[at : at + random.randrange(3)] = new

    def _repeat(self, tokens, at, random):
        """Length and depth: a few tokens, or a pair of brackets, many times over."""
        times, end = random.choice([2, 3, 20, 99, 199, 250, 1200]), _end(tokens, at)
        inner = [place for place in range(at, end) if tokens[place] in _CLOSERS]
        if inner and random.randrange(2):
            head, body = tokens[at : inner[0] + 1], tokens[inner[0] + 1 : end - 1]
            tokens[at:end] = head * times + body + [tokens[end - 1]] * times
        else:
            tokens[at:at] = tokens[at : at + random.randint(1, 4)] * times


def _place(tokens, random):
    """Mostly that of a value or an operator."""
    for _ in range(3):
        at = random.randrange(len(tokens))
        if tokens[at][0] not in " \n,;:)]}":
            break
    return at


def _end(tokens, start):
    depth = 0
    for at in range(start, len(tokens)):
        depth += (tokens[at] in _CLOSERS) - (tokens[at] in _CLOSERS.values())
        if depth <= 0 and tokens[at + 1 : at + 2] not in (["("], ["["]):
            return at + 1
    return len(tokens)
