import re

PART_NUMBER = re.compile(r"PN[0-9]*")
