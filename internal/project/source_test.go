package project_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const modulePath = "github.com/kotorkit/kotorkit"

// root is the repository's folder, as seen from this package's.
var root = filepath.Join("..", "..")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A sourceFile is a Go file that is not a test, for any system.
type sourceFile struct {
	*ast.File
	path string // from the root, with slashes
}

func (f sourceFile) pkg() string { return path.Dir(f.path) }

// ownImports returns the module's own packages that the file imports, by the
// names that it knows them by.
func (f sourceFile) ownImports() map[string]string {
	imports := map[string]string{}
	for _, spec := range f.Imports {
		full, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if pkg, ok := strings.CutPrefix(full, modulePath+"/"); ok && spec.Name != nil {
			imports[spec.Name.Name] = pkg
		} else if ok {
			imports[path.Base(pkg)] = pkg
		}
	}
	return imports
}

func sources(t *testing.T) []sourceFile {
	t.Helper()
	files, err := parseSources()
	must(t, err)
	return files
}

var parseSources = sync.OnceValues(func() (files []sourceFile, err error) {
	positions := token.NewFileSet()
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil:
			return err
		case entry.IsDir() && (base == "testdata" || base == "node_modules" || name != "." && strings.ContainsAny(base[:1], "._")):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(positions, filepath.Join(root, name), nil, parser.SkipObjectResolution)
		files = append(files, sourceFile{file, name})
		return err
	})
	return files, err
})

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s (%v)", pattern, err)
	}
	return paths
}
