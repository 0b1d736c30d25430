package kit

import (
	"archive/zip"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/res"
)

// A zipped is an archive in a kits folder that was not unpacked.
type zipped struct {
	path string
	ids  []string // of the kits in it, as far as file names tell
	sure bool     // it was looked into
}

func isZipped(name string) bool {
	return slices.Contains([]string{".zip", ".7z", ".rar"}, strings.ToLower(filepath.Ext(name))) && !strings.HasPrefix(filepath.Base(name), ".")
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// readZipped fails for a ZIP that holds no kit, such as an installer's package.
func readZipped(file string) (zipped, bool) {
	z := zipped{path: file, ids: []string{stem(filepath.Base(file))}}
	archive, err := zip.OpenReader(file)
	if err != nil {
		return z, true
	}
	defer archive.Close()
	described := false
	for _, entry := range archive.File {
		name := path.Base(strings.ReplaceAll(entry.Name, `\`, "/"))
		if isJSON(name) {
			z.ids, described = append(z.ids, stem(name)), true
		}
		z.sure = z.sure || slices.Contains([]string{".wok", ".mdl", ".tga"}, strings.ToLower(path.Ext(name)))
	}
	return z, described && z.sure
}

// holds reports whether the archive seems to hold the kit with this id or title.
func (z zipped) holds(name string) bool {
	letters := func(name string) string { return strings.ReplaceAll(res.Slug(name), "_", "") }
	return slices.ContainsFunc(z.ids, func(id string) bool {
		return sameName(id, name) || letters(id) != "" && letters(id) == letters(name)
	})
}

func (z zipped) finding() diag.Finding {
	if z.sure {
		return zippedKit.New(z.path, "this kit is still zipped, so it was skipped")
	}
	return zippedKit.New(z.path, "this may be a kit that is still zipped").WithSeverity(diag.Note)
}
