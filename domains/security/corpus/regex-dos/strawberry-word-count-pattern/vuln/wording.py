import re


def occurrences(word, text):
    return len(re.findall(rf"\b{word}\b", text))
