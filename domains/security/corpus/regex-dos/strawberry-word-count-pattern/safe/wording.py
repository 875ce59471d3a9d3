import re


def occurrences(word, text):
    return len(re.findall(rf"\b{re.escape(word)}\b", text))
