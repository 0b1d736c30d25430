package session

import (
	"path/filepath"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/document"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/roomedit"
)

// A DocumentView is the open map as the page shows it.
type DocumentView struct {
	// Serial orders views, which reach the page both as answers and as news.
	Serial   int `json:"serial"`
	Revision int `json:"revision"`
	// Opening changes when another map is opened.
	Opening   int           `json:"opening"`
	Path      string        `json:"path"`
	File      string        `json:"file"`
	Folder    string        `json:"folder"`
	Dirty     bool          `json:"dirty"`
	Undo      string        `json:"undo"`
	Redo      string        `json:"redo"`
	Recovered bool          `json:"recovered"`
	Watch     FileWatch     `json:"watch"`
	Settings  edit.Settings `json:"settings"`
	Look      indoor.Look   `json:"look"`
	Layout    LayoutView    `json:"layout"`
}

// FileWatch is what others are doing to the map's file.
type FileWatch struct {
	Disk      document.DiskState `json:"disk"`
	Elsewhere bool               `json:"elsewhere"`
}

// A LayoutView is what the plan draws.
type LayoutView struct {
	Rooms   []RoomView    `json:"rooms"`
	Markers []edit.Marker `json:"markers"`
}

// A RoomView is a placed room.
type RoomView struct {
	ID int `json:"id"`
	// Number is what messages call the room.
	Number int `json:"number"`
	edit.ComponentRef
	Name string `json:"name"`
	// Shape is zero for a room whose component is absent.
	Shape     int            `json:"shape"`
	Placement edit.Placement `json:"placement"`
	Box       Box            `json:"box"`
	// Floor is the height at which most of its floor lies.
	Floor float64 `json:"floor"`
	// Furniture counts the objects that it brings if it is furnished.
	Furniture int  `json:"furniture"`
	Furnished bool `json:"furnished"`
	// Group is the same for rooms that joints connect.
	Group    int           `json:"group"`
	Doorways []DoorwayView `json:"doorways"`
	Drawing  *DrawingView  `json:"drawing,omitzero"`
	Relight  *bool         `json:"relight,omitzero"`
	Look     indoor.Look   `json:"look,omitzero"`
}

// A Box is its least corner and its greatest.
type Box [2]geom.Vec3

func boxView(b geom.Box) Box { return Box{rounded(b.Min), rounded(b.Max)} }

// rounded keeps answers short. A millimetre is less than any plan shows.
func rounded(p geom.Vec3) geom.Vec3 { return geom.RoundVec(p, 3) }

// A DoorwayView is a doorway of a placed room, or of a shape in its own frame.
type DoorwayView struct {
	Hook     int              `json:"hook"`
	Position geom.Vec3        `json:"position"`
	Heading  float64          `json:"heading"`
	Width    float64          `json:"width"`
	Joined   *edit.DoorwayRef `json:"joined,omitzero"`
	// Near is the open doorway that this one almost meets.
	Near    *edit.DoorwayRef      `json:"near,omitzero"`
	Setting indoor.DoorwaySetting `json:"setting"`
	// Cut is set for a doorway that a person made, and can close again.
	Cut bool `json:"cut,omitzero"`
}

// publishDocument tells the tabs how the document stands. s.mu is held.
func (s *Session) publishDocument() {
	s.sent = DocumentView{
		Serial: s.sent.Serial + 1, Revision: s.state.Revision, Opening: s.opening,
		Path: s.doc.Path(), Folder: s.mapFolder(), Dirty: s.doc.Dirty(),
		Undo: s.doc.UndoName(), Redo: s.doc.RedoName(), Recovered: s.recovered && s.doc.Dirty(),
		Watch: s.sent.Watch, Settings: edit.SettingsOf(s.doc.Map()), Look: s.state.Layout.Map.Settings.Look, Layout: s.sent.Layout,
	}
	if s.sent.Path != "" {
		s.sent.File = filepath.Base(s.sent.Path)
	}
	s.feed.publish(documentTopic, s.sent)
}

func (s *Session) layoutView(l *indoor.Layout) LayoutView {
	near := map[*indoor.Doorway]*edit.DoorwayRef{}
	for _, pair := range l.NearMisses {
		near[pair.A], near[pair.B] = new(edit.RefOf(pair.B)), new(edit.RefOf(pair.A))
	}
	rooms := make([]RoomView, len(l.Rooms))
	for i, placed := range l.Rooms {
		room, stored := &rooms[i], &l.Map.Rooms[i]
		if room.Group == 0 {
			for _, member := range l.Group(i) {
				rooms[member].Group = i + 1
			}
		}
		room.ID, room.Number, room.Relight, room.Look = placed.ID, placed.Index, stored.Extra.Relight, stored.Extra.Look
		room.Placement, room.Floor = edit.Placement(placed.Placement), placed.Placement.Position[2]
		c := placed.Component
		if c == nil {
			const standIn = 3 // metres: enough to see and to pick
			room.ComponentRef, room.Name = edit.ComponentRef{Kit: stored.Kit, Component: stored.Component}, stored.Component
			room.Box = boxView(geom.BoxOf(stored.Position.Sub(geom.Vec3{standIn, standIn}), stored.Position.Add(geom.Vec3{standIn, standIn})))
			continue
		}
		room.ComponentRef, room.Name, room.Shape = edit.RefTo(c), c.Name, s.shapes.id(c)
		room.Furniture, room.Furnished = len(c.Extra.Furniture), stored.Extra.Furnished
		if shape, err := shapeOf(c); err == nil {
			room.Floor = geom.Round(room.Floor+shape.floor, 2)
		}
		room.Box, room.Drawing = boxView(placed.Box), drawingView(l, placed)
		if placed.Box.IsEmpty() {
			room.Box = boxView(geom.BoxOf(stored.Position))
		}
		for _, d := range placed.Doorways {
			view := doorwayView(d.Hook, d.Position, d.Heading, d.Width())
			view.Near, view.Setting, view.Cut = near[d], l.Setting(d), roomedit.CanClose(l.Map, d)
			if d.Other != nil {
				view.Joined = new(edit.RefOf(d.Other))
			}
			room.Doorways = append(room.Doorways, view)
		}
	}
	return LayoutView{rooms, edit.Markers(l.Map)}
}
