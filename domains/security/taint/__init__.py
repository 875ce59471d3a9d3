"""Follow values through the IR of any language. Libraries are known only through `../models`."""
