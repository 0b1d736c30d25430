package level

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/format/mdl"

	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// Changes returns the resources in which a loaded level now differs from its
// module: the rooms' rows and walkmeshes, and the documents of [Level.Files].
// Replace a walkmesh to change it.
func (l *Level) Changes() ([]res.Entry, error) {
	was, _, err := gamefile.Load(l.Source)
	if err != nil {
		return nil, err
	}
	var changes []res.Entry
	// Both sides are encoded by us, so a file's own layout is no difference.
	compare := func(name string, t res.Type, before, after []byte) {
		if !bytes.Equal(before, after) {
			changes = append(changes, res.Entry{ID: res.NewID(name, t), Data: res.Memory(after)})
		}
	}
	now := l.Files
	compare(gamefile.IFOName, res.IFO, was.IFO.Encode(), now.IFO.Encode())
	compare(now.Name, res.ARE, was.ARE.Encode(), now.ARE.Encode())
	compare(now.Name, res.GIT, was.GIT.Encode(), now.GIT.Encode())
	compare(now.Name, res.PTH, was.PTH.Encode(), now.PTH.Encode())
	compare(now.Name, res.VIS, was.VIS.Encode(), now.VIS.Encode())
	if now.Layout != nil {
		compare(now.Name, res.LYT, cmp.Or(was.Layout, new(lyt.Layout)).Encode(), l.layout().Encode())
	}
	saved := map[string]bool{}
	for _, r := range l.Rooms {
		if r.Walkmesh != nil && r.Walkmesh != r.loaded && !saved[r.Name] {
			var before []byte
			if r.loaded != nil {
				before = r.loaded.Encode()
			}
			saved[r.Name] = true
			compare(r.Name, res.WOK, before, r.Walkmesh.Encode())
			model, err := r.collisionChanges()
			if err != nil {
				return nil, fmt.Errorf("%s.mdl cannot be given its new collision node: %w", r.Name, err)
			}
			changes = append(changes, model...)
		}
	}
	return changes, nil
}

// collisionChanges returns a room's model with its walkmesh as the collision node,
// if that has gained or lost faces. A model that is absent or damaged has no such
// node, and check reports it.
func (r *Room) collisionChanges() ([]res.Entry, error) {
	if r.loaded == nil || len(r.Walkmesh.Faces) == len(r.loaded.Faces) {
		return nil, nil
	}
	model, err := r.Model.Load()
	if err != nil {
		return nil, nil //nolint:nilerr // see above
	}
	structure, vertices, err := model.Files(mdl.Changes{Collision: r.Walkmesh.Placed(r.Placement.Inverse())})
	return []res.Entry{{ID: res.NewID(r.Name, res.MDL), Data: structure}, {ID: res.NewID(r.Name, res.MDX), Data: vertices}}, err
}

// layout returns the LYT with a row for each room. Loaded rows keep their spelling.
func (l *Level) layout() *lyt.Layout {
	layout := *l.Files.Layout
	layout.Rooms = make([]lyt.Room, len(l.Rooms))
	copy(layout.Rooms, l.Files.Layout.Rooms)
	for row, r := range l.Rooms {
		if r.Kind != Placeholder && !strings.EqualFold(layout.Rooms[row].Name, r.Name) {
			layout.Rooms[row].Name = r.Name
		}
		layout.Rooms[row].Position = r.Placement.Position
	}
	return &layout
}

// Replace returns entries with each change in place of its namesake, or at the end.
func Replace(entries, changes []res.Entry) []res.Entry {
	entries = slices.Clone(entries)
	at := make(map[res.ID]int, len(entries))
	for i, entry := range slices.Backward(entries) {
		at[entry.ID] = i
	}
	for _, change := range changes {
		if i, ok := at[change.ID]; ok {
			entries[i] = change
		} else {
			at[change.ID], entries = len(entries), append(entries, change)
		}
	}
	return entries
}
