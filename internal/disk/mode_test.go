package disk

import (
	"io/fs"
	"testing"
)

func TestModes(t *testing.T) {
	for name, c := range map[string]struct {
		mode       fs.FileMode
		file, link bool
	}{
		"a file":                        {0o644, true, false},
		"a OneDrive file or a junction": {fs.ModeIrregular | 0o666, true, true},
		"a OneDrive folder":             {fs.ModeIrregular | fs.ModeDir, false, true},
		"a folder":                      {fs.ModeDir, false, false},
		"a link":                        {fs.ModeSymlink, false, true},
		"a pipe":                        {fs.ModeNamedPipe, false, false},
		"a device":                      {fs.ModeDevice | fs.ModeCharDevice, false, false},
	} {
		if file, link := IsFileMode(c.mode), MayBeLink(c.mode); file != c.file || link != c.link {
			t.Errorf("%s: file %t, link %t", name, file, link)
		}
	}
}
