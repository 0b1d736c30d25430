package main

import (
	"strings"
	"testing"
)

func TestOnlyExpectedSkipsPass(t *testing.T) {
	const events = `
{"Action": "output", "Package": "kit", "Test": "TestQuiet", "Output": "a log line\n"}
{"Action": "pass", "Package": "kit", "Test": "TestQuiet"}
{"Action": "output", "Package": "kit", "Test": "TestBroken", "Output": "got 1\n"}
{"Action": "fail", "Package": "kit", "Test": "TestBroken"}
{"Action": "output", "Package": "kit", "Test": "TestReal", "Output": "no corpus\n"}
{"Action": "skip", "Package": "kit", "Test": "TestReal"}
{"Action": "skip", "Package": "without_tests"}`
	var out strings.Builder
	if err := filter(&out, strings.NewReader(events), []string{"no peer", "no corpus"}); err != nil || out.String() != "got 1\n1 tests passed, and 1 were skipped.\n" {
		t.Errorf("got %q, %v", &out, err)
	}
	if err := filter(&out, strings.NewReader(events), []string{"no peer"}); err == nil || !strings.Contains(err.Error(), "kit TestReal: no corpus") {
		t.Errorf("got %v", err)
	}
}
