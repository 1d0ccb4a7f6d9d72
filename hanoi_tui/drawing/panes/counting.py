"""Why it takes 2^n - 1 moves, how many calls that is, and the move number in binary."""

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.stage import Line, Slot
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.wording import abridged, duration


def needs(facts: Facts) -> Needs:
    disks = facts.towers.disks
    rows = min(disks, 8) + (8 if disks > 20 else 5)
    return Needs(31, max(34, min(disks + 12, 50)), rows)


def draw(slot: Slot) -> list[Line]:
    """The total in full comes first, then the present move, and then the first terms."""
    palette = slot.palette
    disks = slot.facts.towers.disks
    times = "*" if palette.ascii_only else "·"

    def term(n: int) -> str:
        if n == 1 or (n == disks and n >= 7):
            return f"f({n}) = "
        return f"f({n}) = 2{times}{2 ** (n - 1) - 1:,} + 1 = "

    last = f"{term(disks)}2^{disks} - 1 ="
    total = f"{2**disks - 1:,}"
    whole = [f"{last} {total}"] if len(last + total) < slot.width else [last, f"  {total}"]
    totals = [slot.line((text, palette.strong)) for text in whole]
    if disks >= 10:
        totals.append(slot.line((f"At 1 move/s: {duration(2**disks - 1)}", palette.accent)))
    present = _calls(slot)
    if not slot.facts.game.opened.is_solution:
        own = f"f(n) is the least. This run: {slot.facts.game.longest:,}"
        present.insert(0, slot.line((own, palette.number)))
    if len(totals + present + (binary := _binary(slot))) < slot.height:
        present += binary
    room = slot.height - 1 - len(totals + present)
    terms = [
        slot.line((f"{term(n)}{2**n - 1:,}", palette.text)) for n in range(1, min(disks, room + 1))
    ]
    rule = slot.line((f"f(n) = 2{times}f(n-1) + 1", palette.accent))
    return [rule, *terms, *totals, *present][: slot.height]


def _calls(slot: Slot) -> list[Line]:
    moment = slot.facts.moment
    part = slot.facts.part
    if not part.root:
        return []
    made = abridged(part.calls_made(moment), slot.width - 22)
    return [slot.line((f"Calls made {made} · depth {moment.depth}", slot.palette.text))]


def _binary(slot: Slot) -> list[Line]:
    """The move's number in binary.

    In the textbook solution, its lowest 1 names the disk that moves.
    """
    facts = slot.facts
    palette = slot.palette
    made = facts.moment.moves_made
    disks = facts.towers.disks
    if not facts.game.is_textbook:
        return []
    disk = (made & -made).bit_length()
    bits = f"{made:0{disks}b}"
    lead = f"Move {made:,} in binary: "
    lead = lead if len(lead) + disks <= slot.width else ""
    lines = []
    each = slot.width // 8 * 8 if disks > slot.width else disks
    for start in range(0, disks, each):
        chunk = bits[start : start + each]
        at = disks - disk - start
        parts = [(chunk, palette.strong)]
        if 0 <= at < len(chunk):
            parts = [(chunk[:at], palette.strong), ("1", palette.chip)]
            parts += [(chunk[at + 1 :], palette.strong)]
        lines.append(slot.line((lead, palette.text), *parts))
    return lines + slot.note(f"Its last 1 is bit {disk}: disk {disk}" if made else "No move yet")
