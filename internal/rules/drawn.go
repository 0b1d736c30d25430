package rules

import (
	"cmp"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/leak"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

const (
	// drawnSamples is at how many places in a room the drawn floor is sought.
	drawnSamples = 48
	// floorSlack is how far from the walkmesh it may lie, as on stairs.
	floorSlack = 0.5
	// leastUndrawn is how many square metres may go without, as under grilles.
	leastUndrawn = 2
)

// judgedRooms returns the module's own rooms with a floor, whose models are checked.
// There are none if a room is absent, since what it would draw cannot be known.
func (m *module) judgedRooms() []*room {
	return slices.DeleteFunc(slices.Clone(m.rooms), func(r *room) bool { return !m.whole || !r.hasFloor() || r.retail || m.isMinigame() })
}

// checkFloorDrawn finds floor on which the player would walk over the void.
func checkFloorDrawn(ctx context.Context, m *module) diag.List {
	return gather(ctx, m.judgedRooms(), func(r *room) diag.List {
		world := m.scene()
		if world == nil {
			return nil
		}
		var missed tally
		for _, p := range floor.Samples(r.mesh, drawnSamples) {
			down := geom.Ray{Origin: p.Add(geom.Vec3{0, 0, floorSlack}), Direction: geom.Vec3{0, 0, -1}}
			if _, drawn := world.Cast(down, 2*floorSlack, scene.Filter{}); !drawn {
				missed.add(p)
			}
		}
		share := float64(missed.count) / drawnSamples
		if missed.count < 2 || share*floor.Area(r.mesh) < leastUndrawn {
			return nil
		}
		return diag.List{floorUndrawn.New(r.Name, "nothing is drawn under %.0f%% of its walkable floor", 100*share).Near(missed.at).In(r.Row)}
	})
}

// checkVoid finds the gaps in a room's walls, and the open sky where there is none.
func checkVoid(ctx context.Context, m *module) diag.List {
	return gather(ctx, m.judgedRooms(), func(r *room) diag.List {
		world := m.scene()
		if world == nil {
			return nil
		}
		gaps := slices.DeleteFunc(leak.Find(world, &world.Instances[r.Row], floor.Samples(r.mesh, leak.Viewpoints)), func(gap leak.Gap) bool {
			return m.mayBeHidden(world, gap.Ray)
		})
		if len(gaps) == 0 {
			return nil
		}
		longest := slices.MaxFunc(gaps, func(a, b leak.Gap) int { return cmp.Compare(a.Edge.Length(), b.Edge.Length()) })
		return diag.List{voidShows.New(r.Name, "the void shows beside %s of its model, the longest of %.1f m",
			diag.Plural(len(gaps), "edge"), longest.Edge.Length()).Near(longest.Edge.At(0.5)).In(r.Row)}
	})
}

// mayBeHidden reports whether a line of sight passes a door whose model is not at hand.
func (m *module) mayBeHidden(world *scene.Scene, ray geom.Ray) bool {
	const doorSize = 5
	sight := geom.Segment{A: ray.Origin, B: ray.At(100)}
	for i, door := range m.level.Doors {
		if len(world.Instances[len(m.rooms)+i].Shape.Meshes) == 0 && sight.Distance(door.Position) < doorSize {
			return true
		}
	}
	return false
}

// checkFarRooms finds rooms that the VIS hides although a line of sight reaches
// them. The rooms that may be seen are the candidates, and rays decide.
func checkFarRooms(ctx context.Context, m *module) diag.List {
	entry, ok := m.find(m.Area.Name, res.VIS)
	if !ok || m.VIS == nil || m.isShipped(entry) || m.isMinigame() {
		return nil
	}
	candidates, err := derive.Visibility(ctx, m.level)
	if err != nil {
		return nil // a model cannot be read, which is a finding already
	}
	seen, _ := m.readSight()
	rows := m.rowsByName()
	return gather(ctx, m.rooms, func(r *room) (findings diag.List) {
		for _, row := range candidates[r.Row] {
			other := m.rooms[row]
			// checkVisibility tells of neighbours, and of scenery that is never drawn.
			if row < r.Row || rows[other.Name] != row || !r.hasFloor() || !other.hasFloor() || seen.sees(r.Row, row) || m.areNeighbours(r, other) {
				continue
			}
			at, ok := m.lineOfSight(r, other)
			if !ok {
				at, ok = m.lineOfSight(other, r)
			}
			if ok {
				findings.Add(hiddenRoom.New(other.Name, "it is not drawn from %s, although a line of sight joins them", r.Name).Near(at).In(r.Row, row))
			}
		}
		return findings
	})
}

func (m *module) areNeighbours(a, b *room) bool {
	return slices.ContainsFunc(a.runs, func(run bwm.Run) bool { return run.Link == b.Row })
}

// lineOfSight returns a place of the camera in one room from which another is seen,
// with all doors open.
func (m *module) lineOfSight(from, to *room) (geom.Vec3, bool) {
	world := m.scene()
	if world == nil {
		return geom.Vec3{}, false
	}
	target, reach := &world.Instances[to.Row], float64(geom.Reach)
	if fog := m.level.Settings.Fog; fog != nil {
		reach = fog.Far
	}
	filter := scene.Filter{FrontOnly: true, OpaqueOnly: true, Skip: func(in *scene.Instance) bool { return in.Kind == scene.Door || in.Kind == scene.Object }}
	aims := append(to.eyes(), target.Box().Center())
	for _, mesh := range target.Shape.Meshes[:min(len(target.Shape.Meshes), mostNearby)] {
		aims = append(aims, to.Placement.Point(mesh.Face(0).Triangle.Center()))
	}
	walls, around := world.Occlusion(filter), target.Box().Grown(0.01)
	for _, eye := range from.eyes() {
		for _, aim := range aims {
			ray := geom.Ray{Origin: eye, Direction: geom.Unit(aim.Sub(eye))}
			if distance, met := bvh.Entry(ray, around); !met || walls.Blocks(ray, distance) {
				continue
			}
			if hit, ok := world.Cast(ray, reach, filter); ok && hit.Instance == target {
				return eye, true
			}
		}
	}
	return geom.Vec3{}, false
}

// eyes returns places of the camera in a room: at its doorways, and all over it.
func (r *room) eyes() (eyes []geom.Vec3) {
	for _, d := range r.Doorways[:min(len(r.Doorways), mostNearby)] {
		inside := geom.Toward(d.Heading).Mul(-floor.Radius)
		eyes = append(eyes, d.Span.At(0.2).Add(inside), d.Span.At(0.8).Add(inside))
	}
	eyes = append(eyes, floor.Samples(r.mesh, leak.Viewpoints)...)
	for i := range eyes {
		eyes[i][2] += 1.6
	}
	return eyes
}
