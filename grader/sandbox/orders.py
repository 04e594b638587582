"""What the judge and the template say to each other. A message is an order, a process id and an exit code."""

import struct
from enum import IntEnum

MESSAGE = struct.Struct("iii")


class Order(IntEnum):
    FORK = 0
    """The template answers with FORKED."""
    FORK_AND_REHEARSE = 1
    KILL = 2
    FORKED = 3
    EXITED = 4
