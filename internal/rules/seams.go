package rules

import (
	"context"
	"math"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/scene"
)

var (
	seamGap = diag.Kind{
		ID: "seam-gap", Severity: diag.Warning,
		Meaning: "The floors of two linked rooms do not quite meet. The engine looks only 1 mm ahead for the next floor, so walkers can stick there.",
		Remedy:  "Build the module again, or run fix on it: both weld the seam.",
	}
	linkThroughWall = diag.Kind{
		ID: "link-through-wall", Severity: diag.Error,
		Meaning: "Two rooms' floors are linked where a wall is drawn, so the player walks through it.",
		Remedy:  "Build the module again: a build links only what is open, and refuses a hook on a wall.",
	}
)

// checkSeams finds the links that have a gap before the other room's floor.
func checkSeams(ctx context.Context, m *module) diag.List {
	return gather(ctx, m.rooms, func(r *room) (findings diag.List) {
		for _, run := range r.runs {
			if !m.isLinked(run) || run.Link < r.Row {
				continue
			}
			if gap, at := m.floor.Gap(r.Row, run.Edges); gap > floor.WidestSeam {
				findings.Add(seamGap.New(r.Name+".wok", "its floor ends %.1f mm short of that of %s", 1000*gap, m.rooms[run.Link].Name).Near(at).In(r.Row, run.Link))
			}
		}
		return findings
	})
}

// checkLinksAreOpen finds the links across which a walker passes through something drawn.
func checkLinksAreOpen(ctx context.Context, m *module) diag.List {
	const pitch, noticeable, mostSamples = 0.2, 0.5, 64
	// Farther from the seam only a wall across all of the way counts, since furniture can lack one in the walkmesh.
	const nearSeam, farFromSeam = 1.2, 4
	return gather(ctx, m.judgedRooms(), func(r *room) (findings diag.List) {
		for _, run := range r.runs {
			world := m.scene()
			if world == nil || !m.isLinked(run) || run.Link < r.Row && !m.rooms[run.Link].retail {
				continue
			}
			var walled tally
			width, isShut := 0.0, true
			for _, edge := range run.Edges {
				s := r.mesh.Edge(edge)
				samples := min(mostSamples, math.Ceil(s.Length()/pitch))
				for i := range int(samples) {
					spot := floor.Spot{At: s.At((float64(i) + 0.5) / samples), Row: r.Row, Face: edge / 3}
					if !m.floor.Fits(spot, floor.Radius) {
						continue
					}
					out := geom.Toward(geom.Heading(s.Direction()) - 90)
					if m.walksThroughWall(world, spot, out, nearSeam) {
						width += s.Length() / samples
					} else if isShut = isShut && m.walksThroughWall(world, spot, out, farFromSeam); !isShut {
						continue
					}
					walled.add(spot.At)
				}
			}
			if walled.count > 0 && (isShut || width >= noticeable) {
				findings.Add(linkThroughWall.New(r.Name, "its doorway to %s leads through a drawn wall", m.rooms[run.Link].Name).Near(walled.at).In(r.Row, run.Link))
			}
		}
		return findings
	})
}

// walksThroughWall reports whether one who crosses a seam at a spot meets opaque,
// steep faces at the height of both waist and head.
func (m *module) walksThroughWall(world *scene.Scene, seam floor.Spot, out geom.Vec3, depth float64) bool {
	before := m.floor.Step(seam, out.Mul(-depth), floor.Radius)
	behind := m.floor.Step(seam, out.Mul(depth), floor.Radius)
	filter := scene.Filter{OpaqueOnly: true, Skip: func(in *scene.Instance) bool {
		isThirdRoom := in.Kind == scene.Room && in.Room != seam.Row && in.Room != behind.Row // the rule on overlaps tells of that
		return in.Kind == scene.Door || in.Kind == scene.Object || isThirdRoom
	}}
	isWalled := func(to floor.Spot) bool {
		for _, height := range []float64{0.9, 1.5} {
			// From just behind the seam, since a wall can stand right on it.
			way := to.At.Sub(seam.At)
			ray := geom.Ray{Origin: seam.At.Sub(geom.Unit(way).Mul(0.01)).Add(geom.Vec3{0, 0, height}), Direction: way}
			if hit, ok := world.Cast(ray, 1, filter); !ok || math.Abs(hit.Triangle.Normal()[2]) > 0.7 {
				return false
			}
		}
		return m.floor.Sees(seam, to)
	}
	return behind.Row != seam.Row && (isWalled(before) || isWalled(behind))
}
