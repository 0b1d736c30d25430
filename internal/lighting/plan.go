package lighting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
)

// A job is all that the light of one row follows from, in that row's frame.
type job struct {
	row, owner *level.Room
	mode       mode
	// traced is set if light is added to the base.
	traced bool
	// fine is set unless speed counts most, as in a map without lamps or a bake.
	fine bool
	// parts are the rows that rays can meet, the job's own first.
	parts []part
	lamps []bake.Lamp
	sun   bake.Sun
	sky   geom.Vec3
	// ambient is in sRGB.
	ambient geom.Vec3
	// doorways are where the base takes up that of other rooms.
	doorways []geom.Box
	// seams are where a room is stitched to others, as far as its freedom goes.
	seams   []geom.Box
	freedom freedom
	nodes   []mdl.LightSpec
	// lightmapName is that of the lightmap for what is unwrapped.
	lightmapName string
}

// A part is a row as a job sees it.
type part struct {
	*level.Room
	placement geom.Placement
	fresh     bool
	beside    bool // it is the job's room, or joined to it
}

type planner struct {
	*level.Level
	// These are by the row of a room.
	lamps  [][]*level.Object
	pieces [][]*level.Room
	fresh  []bool
	sky    geom.Vec3
	// maxRadius is that of the largest lamp.
	maxRadius       float64
	anyLight, baked bool
}

// plan returns a job for each row whose light is not just its model's, room by
// room. baked says that the person has asked for a bake, now or before.
func plan(l *level.Level, baked bool) (rows []*litRow, findings diag.List) {
	n := len(l.Rooms)
	p := planner{Level: l, baked: baked, sky: skyOf(l), lamps: make([][]*level.Object, n), pieces: make([][]*level.Room, n), fresh: make([]bool, n)}
	for i := range l.Objects {
		if o := &l.Objects[i]; o.Kind == gamefile.Lamp && o.Room != level.NoRoom {
			_, radius := o.Light()
			p.lamps[o.Room], p.maxRadius = append(p.lamps[o.Room], o), max(p.maxRadius, radius)
		}
	}
	for _, room := range l.Rooms {
		if room.Kind == level.Piece && room.Owner != level.NoRoom {
			p.pieces[room.Owner] = append(p.pieces[room.Owner], room)
		}
		if hasLamps := len(p.lamps[room.Row]) > 0; room.HasFloor() && (room.Relight || hasLamps || baked && !room.Original) {
			// A room without lightmaps has no light to keep, and one without a source none to bake.
			f := factsOf(room.Model)
			p.fresh[room.Row] = (room.Relight || !f.hasLightmaps) && (f.hasLightmaps || hasLamps || f.shines || room.Relight && p.hasDaylight())
			p.anyLight = p.anyLight || hasLamps || p.fresh[room.Row]
		}
	}
	for _, room := range l.Rooms {
		if !room.HasFloor() {
			continue
		}
		nodes, dropped := lightNodes(room, p.lamps[room.Row])
		if dropped > 0 {
			findings.Add(tooManyLamps.New(room.String(), "%d of its %d lamps will not light creatures", dropped, dropped+len(nodes)).
				In(room.Row).On(diag.Target{Kind: diag.RoomTarget, Room: room.Row}))
		}
		if lacking := p.lacking(room); lacking != nil {
			findings.Add(lightmapLacking.New(room.String(), "its lamps do not show where it has the lightmap %s, which the kit lacks", diag.Some(lacking)).
				In(room.Row).On(diag.Target{Kind: diag.RoomTarget, Room: room.Row}))
		}
		for _, j := range p.jobs(room, nodes) {
			rows = append(rows, &litRow{job: j})
		}
	}
	return rows, findings
}

// lacking returns the lightmaps to which a room's lamps cannot be added.
func (p *planner) lacking(room *level.Room) (names []string) {
	if len(p.lamps[room.Row]) == 0 || p.fresh[room.Row] {
		return nil
	}
	shape, err := scene.ShapeOf(room.Model)
	if err != nil {
		return nil // its job reports that
	}
	for _, mesh := range shape.Meshes {
		if name := mesh.Lightmap; name != "" && !isFlat(mesh) && !slices.Contains(names, name) {
			if _, ok := texture.Find(room.Model.Source, name); !ok {
				names = append(names, name)
			}
		}
	}
	return names
}

