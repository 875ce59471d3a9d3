"""A bounded loop that tunes a team's ledger, and keeps only what is measured to do no harm."""
