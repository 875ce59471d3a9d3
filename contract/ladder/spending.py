"""Estimate tokens, count those that were used, and keep them within a budget."""

from dataclasses import dataclass, field

from contract.ladder.settings import Price
from contract.wording import count

# Tokenisers get three to four bytes of numbered source into a token.
BYTES_PER_TOKEN = 3


def estimate_tokens(text: str) -> int:
    return -(-len(text.encode(errors="replace")) // BYTES_PER_TOKEN)


@dataclass(slots=True)
class Tally:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def add(self, other: "Tally") -> None:
        self.calls += other.calls
        self.input_tokens += other.input_tokens
        self.output_tokens += other.output_tokens

    def cost(self, price: Price) -> float:
        return (self.input_tokens * price.input + self.output_tokens * price.output) / 1e6


@dataclass(slots=True)
class Usage:
    """`paid` went to the model. `recalled` came from the cache, and cost nothing this time."""

    paid: Tally = field(default_factory=Tally)
    recalled: Tally = field(default_factory=Tally)
    estimated: bool = False
    price: Price | None = None

    def __str__(self) -> str:
        paid, about = self.paid, "about " if self.estimated else ""
        tokens = f"{about}{paid.input_tokens:,} tokens sent and {paid.output_tokens:,} received"
        cost = f", costing {paid.cost(self.price):,.2f}" if self.price else ""
        recalled = f"; {count(self.recalled.calls, 'answer')} from the cache" if self.recalled.calls else ""
        return f"{count(paid.calls, 'call')}, {tokens}{cost}{recalled}"
