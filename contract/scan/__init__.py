"""One scan, from a project's files to a verdict. `contract.scan.run` is the way in."""
