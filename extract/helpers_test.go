package extract_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/kit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openModule(t testing.TB, gameDir, name string) *game.Module {
	t.Helper()
	inst, err := game.Open(gameDir)
	if err != nil {
		t.Fatal(err)
	}
	module, err := game.OpenModule(inst, name)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

// saveAndLoad returns the kit as a later run would read it from disk.
func saveAndLoad(t *testing.T, module *game.Module, options extract.Options) (*kit.Kit, diag.List) {
	t.Helper()
	summary, findings, err := extract.Save(t.Context(), module, t.TempDir(), options)
	if err != nil {
		t.Fatal(err)
	}
	return must(kit.Load(t.Context(), summary.Path)), findings
}

func componentOf(t *testing.T, k *kit.Kit, model string) *kit.Component {
	t.Helper()
	i := slices.IndexFunc(k.Components, func(c *kit.Component) bool { return c.Extra.Source.Model == model })
	if i < 0 {
		t.Fatalf("no component is made of %s", model)
	}
	return k.Components[i]
}

func content(t *testing.T, k *kit.Kit, folder kit.Folder, name string) []byte {
	t.Helper()
	file, ok := k.File(folder, name)
	if !ok {
		t.Fatalf("the kit has no %s in %q", name, folder)
	}
	return must(file.Bytes())
}

func withID(findings diag.List, id string) diag.List {
	return slices.DeleteFunc(slices.Clone(findings), func(f diag.Finding) bool { return f.ID != id })
}

// near reports whether two points are within a millimetre.
func near(a, b geom.Vec3) bool { return geom.Distance(a, b) < 0.001 }

// wantFinding fails the test unless a finding has this id and subject, and a
// message with all the parts.
func wantFinding(t *testing.T, findings diag.List, id, subject string, parts ...string) {
	t.Helper()
	if !slices.ContainsFunc(withID(findings, id), func(f diag.Finding) bool {
		return f.Subject == subject && !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(f.Message, part) })
	}) {
		t.Errorf("no %s about %s with %q among %v", id, subject, parts, findings)
	}
}

// wantFiles fails the test unless a folder of the kit has just these files.
func wantFiles(t *testing.T, k *kit.Kit, folder kit.Folder, want string) {
	t.Helper()
	var names []string
	for _, file := range k.Files(folder) {
		names = append(names, file.Name)
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("%q has %q, want %q", folder, got, want)
	}
}
