// Package bvh is a bounding volume hierarchy over axis-aligned boxes.
package bvh

import (
	"iter"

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
	if len(boxes) == 0 {
		return nil
	}
	items := make([]treeItem, len(boxes))
	for i, box := range boxes {
		items[i] = treeItem{geom.To32(box.Center()), int32(i)}
	}
	tree := make(Tree, 0, 2*len(boxes)-1)
	tree.build(items, boxes)
	return tree
}

type treeItem struct {
	center [3]float32
	index  int32
}

func (t *Tree) build(items []treeItem, boxes []geom.Box) int32 {
	at := int32(len(*t))
	if len(items) == 1 {
		*t = append(*t, Node{Box: boxes[items[0].index], Item: items[0].index, Left: -1, Right: -1})
		return at
	}
	*t = append(*t, Node{})
	axis, half := longestAxis(items), len(items)/2
	selectLowest(items, half, axis)
	left, right := t.build(items[:half], boxes), t.build(items[half:], boxes)
	box := (*t)[left].Box
	box.Join((*t)[right].Box)
	(*t)[at] = Node{Box: box, Item: -1, Left: left, Right: right, Axis: int32(axis)}
	return at
}

func longestAxis(items []treeItem) int {
	low, high := items[0].center, items[0].center
	for i := range items {
		for k, c := range items[i].center {
			if c < low[k] {
				low[k] = c
			} else if c > high[k] {
				high[k] = c
			}
		}
	}
	axis := 0
	for k := 1; k < 3; k++ {
		if high[k]-low[k] > high[axis]-low[axis] {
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
// distance of its hit, or the limit it was given.
func (t Tree) Cast(r geom.Ray, limit float64, visit func(item int, limit float64) float64) {
	inverse := geom.Vec3{1 / r.Direction[0], 1 / r.Direction[1], 1 / r.Direction[2]}
	var stack [maxDepth]int32
	for depth := min(len(t), 1); depth > 0; {
		depth--
		switch node := &t[stack[depth]]; {
		case !hitsBox(&node.Box, &r.Origin, &inverse, limit):
		case node.Item >= 0:
			limit = visit(int(node.Item), limit)
		case inverse[node.Axis] < 0:
			stack[depth], stack[depth+1] = node.Left, node.Right
			depth += 2
		default:
			stack[depth], stack[depth+1] = node.Right, node.Left
			depth += 2
		}
	}
}

// hitsBox is the slab test.
func hitsBox(b *geom.Box, origin, inverse *geom.Vec3, far float64) bool {
	near := 0.0
	for k := range 3 {
		in, out := (b.Min[k]-origin[k])*inverse[k], (b.Max[k]-origin[k])*inverse[k]
		if inverse[k] < 0 {
			in, out = out, in
		}
		// A ray that runs in the plane of a side gives NaN, which these
		// comparisons pass over, so the side counts as met.
		if in > near {
			near = in
		}
		if out < far {
			far = out
		}
	}
	return near <= far+1e-9
}
