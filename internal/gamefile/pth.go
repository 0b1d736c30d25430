package gamefile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// A PTH is the net of paths that creatures follow round corners. It has no heights.
type PTH struct{ *gff.File }

// NewPTH returns the net of these points, whose links are pairs of indices. It
// makes each link two-way, and sorts the points by X, which the engine's search
// for the nearest one relies on.
func NewPTH(points []geom.Vec3, links [][2]int) PTH {
	order := make([]int, len(points))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(points[a][0], points[b][0]), cmp.Compare(points[a][1], points[b][1]))
	})
	rank := make([]int, len(points))
	for i, point := range order {
		rank[point] = i
	}
	neighbours := make([][]int, len(points))
	for _, link := range links {
		if a, b := rank[link[0]], rank[link[1]]; a != b {
			neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
		}
	}

	pointForm, linkForm := forms()["PTH"].innerOf("Path_Points"), forms()["PTH"].innerOf("Path_Conections")
	var pointList, linkList gff.List
	for i, point := range order {
		slices.Sort(neighbours[i])
		others := slices.Compact(neighbours[i])
		entry := pointForm.new(res.K1)
		entry.Set("Conections", gff.Dword(len(others)))
		entry.Set("First_Conection", gff.Dword(len(linkList)))
		setVec(entry, points[point], "X", "Y")
		pointList = append(pointList, entry)
		for _, other := range others {
			link := linkForm.new(res.K1)
			link.Set("Destination", gff.Dword(other))
			linkList = append(linkList, link)
		}
	}
	pth := PTH{newFile("PTH", res.K1)}
	pth.Root.Set("Path_Points", pointList)
	pth.Root.Set("Path_Conections", linkList)
	return pth
}

// Points returns the points in the file's order, at height 0.
func (p PTH) Points() []geom.Vec3 {
	entries := p.Root.List("Path_Points")
	points := make([]geom.Vec3, len(entries))
	for i, entry := range entries {
		points[i] = getVec(entry, "X", "Y")
	}
	return points
}

// Links returns for each point the points that it leads to. It fails if the
// file points past its own lists.
func (p PTH) Links() ([][]int, error) {
	points, entries := p.Root.List("Path_Points"), p.Root.List("Path_Conections")
	targets := make([]int, len(entries))
	for i, entry := range entries {
		if targets[i] = int(entry.Dword("Destination")); targets[i] >= len(points) {
			return nil, fmt.Errorf("link %d leads to point %d, but there are only %d points", i, targets[i], len(points))
		}
	}
	links, total := make([][]int, len(points)), 0
	for i, point := range points {
		first, count := int(point.Dword("First_Conection")), int(point.Dword("Conections"))
		if count == 0 {
			continue
		}
		if total += count; max(total, first+count) > len(targets) {
			return nil, fmt.Errorf("point %d claims %d links from link %d on, but there are only %d in all", i, count, first, len(targets))
		}
		links[i] = targets[first : first+count : first+count]
	}
	return links, nil
}
