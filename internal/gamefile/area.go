// Package gamefile has the files that make a module playable: typed views of those
// that exist, and new ones with exactly the fields that the engine reads.
//
// Each view wraps a lossless [gff.File], so fields that it does not know survive.
package gamefile

import (
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/res"
)

// An Area is a module's one area.
type Area struct {
	Name   string     // of its ARE, GIT, LYT, VIS and PTH
	Source res.Source // that it was loaded from

	IFO IFO
	ARE ARE
	GIT GIT // empty if the file is absent or damaged
	PTH PTH // likewise
	// Layout is nil if the file is absent or damaged. The games' own modules
	// leave theirs to the installation.
	Layout *lyt.Layout
	VIS    vis.Table // likewise
}

// Load reads the area that a module's IFO names. It fails without the IFO or the
// ARE. Any other file may be absent, and one that is damaged is a finding.
func Load(src res.Source) (*Area, diag.List, error) {
	a, err := LoadHeader(src)
	if err != nil {
		return nil, nil, err
	}
	var findings diag.List
	report := func(err error) {
		if err != nil {
			findings.Add(diag.From(err))
		}
	}
	git, err := readGFF(src, a.Name, res.GIT)
	if report(err); git != nil {
		a.GIT = GIT{git}
	}
	pth, err := readGFF(src, a.Name, res.PTH)
	if report(err); pth != nil {
		a.PTH = PTH{pth}
	}
	a.VIS, err = read(src, a.Name, res.VIS, vis.Decode)
	report(err)
	a.Layout, err = read(src, a.Name, res.LYT, lyt.Decode)
	report(err)
	return a, findings, nil
}

// LoadHeader is [Load] for those who need only the IFO and the ARE.
func LoadHeader(src res.Source) (*Area, error) {
	ifo, err := readGFF(src, IFOName, res.IFO)
	if err != nil {
		return nil, err
	}
	const subject = IFOName + ".ifo"
	if ifo == nil {
		return nil, noArea.New(subject, "the module lacks this file, so it has no area")
	}
	a := &Area{Name: IFO{ifo}.AreaName(), Source: src, IFO: IFO{ifo}, GIT: NewGIT(), PTH: NewPTH(nil, nil)}
	if a.Name == "" {
		return nil, noArea.New(subject, "it names no area: Mod_Area_list needs an entry with the resref Area_Name")
	}
	if a.ARE.File, err = readGFF(src, a.Name, res.ARE); err != nil {
		return nil, err
	}
	if a.ARE.File == nil {
		return nil, noArea.New(subject, "it names the area %[1]s, but there is no %[1]s.are, so the load screen would never end", a.Name)
	}
	return a, nil
}

// Game returns the game that the area is for: that of its first room's model,
// which cannot be mistaken, or else the one that its ARE suggests.
func (a *Area) Game() res.Game {
	if a.Layout == nil {
		return a.ARE.Game()
	}
	if i := slices.IndexFunc(a.Layout.Rooms, func(r lyt.Room) bool { return !r.IsPlaceholder() }); i >= 0 {
		if model, err := ReadModel(a.Source, res.Fold(a.Layout.Rooms[i].Name)); err == nil {
			return model.Game
		}
	}
	return a.ARE.Game()
}

// Settings returns how the area looks and sounds.
func (a *Area) Settings() Settings { return ReadSettings(a.ARE, a.GIT) }

// read returns what decode makes of a resource, or the zero value if it is absent.
func read[T any](src res.Source, name string, t res.Type, decode func([]byte) (T, error)) (value T, err error) {
	entry, ok := src.Find(name, t)
	if !ok {
		return value, nil
	}
	data, err := entry.Bytes()
	if err == nil {
		value, err = decode(data)
	}
	if err != nil {
		return value, Damaged.Wrap(entry.String(), err)
	}
	return value, nil
}

func readGFF(src res.Source, name string, t res.Type) (*gff.File, error) {
	return read(src, name, t, func(data []byte) (*gff.File, error) { return decode(data, t) })
}

// Read returns a GFF resource. Its error is a finding of the kind [Damaged].
func Read(entry res.Entry) (*gff.File, error) {
	return readGFF(res.NewSet([]res.Entry{entry}), entry.Name, entry.Type)
}

// decode refuses a file whose header has another type, as the engine does.
func decode(data []byte, t res.Type) (*gff.File, error) {
	file, err := gff.Decode(data)
	if want := fileType(t); err == nil && file.Type != want {
		return nil, fmt.Errorf("its header says %q where the game demands %q", file.Type, want)
	}
	return file, err
}
