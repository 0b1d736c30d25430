package bwm

import "github.com/kotorkit/kotorkit/internal/binio"

const (
	signature  = "BWM V1.0"
	headerSize = 136
	nodeSize   = 44

	kindObject = 0
	kindRoom   = 1

	// MaxFaces limits the faces of one mesh, and its vertices to three times as
	// many. Large rooms of the games have about a thousand.
	MaxFaces = 1 << 16
	// MaxNearPairs is how many pairs of floor faces may have boxes that touch.
	// Walking a floor takes time by that number, which is about ten a face
	// unless thousands of slivers cross one spot.
	MaxNearPairs = 4_000_000
)

// A table is a row of equal records in a file.
type table struct{ count, offset int }

// A layout is the header's directory of the tables that follow it.
type layout struct {
	vertices, faces               table
	materials, normals, distances int // offsets; these have a record for each face
	tree                          table
	adjacency                     table // its count is that of the walkable faces
	perimeter, loops              table
}

// fields lists the directory in the file's order. root stands for a field that
// is always 0.
func (l *layout) fields() []*int {
	var root int
	return []*int{
		&l.vertices.count, &l.vertices.offset, &l.faces.count, &l.faces.offset,
		&l.materials, &l.normals, &l.distances, &l.tree.count, &l.tree.offset, &root,
		&l.adjacency.count, &l.adjacency.offset, &l.perimeter.count, &l.perimeter.offset,
		&l.loops.count, &l.loops.offset,
	}
}

// seek moves the cursor to the table and returns its count, or fails.
func (t table) seek(r *binio.Reader, what string, size int) int {
	return r.Table(what, t.offset, t.count, size)
}
