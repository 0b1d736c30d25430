package modfile

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// Repaired returns the resources of the module at path with repaired files in their
// places. If kotorkit built it, its record takes those for generated. The next build
// derives them anew, whereas as edits they would stop following the map.
func Repaired(ctx context.Context, path string, own *res.Set, files []res.Entry) ([]res.Entry, error) {
	entries := level.Replace(own.Entries(), files)
	c, err := openCopy(path)
	if c == nil || err != nil || c.read(ctx) != nil {
		return entries, ctx.Err()
	}
	r := *c.record
	repaired := &moduleCopy{resources: res.NewSet(slices.Clone(files)), record: &r}
	r.Shift = r.Shift.Add(layoutStep(r.Area, own, repaired.resources))
	if err := repaired.read(ctx); err != nil {
		return nil, err
	}
	generated := r.updated(c.generatedOf(repaired.content), nil)
	generated.edits = r.edits
	var data []byte
	if c.format1 != nil {
		data, err = c.format1.encode(generated)
	} else {
		data, err = generated.encode()
	}
	return level.Replace(entries, []res.Entry{{ID: recordFile, Data: res.Memory(data)}}), err
}

// generatedOf returns the content of the copy's record, with the repaired version
// of all that nobody has edited. The repair of an edit is an edit too.
func (c *moduleCopy) generatedOf(repaired content) content {
	generated := content{maps.Clone(c.record.Files), repaired.documents}
	edits := c.record.updated(c.content, nil).edits
	for key := range edits {
		maps.DeleteFunc(generated.documents, func(t res.Type, _ *gff.File) bool { return strings.HasPrefix(key, t.String()+"/") })
	}
	isEdited := func(file string) bool {
		e := edits[c.record.editKey(file)]
		return e != nil && e.Action == PutFile
	}
	// Links, VIS and paths for other rooms than the map's have to stay with their layout.
	hasOwnRooms := isEdited(fileKey(res.NewID(c.record.Area, res.LYT)))
	for file, sum := range repaired.files {
		if !hasOwnRooms && !isEdited(file) {
			generated.files[file] = sum
		}
	}
	return generated
}

// layoutStep returns how far an area's rooms have moved from one layout to another.
func layoutStep(area string, before, after res.Source) geom.Vec2 {
	var first [2]geom.Vec3
	for i, src := range []res.Source{before, after} {
		entry, ok := src.Find(area, res.LYT)
		if !ok {
			return geom.Vec2{}
		}
		data, _ := entry.Bytes() // what cannot be read has no rooms
		layout, err := lyt.Decode(data)
		if err != nil || len(layout.Rooms) == 0 {
			return geom.Vec2{}
		}
		first[i] = layout.Rooms[0].Position
	}
	return geom.RoundVec(first[1].Sub(first[0]), 0).Vec2() // a shift is whole metres
}
