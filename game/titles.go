package game

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// A ModuleInfo describes one of a game's modules.
type ModuleInfo struct {
	Name  string   `json:"name"`
	Title string   `json:"title"` // what the player sees; it may be empty
	Area  string   `json:"area"`
	Files []string `json:"files"` // the names of its archives, in look-up order
}

// Modules describes the game's modules, in the order of their names. One that
// cannot be read is listed without a title, and is a finding.
func (inst *Installation) Modules(ctx context.Context) ([]ModuleInfo, diag.List, error) {
	names := inst.ModuleNames()
	infos := make([]ModuleInfo, len(names))
	errs, err := parallel.Try(ctx, len(names), func(i int) (err error) {
		infos[i], err = inst.describe(names[i])
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	var findings diag.List
	for i, err := range errs {
		if err != nil {
			findings.Add(unreadableModule.Wrap(names[i], err))
		}
	}
	return infos, findings, nil
}

func (inst *Installation) describe(name string) (ModuleInfo, error) {
	info := ModuleInfo{Name: name}
	_, files := archivesOf(inst.modules(), name)
	for _, file := range files {
		info.Files = append(info.Files, filepath.Base(file.path))
	}
	sets, err := readArchives(files)
	if err != nil {
		return info, err
	}
	a, err := gamefile.LoadHeader(chain(sets))
	if err != nil {
		return info, err
	}
	info.Area, info.Title = a.Name, inst.Localized(a.ARE.Name())
	return info, nil
}

// A LocString is a GFF's text in several languages.
type LocString = gff.LocString

// Localized returns what the game would show for a text, on one line: the
// version in its language, or else the line of its talk table. Unlike the game it
// then falls back on any other language. inst may be nil.
func (inst *Installation) Localized(text LocString) string {
	locale, shown, other := inst.Locale(), "", ""
	if inst != nil {
		shown, _ = inst.Text(int(text.StrRef))
	}
	for _, sub := range text.Substrings {
		decoded := locale.For(tlk.Language(sub.ID / 2)).Decode([]byte(sub.Text))
		if sub.ID == 2*uint32(locale.Language) && decoded != "" {
			shown = decoded
		} else if other == "" {
			other = decoded
		}
	}
	if shown == "" {
		shown = other
	}
	return strings.Join(strings.Fields(shown), " ")
}
