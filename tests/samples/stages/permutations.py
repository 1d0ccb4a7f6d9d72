def permute(s, chosen=""):
    if not s:
        print(chosen)
        return
    for i in range(len(s)):
        permute(s[:i] + s[i+1:], chosen + s[i])
permute("abc")
