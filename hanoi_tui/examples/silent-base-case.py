def hanoi(n, source, spare, target):
    if n == 1:
        return
    hanoi(n - 1, source, target, spare)
    print(source, "->", target)
    hanoi(n - 1, spare, source, target)


hanoi(int(input("Disks? ")), "A", "B", "C")
