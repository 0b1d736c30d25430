package indoor

import (
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/object"
)

type (
	// An Object is a creature, a trigger or anything else that stands in a room.
	Object = object.Object
	// An ObjectKind is "creature", "door", "encounter", "item", "sound", "store",
	// "trigger", "waypoint", "placeable", "camera" or "lamp".
	ObjectKind = gamefile.Kind
	// DoorSettings are the tag, the key and the like of a doorway's door.
	DoorSettings = object.DoorSettings
	// Fields sets the fields of a GFF file by their labels.
	Fields = gamefile.Fields
)

// AddObject fixes an object to a room, and gives it an id. It is given in the
// world. An object that was taken out of the map keeps the id that it had.
func (m *Map) AddObject(room int, o Object) {
	r := &m.Rooms[room]
	o = o.Placed(r.Placement().Inverse())
	if o.ID <= 0 || o.ID > m.Settings.LastObject || m.hasObject(o.ID) {
		o.ID = m.newObjectID()
	}
	r.Extra.Objects = append(r.Extra.Objects, o)
}

// checkObjects reports the faults of a room's objects, and of its doors' settings.
func (l *Layout) checkObjects(room *Placed) (findings diag.List) {
	report := func(o Object, target diag.Target, frame geom.Placement) {
		for _, fault := range o.Faults() {
			target.Key = fault.Key
			f := badSetting.New(room.String(), "%s", fault.Message)
			if fault.Harmless {
				f = staleSetting.New(room.String(), "%s", fault.Message).WithFix(diag.Fix{Label: "Remove the setting", Action: diag.Remove})
			}
			findings.Add(f.In(room.Index).Near(frame.Point(fault.At)).On(target))
		}
	}
	extra := &l.Map.Rooms[room.Index].Extra
	for i, o := range extra.Objects {
		report(o, diag.Target{Kind: diag.ObjectTarget, Room: room.Index, Index: i}, room.Placement)
	}
	for _, setting := range extra.Doorways {
		if d := room.Doorway(setting.Hook); d != nil && !setting.IsZero() {
			door := setting.Object(geom.Pose{Position: d.Position})
			door.Exact = true // the kit has its blueprint
			report(door, diag.Target{Kind: diag.DoorwayTarget, Room: room.Index, Index: d.Hook}, geom.Placement{})
		}
	}
	return findings
}
