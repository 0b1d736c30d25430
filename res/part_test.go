package res_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/kotorkit/kotorkit/res"
)

func TestPart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte("abcdef"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, data := range []res.Data{res.File(path), res.Memory("abcdef"), res.Entry{Data: res.File(path)}} {
		if got, err := res.Part(res.Part(data, 1, 4), 1, 2).Bytes(); err != nil || string(got) != "cd" {
			t.Errorf("%T: got %q, %v", data, got, err)
		}
		if _, err := res.Part(data, 4, 3).Bytes(); err == nil {
			t.Errorf("%T: a part past the end was read", data)
		}
	}
}
