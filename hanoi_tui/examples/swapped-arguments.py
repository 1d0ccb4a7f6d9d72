def hanoi(n, source, spare, target):
    if n == 1:
        move(source, target)
    else:
        hanoi(n-1, source, target, spare)
        move(source, target)
        hanoi(n-1, spare, target, source)


def move(source, target):
    print(source, "->", target)


hanoi(3, "A", "B", "C")
