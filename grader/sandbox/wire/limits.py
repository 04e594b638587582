"""How large a reply may be. The judge refuses anything larger."""

ROOM = 64 << 10
"""The bytes of values that any reply may hold. A request whose right answer is large allows more."""
MAX_ROOM = 64 << 20
MARGIN = 16 << 10
"""What a reply may hold beyond its room, for each of its answers: names, descriptions and exceptions."""
NAMES_ROOM = 2 << 20
"""For a reply that lists what a module defines."""
MAX_ENTRIES = 1 << 20
MAX_RANK = 8
MAX_DEPTH = 8
MAX_NODES = 1 << 13
MAX_TEXT = 2000
MAX_ITEMS = 256
MAX_FRAMES = 12
MAX_VARIANTS = 20_000
