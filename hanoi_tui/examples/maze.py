def walk(maze, r, c):
    if maze[r][c] == "G":
        return True
    if maze[r][c] != ".":
        return False
    maze[r][c] = "x"
    return (walk(maze, r+1, c) or walk(maze, r, c+1)
            or walk(maze, r-1, c) or walk(maze, r, c-1))


plan = """
############
#..#.....#.#
##.#.#.#...#
#....#.###.#
#.##.#...#G#
############
"""
maze = [list(line) for line in plan.split()]
print(walk(maze, 1, 1))
