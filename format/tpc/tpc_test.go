package tpc_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/format/bitmap"
	"github.com/kotorkit/kotorkit/format/tpc"
	"github.com/kotorkit/kotorkit/res"
)

func open(t testing.TB, data []byte) *tpc.File {
	t.Helper()
	f, err := tpc.Open(res.Memory(data))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func pixels(t testing.TB, f *tpc.File) *bitmap.Image {
	t.Helper()
	m, err := f.Image()
	if err != nil {
		t.Fatal(err)
	}
	return m
}
