def lcs(a, b, i, j, memo):
    if i == len(a) or j == len(b):
        return 0
    if memo[i][j] is None:
        if a[i] == b[j]:
            memo[i][j] = 1 + lcs(a, b, i + 1, j + 1, memo)
        else:
            memo[i][j] = max(lcs(a, b, i + 1, j, memo), lcs(a, b, i, j + 1, memo))
    return memo[i][j]
x, y = "ABCBD", "BDCA"
print(lcs(x, y, 0, 0, [[None] * len(y) for _ in x]))
