"""The ways in which a team excuses a finding: the baseline, triage and comments."""
