def factorial(n):
    if n == 0:
        return 1
    else:
        rest = factorial(n-1)
        return n * rest


print(factorial(4))
