def 移す(n, 元, 先, 予備):
    if n:
        移す(n - 1, 元, 予備, 先)
        print(f"Move disk {n} from {元} to {先}")
        移す(n - 1, 予備, 先, 元)

移す(2, "左の柱" * 6, "❤️\t", "e\u0301\x1b")
