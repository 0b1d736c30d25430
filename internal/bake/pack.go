package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

const (
	minSide = 4
	// maxSide is twice that of the largest retail lightmaps. More surface gets
	// coarser texels, and only more charts than texels get a larger atlas.
	maxSide = 512
	// minDensity is the share of the wanted density that may be given up to halve the atlas.
	minDensity = 0.8
)

// pack places the charts in the smallest atlas that holds them. Its sides are
// powers of two, and it is square or half as high as wide.
func pack(charts []chart, density float64) (width, height int) {
	order := make([]*chart, len(charts))
	for i := range charts {
		order[i] = &charts[i]
	}
	slices.SortStableFunc(order, func(a, b *chart) int {
		return cmp.Compare(geom.Round(b.size[1], 4), geom.Round(a.size[1], 4))
	})
	for width, height = minSide, minSide; ; {
		least := minDensity
		if height >= maxSide {
			least = 1e-3
		}
		for share := 1.0; share >= least; share *= 0.9 {
			if shelve(order, density*share, width, height) {
				return width, height
			}
		}
		if width == height {
			width *= 2
		} else {
			height *= 2
		}
	}
}

// shelve puts each chart, highest first, on the first shelf that has room
// (first-fit decreasing height), and reports whether they all fit.
func shelve(charts []*chart, density float64, width, height int) bool {
	texels := func(metres float64) int { return int(math.Ceil(metres*density-0.3)) + 1 }
	area := 0
	for _, c := range charts {
		c.columns, c.rows = texels(c.size[0]), texels(c.size[1])
		if area += c.columns * c.rows; c.columns > width || area > width*height {
			return false
		}
	}
	type shelf struct{ y, used, height int }
	var shelves []shelf
	top := 0
	for _, c := range charts {
		i := slices.IndexFunc(shelves, func(s shelf) bool { return s.used+c.columns <= width && c.rows <= s.height })
		if i < 0 {
			i, shelves = len(shelves), append(shelves, shelf{y: top, height: c.rows})
			if top += c.rows; top > height {
				return false
			}
		}
		s := shelves[i]
		c.x, c.y = s.used, s.y
		shelves[i].used += c.columns
		// The room above a low chart on a high shelf is a shelf too.
		if s.height >= 2*c.rows {
			shelves[i].height = c.rows
			shelves = append(shelves, shelf{s.y + c.rows, s.used, s.height - c.rows})
		}
	}
	return true
}
