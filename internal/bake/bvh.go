package bake

import (
	"math"
	"slices"
)

// A box is its lower and upper bound on X, then on Y and on Z.
type box [6]float32

const huge = 1e30

var emptyBox = box{huge, -huge, huge, -huge, huge, -huge}

func boxAt(p vec) box { return box{p.x, p.x, p.y, p.y, p.z, p.z} }

func (b *box) join(other *box) {
	for k := 0; k < len(b); k += 2 {
		if other[k] < b[k] {
			b[k] = other[k]
		}
		if other[k+1] > b[k+1] {
			b[k+1] = other[k+1]
		}
	}
}

func (b *box) size() vec               { return vec{b[1] - b[0], b[3] - b[2], b[5] - b[4]} }
func (b *box) middle(axis int) float32 { return (b[2*axis] + b[2*axis+1]) / 2 }
func (b *box) center() vec             { return vec{b.middle(0), b.middle(1), b.middle(2)} }

func (b *box) halfArea() float32 {
	s := b.size()
	return s.x*s.y + s.y*s.z + s.z*s.x
}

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
		b[k/2][k%2][i] = bound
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
	b := bvhBuilder{items: items}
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
		center := boxAt(items[i].center())
		s.join(&items[i].box)
		centers.join(&center)
	}
	if len(items) <= 2 {
		return s
	}
	const nodeCost = 1.2 // in triangle tests
	best := binSplit{cost: float32(math.Inf(1))}
	for axis := 0; axis < 3 && depth < sahDepth; axis++ {
		if split, ok := bestSplit(items, &centers, axis); ok && split.cost < best.cost {
			best = split
		}
	}
	switch {
	case len(items) <= maxLeaf && best.cost >= (float32(len(items))-nodeCost)*s.halfArea():
	case best.scale == 0:
		s.split = (from + to) / 2
	default:
		s.split = from + partition(items, func(it *item) bool { return best.bin(it) < best.firstRight })
	}
	return s
}

const bins = 12

// A binSplit parts items by the bin that their centre falls in.
type binSplit struct {
	axis, firstRight int
	low, scale, cost float32
}

func (s *binSplit) bin(it *item) int { return min(int((it.middle(s.axis)-s.low)*s.scale), bins-1) }

func bestSplit(items []item, centers *box, axis int) (binSplit, bool) {
	extent := centers[2*axis+1] - centers[2*axis]
	if extent < 1e-6 {
		return binSplit{}, false
	}
	s := binSplit{axis: axis, low: centers[2*axis], scale: bins / extent, cost: float32(math.Inf(1))}
	var counts [bins]int
	var bounds [bins]box
	for i := range items {
		bin := s.bin(&items[i])
		if counts[bin]++; counts[bin] == 1 {
			bounds[bin] = items[i].box
		} else {
			bounds[bin].join(&items[i].box)
		}
	}
	var rightCost [bins]float32
	side, count := emptyBox, 0
	for bin, n := range slices.Backward(counts[:]) {
		if n > 0 {
			side.join(&bounds[bin])
			count += n
			rightCost[bin] = side.halfArea() * float32(count)
		}
	}
	side, count = emptyBox, 0
	for bin, n := range counts {
		if n == 0 {
			continue
		}
		if cost := side.halfArea()*float32(count) + rightCost[bin]; count > 0 && cost < s.cost {
			s.cost, s.firstRight = cost, bin
		}
		side.join(&bounds[bin])
		count += n
	}
	return s, s.firstRight > 0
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
