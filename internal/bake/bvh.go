package bake

import "math"

// boxes are four boxes, by axis, then by lower and upper bound.
type boxes [3][2][4]float32

var noBoxes = func() (b boxes) {
	for i := range 4 {
		b.set(i, emptyBox)
	}
	return b
}()

func (b *boxes) set(i int, to box) {
	for k, bound := range to {
		b[k/2][k%2][i] = float32(bound) * boxUnit
	}
}

// A node of the BVH has up to four children. Testing them together takes half
// the unpredictable branches of a binary tree.
type node struct {
	boxes boxes // empty where there is no child
	// children are nodes, or if negative leaves: ^(first triangle<<leafBits | count).
	children [4]int32
}

const (
	leafBits = 3
	maxLeaf  = 1<<leafBits - 1
	// Below sahDepth the builder halves by count, which bounds the depth, and so
	// the stack of a ray.
	sahDepth  = 24
	stackSize = 128
)

// An item is a triangle while the BVH is built.
type item struct {
	box
	index int32
}

// A span is the items of a subtree, with its best split.
type span struct {
	box
	from, to int
	split    int // 0 for a leaf
}

// buildBVH returns the nodes, root first, and puts items in the order of the
// leaves. It splits by the binned surface area heuristic (Wald, 2007).
func buildBVH(items []item) []node {
	b := bvhBuilder{items: items, nodes: make([]node, 0, len(items)/4+1)}
	b.node(b.span(0, len(items), 0), 0)
	return b.nodes
}

type bvhBuilder struct {
	items []item
	nodes []node
}

func (b *bvhBuilder) node(whole span, depth int) int32 {
	spans := append(make([]span, 0, 4), whole)
	for len(spans) < cap(spans) {
		largest := -1
		for i := range spans {
			if spans[i].split > 0 && (largest < 0 || spans[i].halfArea() > spans[largest].halfArea()) {
				largest = i
			}
		}
		if largest < 0 {
			break
		}
		s := spans[largest]
		spans[largest] = b.span(s.from, s.split, depth)
		spans = append(spans, b.span(s.split, s.to, depth))
	}
	at := len(b.nodes)
	b.nodes = append(b.nodes, node{boxes: noBoxes, children: [4]int32{-1, -1, -1, -1}})
	for i, s := range spans {
		child := ^int32(s.from<<leafBits | (s.to - s.from))
		if s.split > 0 {
			child = b.node(s, depth+1)
		}
		b.nodes[at].boxes.set(i, s.box)
		b.nodes[at].children[i] = child
	}
	return int32(at)
}

// span measures some items, and partitions them if a split pays.
func (b *bvhBuilder) span(from, to, depth int) span {
	items := b.items[from:to]
	s, centers := span{box: emptyBox, from: from, to: to}, emptyBox
	for i := range items {
		it := &items[i].box
		x, y, z := (it[0]+it[1])>>1, (it[2]+it[3])>>1, (it[4]+it[5])>>1
		s.join(it)
		centers.join(&box{x, x, y, y, z, z})
	}
	if len(items) <= 2 {
		return s
	}
	const (
		nodeCost = 1.2 // in triangle tests
		small    = 12  // items
	)
	best := binSplit{cost: math.MaxFloat32}
	longest := max(centers[1]-centers[0], centers[3]-centers[2], centers[5]-centers[4])
	for axis := 0; axis < 3 && depth < sahDepth && longest > 0; axis++ {
		// Most spans are small, and their splits matter least, so they try only the longest axis.
		if extent := centers[2*axis+1] - centers[2*axis]; extent == longest || extent > 0 && len(items) > small {
			if split := bestSplit(items, axis, centers[2*axis], extent); split.cost < best.cost {
				best = split
			}
		}
	}
	switch {
	case len(items) <= maxLeaf && best.cost >= (float32(len(items))-nodeCost)*s.halfArea():
	case best.firstRight == 0:
		s.split = (from + to) / 2
	default:
		s.split = from + partition(items, func(it *item) bool { return best.bin(it) < best.firstRight })
	}
	return s
}

const bins = 8

// A binSplit parts items by the bin that their centre falls in.
type binSplit struct {
	axis, firstRight int
	low              int32
	scale            int64 // bins a unit, times 2^32
	cost             float32
}

func (s *binSplit) bin(it *item) int {
	return int(int64((it.box[2*s.axis]+it.box[2*s.axis+1])>>1-s.low)*s.scale>>32) & (bins - 1)
}

func bestSplit(items []item, axis int, low, extent int32) binSplit {
	s := binSplit{axis: axis, low: low, scale: bins << 32 / int64(extent+1), cost: math.MaxFloat32}
	var counts [bins]int
	bounds := [bins]box{emptyBox, emptyBox, emptyBox, emptyBox, emptyBox, emptyBox, emptyBox, emptyBox}
	for i := range items {
		bin := s.bin(&items[i])
		counts[bin]++
		bounds[bin].join(&items[i].box)
	}
	// The first bin has the lowest centre, so no left side is empty.
	var leftCost [bins]float32
	side, count := emptyBox, 0
	for bin := range bins - 1 {
		side.join(&bounds[bin])
		count += counts[bin]
		leftCost[bin+1] = side.halfArea() * float32(count)
	}
	side, count = emptyBox, 0
	for bin := bins - 1; bin > 0; bin-- {
		side.join(&bounds[bin])
		count += counts[bin]
		if cost := side.halfArea()*float32(count) + leftCost[bin]; count > 0 && cost < s.cost {
			s.cost, s.firstRight = cost, bin
		}
	}
	return s
}

// partition moves the items for which first is true to the front, and counts them.
func partition[T any](items []T, first func(*T) bool) int {
	n := 0
	for i := range items {
		if first(&items[i]) {
			items[i], items[n] = items[n], items[i]
			n++
		}
	}
	return n
}
