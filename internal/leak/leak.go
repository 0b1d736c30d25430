// Package leak finds the gaps in a room's drawn shell through which a player
// sees the void.
//
// Every gap is bounded by boundary edges: those that only one face uses, once
// vertices are welded by position. So rays are aimed just past each of these from
// where a player can stand, and one that meets nothing has found a gap.
package leak

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A Gap is a boundary edge beside which the void shows, in the world.
type Gap struct {
	Edge geom.Segment
	// Ray is a line of sight that passes beside the edge.
	Ray geom.Ray
}

const (
	// shortestEdge and narrowest leave out the cracks that are under a pixel from
	// a few steps away.
	shortestEdge, narrowest = 0.25, 0.01
	// grazing is the sine of the angle below which a gap is seen edge-on.
	grazing = 0.15
	// eyeHeight is that of the game's camera.
	eyeHeight = 1.8
	// eyesAnEdge is from how many of the nearest eyes an edge is looked at.
	eyesAnEdge = 2
	// farthest is how far from an eye an edge still belongs to the shell.
	farthest = 30
	// mostEdges bounds the work for a model of loose faces.
	mostEdges = 20_000
)

// Find returns the gaps of an instance of a scene, as seen from some points of its floor.
func Find(s *scene.Scene, in *scene.Instance, ground []geom.Vec3) (gaps []Gap) {
	var eyes []geom.Vec3
	for _, p := range ground {
		// Not inside furniture, or above a low ceiling.
		up := geom.Ray{Origin: p.Add(geom.Vec3{0, 0, 0.3}), Direction: geom.Vec3{0, 0, 1}}
		if _, blocked := s.Cast(up, eyeHeight, scene.Filter{}); !blocked {
			eyes = append(eyes, p.Add(geom.Vec3{0, 0, eyeHeight}))
		}
	}
	frame := in.Placement.Frame()
	for _, b := range boundary(in.Shape) {
		aim := frame.Point(b.beside)
		slices.SortFunc(eyes, func(p, q geom.Vec3) int { return cmp.Compare(p.Sub(aim).LenSqr(), q.Sub(aim).LenSqr()) })
		for _, eye := range eyes[:min(len(eyes), eyesAnEdge)] {
			ray := geom.Ray{Origin: eye, Direction: geom.Unit(aim.Sub(eye))}
			if distance := geom.Distance(eye, aim); distance > farthest || distance == 0 {
				break
			}
			if math.Abs(ray.Direction.Dot(frame.Direction(b.normal))) < grazing {
				continue
			}
			// Any face counts, also from behind: the void beyond another gap is that gap's.
			if _, hit := s.Cast(ray, geom.Reach, scene.Filter{}); !hit {
				gaps = append(gaps, Gap{geom.Segment{A: frame.Point(b.edge.A), B: frame.Point(b.edge.B)}, ray})
				break
			}
		}
	}
	return gaps
}

type boundaryEdge struct {
	edge   geom.Segment
	beside geom.Vec3 // just outside its face, in that face's plane
	normal geom.Vec3
}

// boundary returns a shape's boundary edges, in the order of its faces.
func boundary(shape *scene.Shape) (edges []boundaryEdge) {
	type point [3]int32
	weld := func(p geom.Vec3) point {
		return point{int32(math.Round(p[0] * 1000)), int32(math.Round(p[1] * 1000)), int32(math.Round(p[2] * 1000))}
	}
	open := map[[2]point]int{} // to its index, until the same edge comes the other way
	for _, mesh := range shape.Meshes {
		for i := range mesh.FaceCount() {
			t := mesh.Face(i).Triangle
			for k, from := range t {
				edge := geom.Segment{A: from, B: t[(k+1)%3]}
				if edge.B.Sub(edge.A).LenSqr() < shortestEdge*shortestEdge {
					continue
				}
				a, b := weld(edge.A), weld(edge.B)
				if twin, ok := open[[2]point{b, a}]; ok {
					edges[twin] = boundaryEdge{}
					delete(open, [2]point{b, a})
					continue
				}
				open[[2]point{a, b}] = len(edges)
				edges = append(edges, boundaryEdge{edge, edge.At(0.5).Add(edge.Direction().Cross(t.Normal()).Mul(narrowest)), t.Normal()})
			}
		}
	}
	edges = slices.DeleteFunc(edges, func(b boundaryEdge) bool { return b.edge.A == b.edge.B || !geom.InReach(b.beside) })
	return edges[:min(len(edges), mostEdges)]
}
