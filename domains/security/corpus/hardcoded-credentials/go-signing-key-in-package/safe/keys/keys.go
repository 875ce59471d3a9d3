package keys

import (
	"os"
)

var Stamp = []byte(os.Getenv("STAMP"))
