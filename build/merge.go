package build

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A merger carries what a person did to a module over to its successor.
type merger struct {
	old  *previous
	base *snapshot // the old module before the person's edits
	into *Module

	kept     []string // names the edits, for people
	findings diag.List
}

// keeping returns m with the edits that were made to old since base, and names
// them. Where both have changed one thing, the edit wins.
func (m *Module) keeping(old *previous, base *snapshot) (*Module, []string, diag.List, error) {
	merged := *m
	merged.generated, merged.documents, merged.files = cmp.Or(m.generated, m), documents{}, nil
	merged.outdated = slices.Clone(m.outdated)
	k := merger{old: old, base: base, into: &merged}
	k.mergeDocuments(m.documents)
	if err := k.mergeFiles(m.files); err != nil {
		return nil, nil, nil, err
	}
	if len(k.kept) > 0 {
		k.findings.Add(editsKept.New(old.path, "%s made with other tools: %s", diag.Plural(len(k.kept), "change"), diag.Some(k.kept)))
	}
	return &merged, k.kept, k.findings, merged.checkSize()
}

func (k *merger) mergeDocuments(fresh documents) {
	oldFloor := sync.OnceValue(k.old.floor)
	for _, t := range documentTypes {
		if k.old.documents[t] == nil {
			k.into.documents[t] = fresh[t]
			k.findings.Add(restored.New(documentID(k.into.Area, t).String(), "it had been deleted from %s, and the module cannot do without it", k.old.path))
			continue
		}
		var edits []gamefile.Edit
		k.into.documents[t], edits = gamefile.Merge(k.base.decoded[t], k.old.documents[t], fresh[t])
		for _, edit := range edits {
			k.kept = append(k.kept, edit.What)
			if edit.Overrides {
				k.findings.Add(editWins.New(documentID(k.into.Area, t).String(), "%s stays as it was edited, though the map now has it otherwise", edit.What))
			}
			if edit.Object.Struct != nil {
				k.checkFooting(edit.Object, oldFloor)
			}
		}
	}
}

// checkFooting reports an object that the floor has gone from under.
func (k *merger) checkFooting(o gamefile.Object, oldFloor func() *floor.Floor) {
	at := o.Pose().Position
	if o.Kind == gamefile.Sound || o.Kind == gamefile.Camera || o.Kind == gamefile.Store || standsOn(k.into.level.Floor, at) {
		return
	}
	if _, over := k.into.level.Floor.Under(at); arrange.Walks(o.Kind) && !over {
		return // the check of the module reports these
	}
	// Furniture often stands where nobody walks, which is no fault unless it is new.
	if arrange.Walks(o.Kind) || standsOn(oldFloor(), at) || !k.isInARoom(at) {
		k.findings.Add(stranded.New(o.String(), "it was kept, but no longer stands on the floor").Near(at))
	}
}

func standsOn(f *floor.Floor, at geom.Vec3) bool {
	spot, ok := f.Under(at)
	return ok && math.Abs(spot.At[2]-at[2]) <= arrange.Footing
}

func (k *merger) isInARoom(at geom.Vec3) bool {
	for _, room := range k.into.Layout.Rooms {
		if room.Box.Grown(arrange.Footing).Contains(at) {
			return true
		}
	}
	return false
}

func (k *merger) mergeFiles(fresh []*resource) error {
	changed := k.old.changed(k.base)
	edited := map[res.ID]*resource{}
	for _, file := range changed {
		// The old file is about to be replaced, so this cannot be left in it.
		content, err := file.Bytes()
		if err != nil {
			return err
		}
		edited[file.ID] = newResource(file.Name, file.Type, res.Memory(content))
	}
	for _, ours := range fresh {
		file, err := k.choose(ours, edited[ours.ID])
		if err != nil {
			return err
		}
		delete(edited, ours.ID)
		if file != nil {
			k.into.files = append(k.into.files, file)
		}
	}
	for _, file := range changed {
		if edited[file.ID] == nil {
			continue
		}
		k.into.files, k.kept = append(k.into.files, edited[file.ID]), append(k.kept, file.String())
		if k.old.record.Generated.Files[recordedName(file.ID)] != "" {
			k.findings.Add(editWins.New(file.String(), "it stays as it was edited, though the map no longer needs it"))
		}
	}
	return nil
}

// choose returns what the module is to hold in place of a file that it would
// generate, or nil. theirs is the person's version, if there is one.
func (k *merger) choose(ours, theirs *resource) (*resource, error) {
	name := recordedName(ours.ID)
	was, outdated := k.base.Files[name], slices.Contains(k.old.record.Outdated, name)
	if theirs == nil {
		if _, present := k.old.own.Find(ours.Name, ours.Type); present || was == "" || outdated {
			return ours, nil
		}
		if ours.needed && !k.isReplaced(ours.ID) {
			k.findings.Add(restored.New(ours.String(), "it had been deleted from %s, and the module cannot do without it", k.old.path))
			return ours, nil
		}
		k.kept = append(k.kept, fmt.Sprint("the removal of ", ours.ID))
		return nil, nil
	}
	now, err := ours.fingerprint()
	if err != nil || res.SameBytes(ours, theirs) {
		return ours, err
	}
	k.kept = append(k.kept, ours.String())
	if outdated || now.String() != was {
		k.into.outdated = append(k.into.outdated, name)
		k.findings.Add(editWins.New(ours.String(), "it stays as it was edited, though the map now calls for another").
			WithRemedy("Bring it up to date, or delete it from the module and build again to get the generated one."))
	}
	return theirs, nil
}

// isReplaced reports whether the old module has a picture in another format.
func (k *merger) isReplaced(id res.ID) bool {
	_, found := k.old.own.Find(id.Name, res.TPC, res.TGA, res.DDS)
	return found && (id.Type == res.TPC || id.Type == res.TGA)
}
