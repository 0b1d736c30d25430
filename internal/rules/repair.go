package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// A Change is one thing that a repair has done.
type Change struct {
	Rule    string `json:"rule"`
	Subject string `json:"subject"`
	What    string `json:"what"`
}

// A repair is the fix for some findings of a module.
type repair struct {
	name    string
	answers []diag.Kind
	// run changes the module's level, or puts files in it, where something is wrong.
	run func(context.Context, *repairer) error
}

// repairs are in the order in which they run: each builds on the floor that
// those before it leave.
var repairs = []repair{
	{"archive", []diag.Kind{unsoundArchive}, repairArchive},
	{"layout", []diag.Kind{unsoundLayout}, repairLayout},
	{"fields", []diag.Kind{wrongField, roomListTooLong, roomListTooShort}, repairFields},
	{"walkmeshes", []diag.Kind{unsoundWalkmesh}, repairWalkmeshes},
	{"links", []diag.Kind{brokenLink, seamGap}, repairLinks},
	{"entry", []diag.Kind{entryOffFloor}, repairEntry},
	{"vis", []diag.Kind{unsoundVIS, hiddenRoom}, repairVisibility},
	{"paths", []diag.Kind{unsafePathPoint, unsoundPaths, pathsOffFloor, pathsIncomplete}, repairPaths},
	{"minimap", []diag.Kind{wrongMinimap}, repairMinimap},
}

// RepairNames returns the names of the repairs, in the order in which they run.
func RepairNames() (names []string) {
	for _, r := range repairs {
		names = append(names, r.name)
	}
	return names
}

// offerRepairs gives each finding the repair that answers it, if there is one.
func offerRepairs(findings diag.List) {
	for i, f := range findings {
		for _, r := range repairs {
			if slices.ContainsFunc(r.answers, func(k diag.Kind) bool { return k.ID == f.ID }) {
				findings[i].Fix = diag.Fix{Label: "Repair the " + r.name, Action: diag.Repair, Value: r.name}
			}
		}
	}
}

// A repairer is a module that is being repaired.
type repairer struct {
	*module
	rule    string
	changes []Change
	pending []res.Entry // files that the running repair has made
	files   []res.Entry // all that are new or changed so far
}

func (r *repairer) report(subject, format string, args ...any) {
	r.changes = append(r.changes, Change{r.rule, subject, fmt.Sprintf(format, args...)})
}

func (r *repairer) put(name string, t res.Type, data []byte) {
	r.pending = append(r.pending, res.Entry{ID: res.NewID(name, t), Data: res.Memory(data)})
}

// Repair runs the named repairs, or all for none, and returns the resources that
// they have changed or added. It writes nothing.
func Repair(ctx context.Context, mounted Mounted, names []string) ([]res.Entry, []Change, error) {
	mounted = mounted.settled()
	m, err := mountForRepair(ctx, mounted, nil)
	if err != nil {
		return nil, nil, err
	}
	r := &repairer{module: m}
	for _, repair := range repairs {
		if len(names) > 0 && !slices.Contains(names, repair.name) {
			continue
		}
		r.rule, r.pending = repair.name, nil
		before := len(r.changes)
		if err := cmp.Or(repair.run(ctx, r), ctx.Err()); err != nil {
			return nil, nil, err
		}
		if len(r.changes) == before {
			continue
		}
		changed, err := r.level.Changes()
		if err != nil {
			return nil, nil, err
		}
		// The next repair sees the module as it will be.
		r.files = level.Replace(r.files, append(r.pending, changed...))
		next := mounted
		next.Own = res.NewSet(level.Replace(mounted.Own.Entries(), r.files))
		next.Source = res.Chain{res.NewSet(r.files), mounted.Source}
		if r.module, err = mountForRepair(ctx, next, r.module); err != nil {
			return nil, nil, err
		}
	}
	return r.files, r.changes, nil
}

// mountForRepair surveys a module without judging its models. No repair changes
// those, so what was derived from them in the earlier survey is kept.
func mountForRepair(ctx context.Context, mounted Mounted, earlier *module) (m *module, err error) {
	m = &module{Mounted: mounted, skipsModels: true}
	if m.level, _, err = level.Load(ctx, mounted.Source); err != nil {
		return nil, err
	}
	if m.Area, m.game = m.level.Files, mounted.Game; earlier != nil {
		m.game = earlier.game
		for row, room := range m.level.Rooms {
			if row < len(earlier.rooms) && room.Geometry != nil && room.Name == earlier.rooms[row].Name {
				room.Model = earlier.rooms[row].Model
			}
		}
	} else if m.game == 0 {
		m.game = m.Area.Game()
	}
	m.survey(ctx, nil)
	if earlier != nil { // a repaired copy of the game's layout does not make its rooms the module's
		m.ownLayout = earlier.ownLayout
		for row, room := range m.rooms {
			room.retail = row < len(earlier.rooms) && earlier.rooms[row].retail
		}
	}
	return m, ctx.Err()
}
