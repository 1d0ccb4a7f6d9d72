def eat(grid, row, col):
    if grid and grid[-1]:
        grid[-1].pop()
        eat(grid, row - 5, col + 50)
    elif grid:
        grid.pop()
        eat(grid, row + 9, col - 70)

def drain(items, low, high):
    if items:
        items.pop()
        drain(items, low - 100, high + 10 ** 20)

ring = [1, 2]
ring.append(ring)
eat([[1, 2], [3, 4]], 0, 0)
drain([3, 1, 2], 0, 2)
drain(ring, 0, 1)
