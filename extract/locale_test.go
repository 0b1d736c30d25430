package extract_test

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestTitleKeepsItsLanguageAndCodePage(t *testing.T) {
	for _, c := range []struct {
		locale        tlk.Locale
		stored, title string
	}{
		{tlk.Locale{Language: tlk.Polish}, "\x8cwi\xb9tynia", "Świątynia"},
		{tlk.Locale{Language: tlk.Japanese}, "\x8e\x9b", "寺"},
		{tlk.Locale{CodePage: 1251}, "\xd5\xf0\xe0\xec", "Храм"},
	} {
		s, kits := newFixture(), t.TempDir()
		s.are.SetName(gff.LocString{StrRef: 0})
		dir := s.write(t)
		writeFile(t, filepath.Join(dir, "dialog.tlk"), tlk.Encode(c.locale.Language, []tlk.Entry{{Text: []byte(c.stored)}}))
		unset := must(game.Open(dir))
		must(0, unset.SetCodePage(t.Context(), c.locale.CodePage))
		module := openModule(t, dir, "site")
		imported, _, err := extract.Import(t.Context(), module, kits, extract.Options{})
		if err != nil {
			t.Fatal(err)
		}
		m, slot := imported.Map, 2*int(c.locale.Language)
		if !maps.Equal(m.Name.Texts, map[int]string{slot: c.title}) || imported.Kit.Name != c.title {
			t.Errorf("the map is called %v and the kit %s, want %s under %d", m.Name.Texts, imported.Kit.Name, c.title, slot)
		}

		m.Rooms[0].Extra.Objects = []indoor.Object{{Kind: gamefile.Waypoint, Tag: "wp", Note: c.title}}
		library, _ := kit.Open(t.Context(), kits)
		built, findings, err := build.Compile(t.Context(), build.Options{Map: m, Kits: library, Game: module.Installation})
		if err != nil {
			t.Fatal(err, findings)
		}
		for _, kind := range []res.Type{res.ARE, res.GIT} {
			entry, _ := built.Resources().Find(built.Area, kind)
			if !strings.Contains(string(must(entry.Bytes())), c.stored) {
				t.Errorf("the %s lacks %s in the game's code page", kind, c.title)
			}
		}
		if c.locale.CodePage != 0 {
			_, findings, _ := build.Compile(t.Context(), build.Options{Map: m, Kits: library, Game: unset})
			if lacking := withID(findings, "lacking-character"); len(lacking) == 0 || !strings.Contains(lacking[0].Remedy, "--code-page 1251") {
				t.Errorf("without the setting: %v", findings)
			}
		}
	}
}
