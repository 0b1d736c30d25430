// Package archivetest has what the tests of the container formats share.
package archivetest

import (
	"bytes"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/res"
)

// Entry returns a resource with this file name and content.
func Entry(fileName, content string) res.Entry {
	id, _ := res.ParseID(fileName)
	return res.Entry{ID: id, Data: res.Memory(content)}
}

// Equal fails the test unless the entries have the same names and content, in order.
func Equal(t testing.TB, got, want []res.Entry) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%d entries, want %d", len(got), len(want))
	}
	for i := range want {
		a, errA := got[i].Bytes()
		b, errB := want[i].Bytes()
		if got[i].ID != want[i].ID || errA != nil || errB != nil || !bytes.Equal(a, b) {
			t.Errorf("entry %d is %s with %d bytes (%v), want %s with %d (%v)", i, got[i].ID, len(a), errA, want[i].ID, len(b), errB)
		}
	}
}

// A Damage is a change to a good file, and part of the error that it must give.
type Damage struct {
	At    int
	Bytes string // written at At; if empty, the file is cut there
	Want  string
}

// Refuses fails the test unless read gives the right error for each damage.
func Refuses(t *testing.T, good []byte, read func([]byte) error, damages map[string]Damage) {
	t.Helper()
	for name, damage := range damages {
		bad := bytes.Clone(good)
		if copy(bad[damage.At:], damage.Bytes) == 0 {
			bad = bad[:damage.At]
		}
		if err := read(bad); err == nil || !strings.Contains(err.Error(), damage.Want) {
			t.Errorf("%s: got %v, want an error with %q", name, err, damage.Want)
		}
	}
}
