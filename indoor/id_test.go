package indoor_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/indoor"
)

func TestPlainID(t *testing.T) {
	for text, want := range map[string]string{
		"Davik's Estate":        "davik_s_estate",
		"fifteen letters, more": "fifteen_letters",
		"room s":                "fallback", // the ending of another module's part
		"NUL":                   "fallback",
		"Татуин":                "fallback",
	} {
		if got := indoor.PlainID(text, "fallback"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
