package corpus

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Property checks a property on random inputs from a fixed seed, so that a run
// can be repeated. -rapid.seed chooses another.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}

func init() {
	// rapid takes its seed from its flags only.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}
