def search(items, goal, low, high):
    if low > high:
        return -1
    mid = (low + high) // 2
    if items[mid] == goal:
        return mid
    if goal < items[mid]:
        return search(items, goal, low, mid-1)
    return search(items, goal, mid+1, high)


numbers = [2, 5, 8, 12, 16, 23, 38, 56, 72, 91, 94, 99]
print(search(numbers, 56, 0, len(numbers) - 1))
