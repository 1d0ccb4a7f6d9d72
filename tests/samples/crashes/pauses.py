import asyncio
import threading

def count(n):
    if n:
        yield from count(n - 1)
        sent = yield n

async def wait(n):
    await asyncio.sleep(0)
    return n and await wait(n - 1)

def fall(n):
    return n and fall(n - 1)

list(count(2))
left = count(2)
next(left)
left.close()
asyncio.run(wait(1))
thread = threading.Thread(target=fall, args=(1,))
thread.start()
thread.join()
