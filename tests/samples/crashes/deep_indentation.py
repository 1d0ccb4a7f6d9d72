def down(n):
    if n:
        if n:
            if n:
                if n:
                    if n:
                        if n:
                            if n:
                                if n:
                                    if n:
                                        if n:
                                            if n:
                                                if n:
                                                    if n:
                                                        if n:
                                                            if n:
                                                                if n:
                                                                    if n:
                                                                        return down(n - 1) if n else 0





































































































down(2)
