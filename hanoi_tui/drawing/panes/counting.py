"""Why it takes 2^n - 1 moves, how many calls that is, and the move number in binary."""

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.panes.slot import Line, Slot
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.wording import abridged


def needs(facts: Facts) -> Needs:
    disks = facts.towers.disks
    return Needs(31, max(34, min(disks + 12, 50)), min(disks, 8) + 5)


def draw(slot: Slot) -> list[Line]:
    present = _calls(slot) + _binary(slot)
    return (_recurrence(slot, max(2, slot.height - len(present))) + present)[: slot.height]


def _recurrence(slot: Slot, rows: int) -> list[Line]:
    """As many of the first terms as fit, and then the last."""
    palette, disks = slot.palette, slot.facts.towers.disks
    times = "*" if palette.ascii_only else "·"
    lines = [slot.line((f"f(n) = 2{times}f(n-1) + 1", palette.accent))]
    for n in range(1, min(disks, rows - 1)):
        working = f"2{times}{2 ** (n - 1) - 1:,} + 1 = " if n > 1 else ""
        lines.append(slot.line((f"f({n}) = {working}{2**n - 1:,}", palette.text)))
    working = f"2{times}{2 ** (disks - 1) - 1} + 1 = " if 1 < disks < 7 else ""
    last = f"f({disks}) = {working}2^{disks} - 1 = "
    if len(last) + 2 > slot.width:
        last = f"f({disks}) = {working}2^{disks}-1 = "
    total = abridged(2**disks - 1, slot.width - len(last))
    return [*lines, slot.line((last + total, palette.strong))]


def _calls(slot: Slot) -> list[Line]:
    moment, part = slot.facts.moment, slot.facts.part
    if not part.root:
        return []
    made = abridged(part.calls_made(moment), slot.width - 22)
    return [slot.line((f"Calls made {made} · depth {len(moment.stack)}", slot.palette.text))]


def _binary(slot: Slot) -> list[Line]:
    """In the textbook solution the lowest 1 of a move's number names the disk that it moves."""
    facts, palette = slot.facts, slot.palette
    made, disks = facts.moment.moves_made, facts.towers.disks
    if not facts.game.is_textbook:
        return []
    disk = (made & -made).bit_length()
    bits = f"{made:0{disks}b}"
    lead = f"Move {made:,} in binary: "
    lead = lead if len(lead) + disks <= slot.width else ""
    lines = []
    each = slot.width // 8 * 8 if disks > slot.width else disks
    for start in range(0, disks, each):
        chunk, at = bits[start : start + each], disks - disk - start
        parts = [(chunk, palette.strong)]
        if 0 <= at < len(chunk):
            parts = [(chunk[:at], palette.strong), ("1", palette.chip)]
            parts += [(chunk[at + 1 :], palette.strong)]
        lines.append(slot.line((lead, palette.text), *parts))
    return lines + slot.note(f"Lowest 1 is bit {disk}: disk {disk}" if made else "No move yet")
