package rules

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/res"
)

// checkLayoutText finds what keeps the engine from reading the LYT as it is meant.
func checkLayoutText(_ context.Context, m *module) (findings diag.List) {
	subject := m.file(res.LYT)
	entry, ok := m.find(m.Area.Name, res.LYT)
	if !ok {
		return diag.List{m.absent(noRooms.New(subject, "the area's layout was not found, nor therefore any of its rooms"))}
	}
	data, err := entry.Bytes()
	if m.Layout == nil || err != nil {
		return nil // loading has said so
	}
	for _, flaw := range lyt.Verify(data) {
		f := unsoundLayout.New(subject, "%s", flaw.Message)
		if !m.owns(entry) {
			// That is the installation's fault, and may be only this copy's.
			f.Message += ", in the copy in " + entry.Origin
		}
		findings.Add(errorIf(flaw.Fatal && m.owns(entry), f))
	}
	rows := m.rowsByName()
	for _, r := range m.rooms {
		switch {
		case r.isPlaceholder():
		case len(r.Name) > res.MaxNameLength:
			findings.Add(r.place(longName.New(r.Name, "the game takes only the first %d characters of a room's name", res.MaxNameLength)))
		case rows[r.Name] != r.Row:
			findings.Add(r.place(warning(unsoundLayout.New(subject, "rows %d and %d both hold %s, whose walkmesh can lie at only one place", rows[r.Name], r.Row, r.Name))).
				WithRemedy("Give each placed room a model and a walkmesh of its own."))
		}
	}
	if m.floors == 0 && (m.whole || len(m.rooms) == 0) && !m.isMinigame() {
		findings.Add(noRooms.New(subject, "the layout has no room with a floor"))
	}
	return findings
}

func checkDoorHooks(_ context.Context, m *module) diag.List {
	if m.Layout == nil || len(m.Layout.DoorHooks) > 0 || len(m.level.Doors) == 0 {
		return nil
	}
	return diag.List{noDoorHooks.New(m.file(res.LYT), "the area has doors, but its layout has no door hooks")}
}
