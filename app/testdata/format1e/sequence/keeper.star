def lucky(self):
    return True

def tip(self):
    return {"Give": "Tip"}
