"""What the model is asked. The kinds of flaw that it may report are in rules.toml."""

from contract.ladder.brief import Question

PROMPT = """
You review code for its owners, who want its security flaws mended before it ships. Think as an attacker
who can send any request, holds an ordinary account, and can read this code. If the code is a library,
the attacker controls the data that its users would pass on to it. A flaw lets that attacker gain
something or do harm. Style, hardening advice and what only an administrator can do are not flaws. Code
that you are not shown may hold the check that you miss: look it up if you have tools, and otherwise
report only what this code proves.
"""

ANY_FLAW = Question(
    "any-flaw",
    """
    Find every flaw of the listed kinds that this code alone shows. Follow each value from outside to
    where it is used, and read each error path as closely as the normal one.
    """,
)

RACES = Question(
    "races",
    """
    Look for races and double claims. Suppose that the same request arrives twice at one moment, or that
    two of the functions that write the same state run side by side. Find each check of stored state that
    is followed by an effect: a credit, a payout, a redeemed code, a handled webhook. Is there a gap in
    which both pass the check? A conditional update whose result is tested, a unique constraint that is
    hit before the effect, or a lock held throughout closes the gap. A transaction alone does not. Report
    the effect.
    """,
    band=2,
)

OBJECT_ACCESS = Question(
    "object-access",
    """
    Look for records that are reached by a key which the caller chooses. Follow each id in a path, query
    or body through every layer to the read or write, nested and secondary ids included. Is that very
    record tied to the caller or the caller's tenant, in the query or by a check before it is used? Being
    signed in, or owning a different record in the request, is not enough. Report the lookup.
    """,
    band=2,
)

BUSINESS_RULES = Question(
    "business-rules",
    """
    Look for rules of the business that a user can get round. Work out the states that a record passes
    through and who may cause each step. Can a step such as payment, approval or verification be skipped,
    repeated or taken out of order? Can the caller choose a price, quantity, role or status that the
    server should decide, or approve their own request? Report the line where the unearned effect takes
    place.
    """,
    band=2,
)

MEDIATION = Question(
    "mediation",
    """
    Look for checks that do not hold along the whole way. For each sensitive effect, follow every path
    that leads to it, across functions and files. Does one path lack the check that the others have? Is
    the value that is used the one that was checked, or was it decoded, joined or fetched again since?
    Does a later layer trust what an earlier one only passed on, as far as a query, command, path,
    address or page? Report the effect.
    """,
    band=2,
)