// jobs returns those of a room and its pieces.
func (p *planner) jobs(room *level.Room, nodes []mdl.LightSpec) (jobs []*job) {
	near := p.neighbours(room)
	fresh := p.fresh[room.Row]
	traced := fresh || slices.ContainsFunc(near, func(n neighbour) bool { return n.shinesIn })
	// Light from next door is no reason to replace a model of an extended module.
	traced = traced && (!room.Original || fresh || len(p.lamps[room.Row]) > 0)
	generated := (room.Model.Source.Name == kit.EmbeddedID || room.Model.Cut) && factsOf(room.Model).hasFlat
	spills := p.spills(room)
	if !traced && !generated && spills == nil && len(p.pieces[room.Row]) == 0 {
		return nil
	}
	// The engine lights a room without lightmaps, and its pieces must match.
	if f := factsOf(room.Model); !fresh && !f.hasLightmaps && !f.hasFlat {
		return nil
	}
	for i, row := range slices.Concat([]*level.Room{room}, p.pieces[room.Row]) {
		// A kit's padding has a lightmap of its own, which stays as its room's does.
		if row != room && !fresh && !cmp.Or(row.Model.Original, row.Model).IsGenerated {
			continue
		}
		if row == room && !traced && !generated && spills == nil {
			continue
		}
		j := &job{row: row, owner: room, mode: keep, traced: traced, fine: traced || p.baked, lightmapName: fmt.Sprintf("baked%d_%d", room.ID, i)}
		switch {
		case row != room:
			j.mode = replace
		case fresh:
			j.mode = afresh
		case traced || spills != nil:
			j.mode = add
		}
		if row == room {
			j.nodes, j.lightmapName = nodes, "baked"
		}
		p.fill(j, near)
		switch {
		case j.fine && (row != room || fresh || !factsOf(room.Model).hasLightmaps):
			j.freedom, j.seams = free, j.doorways
		case row == room && spills != nil:
			j.freedom, j.seams = brighten, spills
		}
		jobs = append(jobs, j)
	}
	return jobs
}

// spills returns the doorways through which, in a baked map, the light of other
// rooms' own lightmaps spills onto those of a room.
func (p *planner) spills(room *level.Room) (doorways []geom.Box) {
	keeps := func(r *level.Room) bool { return !p.fresh[r.Row] && factsOf(r.Model).hasLightmaps }
	if !p.baked || room.Original || !keeps(room) {
		return nil
	}
	for _, d := range room.Doorways {
		if d.Other != nil && !d.IsAsInGame() && keeps(d.Other.Room) {
			doorways = append(doorways, doorwayBox(d.Local))
		}
	}
	return doorways
}

var (
	usualAmbient = gamefile.Color{0.2, 0.2, 0.22}
	usualSky     = gamefile.Color{0.62, 0.67, 0.78}
)

func skyOf(l *level.Level) geom.Vec3 {
	if l.Light.Sky != nil {
		return geom.Vec3(*l.Light.Sky)
	}
	if slices.ContainsFunc(l.Rooms, func(r *level.Room) bool { return r.Kind == level.Sky }) {
		return geom.Vec3(usualSky)
	}
	return geom.Vec3{}
}

func (p *planner) hasDaylight() bool { return p.Light.Sun != nil || p.sky != geom.Vec3{} }

// fill gives a job its scene.
func (p *planner) fill(j *job, near []neighbour) {
	const sunSize = 0.03
	frame, tint := j.row.Placement.Inverse(), tintOf(j.owner.Model)
	j.ambient = times(geom.Vec3(*cmp.Or(p.Light.Ambient, &usualAmbient)), tint)
	if p.fresh[j.owner.Row] {
		j.sky = bake.Linear(times(p.sky, tint))
		if sun := p.Light.Sun; sun != nil {
			j.sun = bake.Sun{Direction: rounded(frame.Frame().Direction(sun.Direction())), Color: bake.Linear(times(geom.Vec3(sun.Color), tint)), Size: sunSize}
		}
	}
	j.parts = []part{{Room: j.row, fresh: p.fresh[j.owner.Row], beside: true}}
	for _, n := range near {
		if !j.traced && !n.beside || !j.fine && j.mode == replace && n.room != j.owner {
			continue
		}
		rows := []*level.Room{n.room}
		if j.traced {
			rows = append(rows, p.pieces[n.room.Row]...)
			for _, o := range n.lamps {
				j.lamps = append(j.lamps, lampOf(o, frame))
			}
		}
		for _, row := range rows {
			if row != j.row {
				at := row.Placement.Then(frame).Canonical()
				at.Position, at.Rotation = rounded(at.Position), geom.Wrap(geom.Round(at.Rotation, 5))
				j.parts = append(j.parts, part{row, at, p.fresh[n.room.Row], n.beside && row == n.room})
			}
		}
	}
	if j.row == j.owner && (j.mode == afresh || !factsOf(j.row.Model).hasLightmaps) {
		for _, d := range j.row.Doorways {
			if d.Other != nil {
				j.doorways = append(j.doorways, doorwayBox(d.Local))
			}
		}
	}
}
