//go:build !unix

package trial_test

// hobble has nothing to do: the faults that it sets up are those of Unix.
func hobble() {}
