def grow(n, k):
    return n if k == 0 else grow(n * 10 ** 2500, k - 1) - 1

grow(7, 3)
