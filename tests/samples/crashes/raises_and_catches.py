def risky(n):
    try:
        return 1 / n + risky(n - 1)
    except ZeroDivisionError as error:
        raise KeyError("") from error
    finally:
        print()

try:
    risky(2)
except KeyError:
    pass
risky(1)
