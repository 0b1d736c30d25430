package generate

import (
	"fmt"
	"hash/crc32"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
	roomstyle "github.com/kotorkit/kotorkit/internal/style"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// newConnectorRoom returns the corridor along a centre line between the ends of two runs, or
// nil if a neighbour's model cannot be read. It has no textures yet.
func newConnectorRoom(m meeting, c centreLine) *room {
	conn := &connector{sections: c.sections()}
	for i, n := range m {
		var err error
		if conn.ends[i], err = connectorEndAt(n.out); err != nil {
			return nil
		}
	}
	bare, err := conn.embedded([2]*roomstyle.Style{roomstyle.Plain, roomstyle.Plain})
	if err != nil {
		return nil
	}
	// A library keeps what it embeds, so a mere trial gets one of its own.
	p, err := templateOf(bare.Component(kit.NewLibrary()))
	if err != nil {
		return nil
	}
	r := newRoom(p, m[0].end.placement())
	r.connector = conn
	return r
}

// A connectorEnd is one end of a connector, which copies the size and floor material of the room there.
type connectorEnd struct {
	profile
	local    *localDoorway
	material bwm.Material
}

// A profile is the measures of a cross-section.
type profile struct {
	floor, wall float64 // from the middle to the edge of the walkable floor, and to the wall
	height      float64
}

func connectorEndAt(d *localDoorway) (connectorEnd, error) {
	const lowest, highest, shoulder = 2.8, 4.5, 0.125
	holes, err := aperture.Of(d.template.geometry)
	if err != nil {
		return connectorEnd{}, err
	}
	floor, _ := d.template.Walkmesh() // the template was made from it
	hole, half := holes[d.Hook], d.style.width/2
	return connectorEnd{profile{
		floor:  half,
		wall:   snap(max(half+shoulder, min(half+wallMargin, (hole.High[0]-hole.Low[0])/2))),
		height: snap(max(lowest, min(highest, hole.High[1]))),
	}, d, floor.Faces[d.Edges[0]/3].Material}, nil
}

// A connector is a generated corridor, in the frame of its centre line.
type connector struct {
	ends     [2]connectorEnd
	sections []crossSection
}

func (conn *connector) embedded(styles [2]*roomstyle.Style) (*indoor.Embedded, error) {
	walkmesh := conn.walkmesh()
	wok := walkmesh.Encode()
	spec := mdl.Spec{Name: fmt.Sprintf("link_%08x", crc32.ChecksumIEEE(wok)), Game: res.K1, Meshes: conn.meshes(styles), Collision: walkmesh}
	model, err := mdl.New(spec)
	if err != nil {
		return nil, err
	}
	last := conn.sections[len(conn.sections)-1]
	return &indoor.Embedded{
		ID: spec.Name, Name: fmt.Sprintf("Connector, %d m", max(1, roundInt(last.along))),
		WOK: wok, MDL: model.MDL(), MDX: model.MDX(),
		// A hook leads out along its rotation plus 90 degrees.
		Hooks: []indoor.EmbeddedHook{
			{Rotation: 90, Edge: mesh.FirstLink},
			{Position: snapVec(last.at), Rotation: geom.Wrap(geom.Round(geom.Heading(last.way)-90, 4)), Edge: mesh.FirstLink + 1},
		},
		Extra: indoor.EmbeddedExtra{Generated: true},
	}, nil
}

// fraction returns how far along the connector a cross-section is, from 0 to 1.
func (conn *connector) fraction(s crossSection) float64 {
	return s.along / conn.sections[len(conn.sections)-1].along
}

// profileAt blends the profiles of the two ends.
func (conn *connector) profileAt(s crossSection) profile {
	from, to := conn.ends[0], conn.ends[1]
	v := geom.Lerp(geom.Vec3{from.floor, from.wall, from.height}, geom.Vec3{to.floor, to.wall, to.height}, conn.fraction(s))
	return profile{v[0], v[1], v[2]}
}

// nearerEnd returns the end whose textures the segment from a cross-section uses.
func (conn *connector) nearerEnd(s crossSection) int {
	return valueIf(conn.fraction(s) > 0.48+tieMargin, 1)
}

// point returns the place that is so far to the left of a cross-section and above it.
func (s crossSection) point(across geom.Vec2) geom.Vec3 {
	return snapVec(s.at.Add(s.left().Mul(across[0])).Add(geom.Vec3{0, 0, across[1]}))
}

// walkmesh returns the floor, and the walls that stop the camera.
func (conn *connector) walkmesh() *bwm.Mesh {
	var triangles []geom.Triangle
	var materials []bwm.Material
	for i, to := range conn.sections[1:] {
		from := conn.sections[i]
		strip := func(material bwm.Material, edges func(profile) (geom.Vec2, geom.Vec2)) {
			a, d := edges(conn.profileAt(from))
			b, c := edges(conn.profileAt(to))
			triangles = append(triangles, geom.Triangle{from.point(a), to.point(b), to.point(c)}, geom.Triangle{from.point(a), to.point(c), from.point(d)})
			materials = append(materials, material, material)
		}
		ground := conn.ends[conn.nearerEnd(from)].material
		if !ground.Walkable() {
			ground = bwm.Stone
		}
		strip(ground, func(p profile) (_, _ geom.Vec2) { return geom.Vec2{-p.floor, 0}, geom.Vec2{p.floor, 0} })
		strip(bwm.NonWalk, func(p profile) (_, _ geom.Vec2) { return geom.Vec2{p.floor, 0}, geom.Vec2{p.floor, p.height} })
		strip(bwm.NonWalk, func(p profile) (_, _ geom.Vec2) { return geom.Vec2{-p.floor, p.height}, geom.Vec2{-p.floor, 0} })
	}
	floor := bwm.New(triangles, materials)
	floor.SetLink(3*1+2, mesh.FirstLink)                    // the last edge of the second face
	floor.SetLink(3*(floor.Walkable-2)+1, mesh.FirstLink+1) // the middle edge of the last but one
	return floor
}
