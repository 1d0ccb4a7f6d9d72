def nothing():
    todo.pop()
    return todo and nothing()

def stars(*n, last=None, **more):
    return n and stars(*n[1:], last=n[0], **more)

def many(a, b, c, d, e, f, g, h, i, j, k, l, m, *, n):
    return n and many(b, c, d, e, f, g, h, i, j, k, l, m, a, n=n - 1)

todo = [1, 2]
nothing()
stars(1, 2, x=1)
many(*range(13), n=2)
(lambda f: f(f, 2))(lambda f, n: n and f(f, n - 1))
