package extract_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestImportWithContent(t *testing.T) {
	t.Parallel()
	inst, dir := must(game.Open(corpus.Path(t, "k1"))), t.TempDir()
	module := must(inst.Module("danm13"))
	_, plain, _ := extract.Import(t.Context(), module, dir, extract.Options{})
	for _, to := range []string{"danm14aa", "ebo_m12aa"} {
		if !slices.ContainsFunc(plain, func(f diag.Finding) bool { return strings.HasSuffix(f.Message, "exit to "+to) }) {
			t.Errorf("a plain import does not name the exit to %s", to)
		}
	}
	imported, _, err := extract.Import(t.Context(), module, dir, extract.Options{Mode: extract.Content})
	if err == nil {
		_, _, err = modfile.Start(t.Context(), imported.Map, filepath.Join(t.TempDir(), "copy.indoor"), module, imported.Files)
	}
	if err != nil {
		t.Fatal(err)
	}
	kits, _ := kit.Open(t.Context(), dir)
	built, _, err := build.Compile(t.Context(), build.Options{Map: imported.Map, Kits: kits, Game: inst})
	if err != nil {
		t.Fatal(err)
	}
	copied := built.Resources()
	for _, file := range module.Own().Entries() {
		if now, ok := copied.Find(file.Name, file.Type); file.Name != "m13aa" && file.Type != res.IFO && file.Type != res.TPC && (!ok || !res.SameBytes(file, now)) {
			t.Errorf("the copy lacks %s, or has another", file.ID)
		}
	}
	was, _, _ := gamefile.Load(module)
	now, _, _ := gamefile.Load(copied)
	for _, o := range was.GIT.All() {
		template, _ := o.Template()
		link, _ := o.Link()
		_, exists := module.Find(template.Name, template.Type)
		if (exists || !o.Kind.ReadsBlueprint()) && !slices.ContainsFunc(now.GIT.Objects(o.Kind), func(other gamefile.Object) bool {
			named, _ := other.Template()
			leads, _ := other.Link()
			return named == template && other.Tag() == o.Tag() && leads.Module == link.Module && leads.Tag == link.Tag && geom.Distance(other.Pose().Position, o.Pose().Position) < 0.1
		}) {
			t.Errorf("the copy lacks %s at %v", o, o.Pose().Position)
		}
	}
	if len(now.GIT.Objects(gamefile.Door)) != 18 || now.ARE.Root.ResRef("OnEnter") != "k_pdan_13_area" || now.IFO.Root.ResRef("Mod_OnModLoad") != "k_pdan_13_load" || built.Name == "danm13" {
		t.Errorf("%s has %d doors, or lacks the area's scripts", built.Name, len(now.GIT.Objects(gamefile.Door)))
	}
}
