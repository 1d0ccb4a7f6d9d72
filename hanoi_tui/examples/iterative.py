def hanoi(n, source, spare, target):
    pegs = [source, spare, target]
    if n % 2 == 0:
        pegs = [source, target, spare]
    for k in range(1, 2**n):
        here = pegs[(k & k-1) % 3]
        there = pegs[((k | k-1) + 1) % 3]
        print(here, "->", there)


hanoi(3, "A", "B", "C")
