// Package text reads text files as people and their editors save them.
package text

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// mostWords is how many of a line's words [Words] yields. No format here has
// a use for more, and a line of millions would take memory.
const mostWords = 64

// Decode returns a file's text without its byte-order mark, and with LF for
// each CR that ends a line on its own. UTF-16 becomes UTF-8; the other bytes of
// a file without a mark are kept as they are. The result may be data itself.
func Decode(data []byte) []byte {
	if (len(data) == 0 || data[0] < utf8.RuneSelf) && bytes.Count(data, crlf[:1]) == bytes.Count(data, crlf) {
		return data // most files, and some are large
	}
	// These decoders replace what they cannot read, so there is no error.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	for i, c := range decoded {
		if c == '\r' && !bytes.HasPrefix(decoded[i:], crlf) {
			decoded[i] = '\n'
		}
	}
	return decoded
}

var crlf = []byte("\r\n")

// IsCRLF reports whether all of a file's line ends are those of Windows.
func IsCRLF(data []byte) bool {
	ends := bytes.Count(data, crlf)
	return bytes.Count(data, crlf[:1]) == ends && bytes.Count(data, crlf[1:]) == ends
}

// Words yields the number, counted from 1, and the words of each line of a
// file that has any.
func Words(data []byte) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		number := 0
		for line := range strings.Lines(string(Decode(data))) {
			number++
			var words []string
			for word := range strings.FieldsSeq(line) {
				if words = append(words, word); len(words) == mostWords {
					break
				}
			}
			if len(words) > 0 && !yield(number, words) {
				return
			}
		}
	}
}
