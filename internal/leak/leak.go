// Package leak finds the gaps in a room's drawn shell through which a player
// sees the void.
//
// Every gap is bounded by boundary edges: those that only one face uses, once
// vertices are welded by position. So rays are aimed just past each of these from
// where a player can stand, and one that meets nothing has found a gap.
package leak

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A Gap is a boundary edge beside which the void shows, in the world.
type Gap struct {
	Edge geom.Segment
	// Normal is that of the edge's face.
	Normal geom.Vec3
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
	// eyesPerEdge is from how many of the nearest eyes an edge is looked at.
	eyesPerEdge = 2
	// farthest is how far from an eye an edge still belongs to the shell.
	farthest = 30
	// mostEdges bounds the work for a model of loose faces.
	mostEdges = 20_000
)

// Find returns the gaps of an instance of a scene, as seen from some points of its floor.
func Find(s *scene.Scene, in *scene.Instance, ground []geom.Vec3) []Gap {
	return find(s, in, ground, boundary(in.Shape))
}

func find(s *scene.Scene, in *scene.Instance, ground []geom.Vec3, edges iter.Seq[boundaryEdge]) (gaps []Gap) {
	type eye struct {
		geom.Vec3
		away float64 // the square of its distance from the edge in hand
	}
	var eyes []eye
	// Any face counts, also from behind: the void beyond another gap is that gap's.
	faces := s.Occlusion(scene.Filter{})
	for _, p := range ground {
		// Not inside furniture, or above a low ceiling.
		up := geom.Ray{Origin: p.Add(geom.Vec3{0, 0, 0.3}), Direction: geom.Vec3{0, 0, 1}}
		if !faces.Blocks(up, eyeHeight) {
			eyes = append(eyes, eye{Vec3: p.Add(geom.Vec3{0, 0, eyeHeight})})
		}
	}
	frame := in.Placement.Frame()
	for b := range edges {
		aim := frame.Point(b.beside)
		for i := range eyes {
			eyes[i].away = eyes[i].Sub(aim).LenSqr()
		}
		slices.SortFunc(eyes, func(p, q eye) int { return cmp.Compare(p.away, q.away) })
		for _, eye := range eyes[:min(len(eyes), eyesPerEdge)] {
			ray := geom.Ray{Origin: eye.Vec3, Direction: geom.Unit(aim.Sub(eye.Vec3))}
			if eye.away > farthest*farthest || eye.away == 0 {
				break
			}
			if math.Abs(ray.Direction.Dot(frame.Direction(b.normal))) < grazing {
				continue
			}
			if !faces.Blocks(ray, geom.Reach) {
				gaps = append(gaps, Gap{geom.Segment{A: frame.Point(b.edge.A), B: frame.Point(b.edge.B)}, frame.Direction(b.normal), ray})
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

// boundary yields a shape's boundary edges, in the order of its faces.
func boundary(shape *scene.Shape) iter.Seq[boundaryEdge] {
	return func(yield func(boundaryEdge) bool) {
		count := 0
		for _, e := range unpaired(shape) {
			t := shape.Meshes[e.mesh].Face(int(e.face)).Triangle
			edge, normal := geom.Segment{A: t[e.corner], B: t[(e.corner+1)%3]}, t.Normal()
			b := boundaryEdge{edge, edge.At(0.5).Add(edge.Direction().Cross(normal).Mul(narrowest)), normal}
			if !geom.InReach(b.beside) {
				continue
			}
			if count++; count > mostEdges || !yield(b) {
				return
			}
		}
	}
}

// A halfEdge is the side of a face that starts at one of its corners.
type halfEdge struct {
	mesh, face int32
	corner     uint8
	paired     bool
}

// unpaired returns the long half-edges that none runs against.
func unpaired(shape *scene.Shape) (edges []halfEdge) {
	type point [3]int32
	open := map[[2]point]int32{} // to its index, until the same edge comes the other way
	var welded []point
	for m, mesh := range shape.Meshes {
		welded = welded[:0]
		for i := range mesh.VertexCount() {
			p := mesh.Point(i)
			welded = append(welded, point{int32(math.Round(p[0] * 1000)), int32(math.Round(p[1] * 1000)), int32(math.Round(p[2] * 1000))})
		}
		for i := range mesh.FaceCount() {
			corners := mesh.Corners(i)
			for k, from := range corners {
				to := corners[(k+1)%3]
				if mesh.Point(to).Sub(mesh.Point(from)).LenSqr() < shortestEdge*shortestEdge {
					continue
				}
				back := [2]point{welded[to], welded[from]}
				if twin, ok := open[back]; ok {
					edges[twin].paired = true
					delete(open, back)
					continue
				}
				open[[2]point{welded[from], welded[to]}] = int32(len(edges))
				edges = append(edges, halfEdge{mesh: int32(m), face: int32(i), corner: uint8(k)})
			}
		}
	}
	return slices.DeleteFunc(edges, func(e halfEdge) bool { return e.paired })
}
