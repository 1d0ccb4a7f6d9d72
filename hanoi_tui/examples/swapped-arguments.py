def hanoi(n, source, spare, target):
    if n == 0:
        return
    hanoi(n - 1, source, target, spare)
    print(source, "->", target)
    hanoi(n - 1, spare, target, source)


hanoi(int(input("Disks? ")), "A", "B", "C")
