package text

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
)

// Hash returns up to 12 lower-case letters and digits that stand for s. Names in
// built modules depend on it, so it never changes.
func Hash(s string, length int) string {
	sum := sha256.Sum256([]byte(s))
	digits := strconv.FormatUint(binary.BigEndian.Uint64(sum[:])|1<<63, 36)
	return digits[len(digits)-length:]
}

// Shorten returns a name of at most limit bytes. One that is longer ends in a hash
// of the whole, so that names which start alike stay distinct.
func Shorten(name string, limit int) string {
	const digits = 4
	if len(name) <= limit {
		return name
	}
	return name[:limit-digits] + Hash(name, digits)
}
