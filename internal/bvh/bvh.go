// Package bvh is a bounding volume hierarchy over axis-aligned boxes.
package bvh

import (
	"iter"
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A Tree finds items by their boxes. It has the shape that the game's own
// collision trees have: the root first, one item in each leaf, and 2n-1 nodes
// for n items.
type Tree []Node

// A Node of a [Tree] is a leaf that holds an item, or has two children.
type Node struct {
	Box         geom.Box
	Item        int32 // -1 unless the node is a leaf
	Left, Right int32 // -1 in a leaf; Left is the lower one along Axis
	Axis        int32
}

// New returns the tree over items 0 to len(boxes)-1. It splits each node at the median
// of its longest axis, so it is balanced even when all boxes are equal.
func New(boxes []geom.Box) Tree {
	b := newBuilder(len(boxes), 1, func(i int) geom.Box { return boxes[i] })
	for i := range b.tree {
		if node := &b.tree[i]; node.Item >= 0 {
			node.Item = b.items[node.Item].index
		}
	}
	return b.tree
}

// NewGrouped returns a tree with up to leafSize items in a leaf, which takes that
// much less memory. A leaf's Item is where its own begin in order, and only the
// last leaf is not full.
func NewGrouped(count, leafSize int, boxOf func(item int) geom.Box) (tree Tree, order []int32) {
	b := newBuilder(count, leafSize, boxOf)
	order = make([]int32, count)
	for i, item := range b.items {
		order[i] = item.index
	}
	return b.tree, order
}

type builder struct {
	tree     Tree
	items    []treeItem
	leafSize int
	boxOf    func(int) geom.Box
}

type treeItem struct {
	center [3]float32
	index  int32
}

func newBuilder(count, leafSize int, boxOf func(int) geom.Box) builder {
	b := builder{items: make([]treeItem, count), leafSize: leafSize, boxOf: boxOf}
	for i := range b.items {
		b.items[i] = treeItem{geom.To32(boxOf(i).Center()), int32(i)}
	}
	if leaves := (count + leafSize - 1) / leafSize; leaves > 0 {
		b.tree = make(Tree, 0, 2*leaves-1)
		b.build(0, leaves)
	}
	return b
}

// build adds the subtree of some leaves, whose items begin at first.
func (b *builder) build(first, leaves int) int32 {
	at, items := int32(len(b.tree)), b.items[first:min(first+leaves*b.leafSize, len(b.items))]
	if leaves == 1 {
		box := b.boxOf(int(items[0].index))
		for _, item := range items[1:] {
			box.Join(b.boxOf(int(item.index)))
		}
		b.tree = append(b.tree, Node{Box: box, Item: int32(first), Left: -1, Right: -1})
		return at
	}
	b.tree = append(b.tree, Node{})
	axis, half := longestAxis(items), leaves/2
	selectLowest(items, half*b.leafSize, axis)
	left, right := b.build(first, half), b.build(first+half*b.leafSize, leaves-half)
	box := b.tree[left].Box
	box.Join(b.tree[right].Box)
	b.tree[at] = Node{Box: box, Item: -1, Left: left, Right: right, Axis: int32(axis)}
	return at
}

func longestAxis(items []treeItem) int {
	x0, y0, z0 := items[0].center[0], items[0].center[1], items[0].center[2]
	x1, y1, z1 := x0, y0, z0
	for i := range items {
		c := &items[i].center
		x0, y0, z0, x1, y1, z1 = min(x0, c[0]), min(y0, c[1]), min(z0, c[2]), max(x1, c[0]), max(y1, c[1]), max(z1, c[2])
	}
	size := [...]float32{x1 - x0, y1 - y0, z1 - z0}
	axis := 0
	for k := 1; k < 3; k++ {
		if size[k] > size[axis] {
			axis = k
		}
	}
	return axis
}

// selectLowest moves the n items that are lowest along axis to the front, by quickselect.
func selectLowest(items []treeItem, n, axis int) {
	for low, high := 0, len(items)-1; low < high; {
		pivot, i, j := items[n].center[axis], low, high
		for i <= j {
			for items[i].center[axis] < pivot {
				i++
			}
			for pivot < items[j].center[axis] {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			low = i
		}
		if n < i {
			high = j
		}
	}
}

// maxDepth bounds a search's stack; a balanced tree of int32 items is shallower.
const maxDepth = 40

// Touching yields each item whose box touches box.
func (t Tree) Touching(box geom.Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		var stack [maxDepth]int32
		for depth := min(len(t), 1); depth > 0; {
			depth--
			switch node := &t[stack[depth]]; {
			case !node.Box.Touches(&box):
			case node.Item < 0:
				stack[depth], stack[depth+1] = node.Right, node.Left
				depth += 2
			case !yield(int(node.Item)):
				return
			}
		}
	}
}

// Cast calls visit for each item whose box the ray meets within limit, roughly
// from near to far. visit returns the limit for the rest of the search: the
// distance of its hit, the limit it was given, or a negative one to end it.
func (t Tree) Cast(r geom.Ray, limit float64, visit func(item int, limit float64) float64) {
	inverse := geom.Vec3{1 / r.Direction[0], 1 / r.Direction[1], 1 / r.Direction[2]}
	var stack [maxDepth]int32
	for depth := min(len(t), 1); depth > 0; {
		depth--
		switch node := &t[stack[depth]]; {
		case !hitsBox(&node.Box, &r.Origin, &inverse, limit):
		case node.Item >= 0:
			if limit = visit(int(node.Item), limit); limit < 0 {
				return
			}
		case inverse[node.Axis] < 0:
			stack[depth], stack[depth+1] = node.Left, node.Right
			depth += 2
		default:
			stack[depth], stack[depth+1] = node.Right, node.Left
			depth += 2
		}
	}
}

func hitsBox(b *geom.Box, origin, inverse *geom.Vec3, far float64) bool {
	_, met := enter(b, origin, inverse, far)
	return met
}

// enter is the slab test.
func enter(b *geom.Box, origin, inverse *geom.Vec3, far float64) (near float64, met bool) {
	near, far = slab((b.Min[0]-origin[0])*inverse[0], (b.Max[0]-origin[0])*inverse[0], inverse[0], 0, far)
	near, far = slab((b.Min[1]-origin[1])*inverse[1], (b.Max[1]-origin[1])*inverse[1], inverse[1], near, far)
	near, far = slab((b.Min[2]-origin[2])*inverse[2], (b.Max[2]-origin[2])*inverse[2], inverse[2], near, far)
	return near, near <= far+1e-9
}

// slab narrows a stretch of a ray to the part between two planes. A ray that runs in
// one of them gives NaN, which the comparisons pass over, so the side counts as met.
func slab(in, out, direction, near, far float64) (float64, float64) {
	if direction < 0 {
		in, out = out, in
	}
	if in > near {
		near = in
	}
	if out < far {
		far = out
	}
	return near, far
}

// Entry returns how far along the ray it enters a box, if it meets it.
func Entry(r geom.Ray, box geom.Box) (distance float64, met bool) {
	return enter(&box, &r.Origin, &geom.Vec3{1 / r.Direction[0], 1 / r.Direction[1], 1 / r.Direction[2]}, math.Inf(1))
}
