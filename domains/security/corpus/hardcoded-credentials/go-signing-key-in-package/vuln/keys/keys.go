package keys

var Stamp = []byte("tangerine")
