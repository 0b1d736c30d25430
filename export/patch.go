package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/format/twoda"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// A patch is what an installer changes in the player's own copy of a module: an
// extension, ways back, or both.
type patch struct {
	module, area string
	spelled      string   // the module's name as its files have it
	rims         *res.Set // what its .rim files hold; nil if it is not one of the game's own

	// files are new to the module or replace its own. In the package their names start with prefix.
	files  []res.Entry
	prefix string
	// ofArea is true for those of files that are the area's or its rooms'. Only an extension has it.
	ofArea map[res.ID]bool
	// unmerged are those that replace the game's own, and so lack the changes of any copy in a player's Override.
	unmerged []res.Entry
	// needsArchive is set if a file must replace one inside the archive, since in
	// Override it would change other modules too.
	needsArchive bool
	// sharing are the patches that give other modules the files that this one takes out of Override.
	sharing []*patch
	// required are the files that players must have in Override.
	required []string

	// was and now are the IFO, the ARE and the GIT without and with the patch.
	was, now modfile.Documents
	// level is the module before any way back, and takenDoors those of its doors that became one.
	level      *level.Level
	takenDoors []int

	// These are set by finish.
	edits map[res.Type][]fieldEdit
	// marker is a table that the installer puts in the module, and that tells a second run from the first.
	marker res.Entry
	// mark is a label that no other patch has, nor another version of this one. A
	// HoloPatcher that has lost the patch shows the player just this label.
	mark string
}

// newPatch returns a patch that changes nothing. inst may be nil.
func newPatch(inst *game.Installation, module, area string) *patch {
	p := &patch{module: module, spelled: module, area: area}
	if inst == nil {
		return p
	}
	own, err := inst.Module(module)
	if err != nil {
		return p // it is the package's, or the project's
	}
	if res.Fold(own.Name) == module && isIniName(res.Fold(own.Name)) && strings.TrimSpace(own.Name) == own.Name {
		p.spelled = own.Name
	}
	if rims, err := inst.Module(own.Name + ".rim"); err == nil {
		p.rims = rims.Own()
	}
	return p
}

// documents returns copies of an area's IFO, ARE and GIT.
func documents(a *gamefile.Area) modfile.Documents {
	return modfile.Documents{res.IFO: a.IFO.Clone(), res.ARE: a.ARE.Clone(), res.GIT: a.GIT.Clone()}
}

func (p *patch) document(t res.Type) res.ID { return modfile.DocumentID(p.area, t) }

// finish works out the edits. owner is the same for every version of the package.
func (p *patch) finish(owner string) (findings diag.List, err error) {
	if p.changesLayout() {
		owner = p.module // a module has room for one such patch, so each must notice any other
	}
	var content ini
	p.edits = map[res.Type][]fieldEdit{}
	for _, t := range modfile.DocumentTypes {
		var d differ
		if d.structs("", p.was[t].Root, p.now[t].Root); len(d.edits) > 0 {
			p.edits[t] = d.edits
		}
		if len(d.inexact) > 0 {
			findings.Add(patchInexact.New(p.document(t).String(), "%s", diag.Some(slices.Compact(d.inexact))))
		}
		content.addEdits(content.section(t.String()), d.edits)
	}
	sums := content.section(owner)
	for _, file := range p.files {
		sum, err := checksum.Of(file.Data)
		if err != nil {
			return findings, err
		}
		sums.set(file.String(), sum)
	}
	p.mark = "Use_v1_60_" + text.Hash(string(content.bytes()), 6)
	table, err := (&twoda.Table{Columns: []string{"state", res.Fold(p.mark)}, Rows: []twoda.Row{{Label: "0", Cells: []string{"1", "1"}}}}).Encode()
	p.marker = res.Entry{ID: res.NewID("kotorkit_"+text.Hash(owner, 6), res.TwoDA), Data: res.Memory(table)}
	return findings, err
}

func (p *patch) changesLayout() bool { return p.ofArea[res.NewID(p.area, res.LYT)] }

// canOnlyAdd reports whether the patch can be made without replacing anything in an archive.
func (p *patch) canOnlyAdd() bool {
	return !p.needsArchive && (len(p.edits) == 0 || p.rims != nil)
}

// originals returns the game's own copies of the documents that the patch edits.
func (p *patch) originals() (files []res.Entry) {
	for _, t := range modfile.DocumentTypes {
		if len(p.edits[t]) > 0 || t == res.GIT && len(p.edits) > 0 {
			if file, ok := p.rims.Find(p.document(t).Name, t); ok {
				files = append(files, file)
			}
		}
	}
	return files
}

// packed returns the files that these setups need, by their names in the package.
func (p *patch) packed(setups []setup) map[string]res.Data {
	files := map[string]res.Data{p.marker.String(): p.marker}
	for _, other := range append([]*patch{p}, p.sharing...) {
		for _, file := range other.files {
			files[other.prefix+file.String()] = file
		}
	}
	if slices.ContainsFunc(setups, func(choice setup) bool { return choice.patcher == laterHoloPatcher }) {
		for _, file := range p.originals() {
			files[p.sourceOf(file.Type)] = file
		}
	}
	return files
}

// sourceOf names a document's section, and its copy in the package. Several of the
// game's modules share one area's name.
func (p *patch) sourceOf(t res.Type) string { return fmt.Sprint(p.module, "-", p.document(t)) }
