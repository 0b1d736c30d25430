// Package text reads text files as people and their editors save them.
package text

import (
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text without its byte-order mark. UTF-16 becomes
// UTF-8; the bytes of a file without a mark are kept as they are.
func Decode(data []byte) []byte {
	// These decoders replace what they cannot read, so there is no error.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return decoded
}

// Words yields the number, counted from 1, and the words of each line of a
// file that has any.
func Words(data []byte) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		number := 0
		for line := range strings.Lines(string(Decode(data))) {
			number++
			if words := strings.Fields(line); len(words) > 0 && !yield(number, words) {
				return
			}
		}
	}
}
