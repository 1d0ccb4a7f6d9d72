class Node:
    def __init__(self, value, rest=None):
        self.value, self.rest = value, rest

def depth(n, left):
    return n if left == 0 else depth(n, left - 1)

for n in ["abc", "²", "", None, True, -3, 1e300, float("nan"), 2j, b"\xff", (), [1], {1: 2}, {3}, Node(1), len]:
    depth(n, 1)
