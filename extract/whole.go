package extract

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/leak"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/res"
)

// makeWhole gives each room whose floor, walls or ceiling other rows draw the part of those
// rows that is nearest to it, and takes that part from them. Each face is in one
// model afterwards, so rooms that stand as in the game draw nothing twice.
func (x *extraction) makeWhole(ctx context.Context, floorless []*room) error {
	if x.options.TexturesOnly {
		return nil
	}
	all := slices.Concat(x.rooms, floorless)
	search := x.newShellSearch(all)
	gaps, err := parallel.Map(ctx, x.rooms, func(r *room) (shellGaps, error) { return search.gapsOf(r), nil })
	if err != nil {
		return err
	}
	gains, donors := map[*room]*mesh.Builder{}, map[*room]bool{}
	for i, r := range x.rooms {
		ofFloor, undrawn := search.floorDonors(gaps[i].floor)
		if leak.LacksFloor(undrawn) {
			x.report.add(absentFloor.New(r.name, "no model of the module draws %d%% of its floor", 100*len(undrawn)/leak.FloorSamples))
		}
		for _, other := range append(ofFloor, search.wallDonors(r, gaps[i].openLines)...) {
			gains[r], donors[other] = new(mesh.Builder), true
		}
	}
	if len(donors) == 0 {
		return nil
	}
	involved := slices.DeleteFunc(all, func(r *room) bool { return gains[r] == nil && !donors[r] })
	for _, r := range involved {
		if !x.readVertices(r) {
			delete(gains, r)
			delete(donors, r)
		}
	}
	p, losses := newPartition(search.nearest(), x.rooms, gains), map[*room][]mdl.FaceChange{}
	for _, r := range involved {
		if err := ctx.Err(); err != nil {
			return err
		}
		if donors[r] {
			losses[r] = p.shareOut(r)
		}
	}
	for _, r := range involved {
		x.remodel(r, losses[r], gains[r])
	}
	return nil
}

func (x *extraction) readVertices(r *room) bool {
	vertices, err := r.vertices.Bytes()
	var whole *mdl.Model
	if err == nil {
		whole, err = mdl.Decode(r.MDL(), vertices)
	}
	if err != nil {
		x.report.unreadable(r.name+".mdx", err, "the room "+r.name)
		return false
	}
	r.Model = whole
	return true
}

// remodel gives a room's model its changes. gain may be nil.
func (x *extraction) remodel(r *room, losses []mdl.FaceChange, gain *mesh.Builder) {
	var meshes []mdl.MeshSpec
	if gain != nil {
		meshes = gain.Meshes()
	}
	if len(losses)+len(meshes) == 0 {
		return
	}
	model, err := r.WithFaces(losses, meshes)
	if err != nil {
		x.report.unreadable(r.name+".mdl", err, "the room "+r.name)
		return
	}
	sum, _ := checksum.Of(res.Memory(r.MDX())) // memory cannot fail
	r.Model, r.vertices, r.checksum = model, res.Memory(model.MDX()), sum.String()
	if len(meshes) > 0 {
		x.report.add(sharedSurfaces.New(r.name, "other models drew its floor, walls or ceiling, so its component has their surfaces around it"))
	}
}
