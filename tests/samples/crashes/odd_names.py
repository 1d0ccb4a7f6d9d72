Odd = type("a\nclass\x1b", (), {})
Failure = type("Fail\ture\n", (Exception,), {})

def down(n, thing, **more):
    if n == 0:
        raise Failure("first\nsecond \x1b[31m `tick")
    return down(n - 1, thing, **{"key\n": n, "": 0})

thing = Odd()
setattr(thing, "field\n", 1)
globals()["name\t\n"] = 2
down(2, thing)
