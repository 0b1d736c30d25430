package demo

import (
	"fmt"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/demo/rooms"
)

// The modules of the demo game.
const (
	// Outpost has one of every room, with a loop, a ramp, a courtyard and the sky.
	Outpost = "outpost"
	// Relay has three rooms in a row, and gives an exit somewhere to lead.
	Relay = "relay"
)

// Arrival is the tag of a waypoint at the entry of each module.
const Arrival = "wp_arrival"

// The rows of the outpost's layout.
const (
	reactor = iota
	courtyard
	lobby
	corner
	hall
	tee
	store
	workshop
	cross
	gallery
	quarters
	ramp
	chartRoom
)

// A plan is a module that is yet to be built.
type plan struct {
	module, area string
	title        int // a line of dialog.tlk
	rooms        []placedDesign
	sky          bool
	entry        geom.Pose
	footlockers  []geom.Pose
}

type placedDesign struct {
	design *rooms.Design
	at     geom.Placement
}

// cell places a room by its middle, which is counted in cells.
func cell(x, y, turn float64) geom.Placement {
	// Like the games' areas, ours lie well away from the origin.
	const firstX, firstY = 10, 15
	return geom.Placement{Position: geom.Vec3{firstX + x, firstY + y}.Mul(rooms.Cell), Rotation: turn}
}

// pose is a place that lies some metres from the middle of a cell.
func pose(x, y float64, offset geom.Vec3, facing float64) geom.Pose {
	return geom.Pose{Position: cell(x, y, 0).Point(offset), Facing: facing}
}

func plans() []plan {
	upstairs := cell(0, -4, 270)
	upstairs.Position[2] = rooms.Rise
	return []plan{{
		module: Outpost, area: "d01aa", title: textOutpost, sky: true,
		rooms: []placedDesign{
			reactor:   {rooms.Reactor(), cell(0, 0, 0)},
			courtyard: {rooms.Courtyard(), cell(0, 3.5, 0)},
			lobby:     {rooms.Lobby(), cell(0, 2, 0)},
			corner:    {rooms.Corner(), cell(-2, 0, 0)},
			hall:      {rooms.Hall(), cell(-2, -1, 90)},
			tee:       {rooms.Tee(), cell(-2, -2, 0)},
			store:     {rooms.Store(), cell(-3, -2, 180)},
			workshop:  {rooms.Workshop(), cell(-1, -2, 0)},
			cross:     {rooms.Cross(), cell(0, -2, 0)},
			gallery:   {rooms.Gallery(), cell(1.5, -2, 0)},
			quarters:  {rooms.Quarters(), cell(3, -2, 0)},
			ramp:      {rooms.Ramp(), cell(0, -3, 270)},
			chartRoom: {rooms.ChartRoom(), upstairs},
		},
		entry:       pose(0, 3.5, geom.Vec3{0, -4}, 270),
		footlockers: []geom.Pose{pose(3, -2, geom.Vec3{-1.75, -2.75}, 90), pose(-3, -2, geom.Vec3{0, 2.875}, 270)},
	}, {
		module: Relay, area: "d02aa", title: textRelay,
		rooms: []placedDesign{
			{rooms.Store(), cell(0, 0, 180)},
			{rooms.Hall(), cell(1, 0, 0)},
			{rooms.ChartRoom(), cell(2, 0, 0)},
		},
		entry: pose(1, 0, geom.Vec3{}, 0),
	}}
}

// roomName returns the name of the model in a row of the layout.
func (p *plan) roomName(row int) string { return fmt.Sprintf("%s_%02da", p.area, row+1) }

// A seam is a room's doorway in the world.
type seam struct {
	rooms.Doorway
	row, beyond int // the rooms before and behind it
}

// seams returns both sides of every doorway that leads to another room.
func (p *plan) seams() []seam {
	var all []seam
	rows := map[geom.Vec3]int{} // the sum of the two rows that meet at a place
	for row, room := range p.rooms {
		for _, way := range room.design.Doorways {
			way.Position, way.Heading = room.at.Point(way.Position), room.at.Heading(way.Heading)
			all = append(all, seam{Doorway: way, row: row})
			rows[way.Position] += row
		}
	}
	for i, s := range all {
		all[i].beyond = rows[s.Position] - s.row
	}
	return all
}

// span returns the line across a doorway.
func (s seam) span() geom.Segment {
	half := geom.Toward(s.Heading + 90).Mul(s.Width / 2)
	return geom.Segment{A: s.Position.Sub(half), B: s.Position.Add(half)}
}
