"""Small solvers, from which many tests make their own programs."""

HANOI = """\
def hanoi(n, a, b, c):
    if n:
        hanoi(n - 1, a, c, b)
        print(a, "->", c)
        hanoi(n - 1, b, a, c)
"""
SOLVE = "hanoi(3, 'A', 'B', 'C')\n"
ON_LISTS = HANOI.replace('print(a, "->", c)', "c.append(a.pop())")
LOOP = """\
def solve(n):
    pegs = "ABC" if n % 2 else "ACB"
    for m in range(1, 2**n):
        print(pegs[(m & m - 1) % 3], "->", pegs[((m | m - 1) + 1) % 3])
"""
