"""What is shown before a task is set. A page fits two lines of 80 columns."""

from hanoi_tui.course import exercise_code
from hanoi_tui.course.exercise import Page, Show
from hanoi_tui.puzzle.rules import Peg

_WITH_CODE = "code", "stack"

# fmt: off
WELCOME = Show(5, (
    Page("Recursion solves a problem by solving a smaller one of its kind. You will see it on this "
         "puzzle, and then write your own. You need functions and `if`."),
))
RULES = Show(2, (
    Page("There are three pegs: A, B and C. The disks on A are a tower, and the goal is to get the "
         "whole tower to C."),
    Page("A move takes the top disk of one peg to another. Here disk 1, the smallest, goes from A "
         "to B.", 1),
    Page("A larger disk may never lie on a smaller one. So disk 2 cannot go to B, but it can go "
         "to C.", 2),
    Page("Disk 1 follows it, and the tower is on C. That took three moves. Now it is "
         "your turn.", 3),
))
BLOCK = Show(4, (
    Page("Disk 4 has to get to C, but it is under all the others. Suppose that we could carry "
         "those as one piece: a block."),
    Page("First the block goes aside, to the peg that disk 4 does not need.", 7),
    Page("Then the largest disk goes across.", 8),
    Page("And the block goes on top. Three goes, however tall the tower is.", 15),
))
OPEN_BLOCK = Show(3, (
    Page("Here is a block of two disks. It has to go aside, from A to B."),
    Page("In one go, it looks like this. Now we take that back, and open the block.", 3),
    Page("The block is only a smaller tower, and you know how to move a tower of two."),
    Page("Its top disk goes aside...", 1),
    Page("...its largest disk goes across...", 2),
    Page("...and its top disk goes on top. The block is on B, by real moves. Any block can be "
         "opened like this.", 3),
))
ROLES = Show(2, (
    Page("A block does not always go from A to C. The peg that it leaves is its source, and the "
         "peg that it must reach is its target."),
    Page("The third peg is the spare, where disks can wait. Disk 1 goes from the source to the "
         "spare.", 1),
    Page("Disk 2 goes from the source to the target.", 2),
    Page("Disk 1 goes from the spare to the target. Said in roles, these three moves fit any pegs.",
         3),
), source=Peg.B, target=Peg.A, roles=True)
FOLD = Show(4, (
    Page("`hanoi` is told the number of disks, `n`. Lines 5 to 7 are those of `move_four`, with "
         "`hanoi(n-1, ...)` to carry the block.", step=0),
    Page("A function that calls itself for a smaller job is recursive. Here n is 4, so line 5 "
         "calls it for 3 disks.", step=0, beat=2),
    Page("The calls get smaller until n is 1. One disk needs no call, so line 3 just moves it. "
         "That is the base case: it stops the recursion.", step=3, beat=2),
    Page("But you need not follow all that. Back where n is 4: trust line 5 to carry its block, "
         "just as `move_three` did.", step=21),
    Page("Line 6 moves the largest disk across.", step=22),
    Page("And trust line 7 to put the block on top.", step=43),
), ("code",))
EXAMPLE = Show(2, (
    Page("The call stack lists the calls that have begun and not "
         "ended. The lowest one runs, and its values are under it.", step=0),
    Page("Line 2 tests whether n is 1. In this call n is 2.", step=0, beat=1),
    Page("The test was False, so line 5 is next. Put this call's values in for the names:",
         step=0, beat=2),
    Page("A new call, with its own values: its target is B. The first call waits at line 5, marked "
         "▷. Disks that are not its job fade.", step=1),
    Page("Now n is 1, so the test is True: the base case. Here source is A and target is B.",
         step=1, beat=2),
    Page("So `move(source, target)` takes the top disk from A to B.", step=2),
    Page("That call has ended. It returns: the call that waited goes on where it stopped, at line "
         "5, with its own values again.", step=3),
    Page("Line 6: in this call source is A and target is C, so disk 2 goes from A to C.", step=4),
    Page("Line 7 is next. Again, put the values in for the names:", step=4, beat=1),
    Page("The values go by their places, so this call's source is B, its spare A and its target C.",
         step=5),
    Page("It is the base case again: one move, from B to C.", step=6),
    Page("It returns to line 7, which made it. That is the last line, so the first call ends too.",
         step=7),
    Page("The first call returns to the main program. That is the code outside every function: "
         "here, the one line that called `hanoi`.", step=8),
), _WITH_CODE)
COUNT = Show(3, (
    Page("We write f(n) for the number of moves that n disks take. One disk takes f(1) = 1, and "
         "two take f(2) = 3."),
    Page("For three disks, the block of two goes aside. That is f(2), or 3 moves.", 3),
    Page("The largest disk goes across. That is 1 move.", 4),
    Page("The block goes on top: 3 moves more. So f(3) = 3 + 1 + 3 = 7.", 7),
))
MAP = Show(3, (
    Page("This map has a spot for every way that three disks can lie. (◆) is how they lie now. At "
         "a corner, all are on one peg."),
    Page("Each line between two spots is one move. Watch (◆) as disk 1 moves.", 1),
    Page("In the whole top triangle, disk 3 is still on A. In the left one it is on B, and in the "
         "right one on C.", 2),
    Page("Only three lines join those triangles. We call them bridges: each is a move of disk 3."),
), ("map",))
COMING_BACK = Show(0, (
    Page("A taxi costs 50 for the first km, and 7 for each km more. `fare` moves no disks: "
         "`return` hands a number back to the line that made the call.", step=1),
    Page("`fare(3)` needs `fare(2)` before it can add 7, so it waits. The call tree at the top "
         "draws each call under the one that made it.", step=2),
    Page("`fare(2)` waits too, for `fare(1)`. That is the smallest case, or base case, which "
         "needs no call.", step=3),
    Page("`fare(1)` returns 50. That 50 takes the place of the call in the sum that waited for it.",
         step=4),
    Page("Now `fare(2)` can finish its sum, and hands 57 back.", step=5),
    Page("Your turn. `fare(3)` has waited for that answer.", step=5, asks=True),
    Page("The recipe: 1. Answer the smallest case. 2. Make a smaller call, and trust that it is "
         "right. 3. Decide what to do with its answer.", step=6),
), _WITH_CODE, program=exercise_code.FARE, call="fare(3)")
NESTED = Show(0, (
    Page("`[40, [90, 20]]` has two items: the number 40, and the list `[90, 20]`. `largest` finds "
         "the largest number, however deep it lies.", step=1),
    Page("Line 6 makes a call for each item. `isinstance` tells whether that is a list. 40 is "
         "not, so it is the smallest case, and line 3 returns it.", step=3),
    Page("The next item is a list: a smaller problem of the same kind. Trust the call with it.",
         step=4),
    Page("It has gone through its own items, with its own `best`, and returns 90.", step=9),
    Page("`max` keeps the larger of 40 and 90. The first call returns only after its loop, when "
         "every item has answered.", step=10),
), _WITH_CODE, program=exercise_code.LARGEST, call="largest([40, [90, 20]])")
RECAP = Show(3, (
    Page("Every recursion that you wrote has a smallest case, which needs no call. Here it is one "
         "disk, on line 3.", step=2, beat=2),
    Page("Each makes a smaller call, and trusts it: for a block of disks, a shorter string, or a "
         "list inside a list.", step=9),
    Page("And each builds on what that call did or returned. So in any new problem, look for the "
         "smallest case, a smaller call, and how to use its answer.", step=19),
), ("code",))
NEW_RULE = Show(1, (
    Page("Now no disk may go straight from A to C, or from C to A. Every move has to begin or end "
         "on B, in the middle."),
    Page("So even one disk takes two moves. First to the middle...", 1),
    Page("...and then on. And still, never a larger disk on a smaller.", 2),
), moves="AB BC")
# fmt: on
