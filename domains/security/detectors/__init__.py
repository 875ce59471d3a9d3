"""The security detectors, one folder each."""
