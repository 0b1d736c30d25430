package diag

// A TargetKind is a sort of thing in a map.
type TargetKind string

// The kinds of target.
const (
	MapTarget     TargetKind = "map" // a setting of the map as a whole
	RoomTarget    TargetKind = "room"
	DoorwayTarget TargetKind = "doorway"
	ObjectTarget  TargetKind = "object"
	EntryTarget   TargetKind = "entry"
)

// A Target is the thing in a map that has to change for a finding to go.
type Target struct {
	Kind TargetKind `json:"kind"`
	// Room counts as [Finding.Rooms] does. The map and its entry point have none.
	Room int `json:"room"`
	// Index is a doorway's hook, or an object's place in the list of its room.
	Index int `json:"index"`
	// Key is the setting at fault as the map's file spells it, such as "skybox"
	// or "exit.way_back". Without one, it is the thing as a whole.
	Key string `json:"key,omitzero"`
}

// An Action is a sort of change to a target.
type Action string

// The actions.
const (
	Remove Action = "remove" // delete the target, or its setting Key
	Set    Action = "set"    // give its setting Key the text Value
	Repair Action = "repair" // run the rule Value of `kotorkit fix` on the module
	Join   Action = "join"   // move rooms so that its doorway meets Other
)

// A Fix is the one change to a finding's target that mends it. Where the way out
// is a matter of taste, a finding has none.
type Fix struct {
	Label  string `json:"label"` // for a button: "Join them"
	Action Action `json:"action"`
	Value  string `json:"value,omitzero"`
	Other  Target `json:"other,omitzero"`
}

// On returns the finding with its target.
func (f Finding) On(target Target) Finding {
	f.Target = target
	return f
}

// WithFix returns the finding with the fix for its target.
func (f Finding) WithFix(fix Fix) Finding {
	f.Fix = fix
	return f
}
