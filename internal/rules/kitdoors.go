package rules

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// checkKitDoors finds doors that are damaged, unmeasured, tied to the module
// that they came from, or the same for both games.
func checkKitDoors(_ context.Context, k *surveyedKit) (findings diag.List) {
	var copied, scripted []string
	for _, door := range k.Doors {
		name := fmt.Sprint("door ", door.Index)
		if !(door.Width > 0 && door.Height > 0) {
			findings.Add(doubtfulDoor.New(k.ID, "%s has no width or no height", name))
		}
		var files [][]byte
		for _, game := range []res.Game{res.K1, res.K2} {
			data, err := door.Blueprint(game)
			if err != nil {
				continue // checkKitFiles lists it
			}
			files = append(files, data)
			subject := fmt.Sprintf("%s/%s for %s", k.ID, name, game)
			blueprint, err := gamefile.DecodeUTD(data)
			if err != nil {
				findings.Add(brokenKitFile.Wrap(subject, err))
				continue
			}
			findings.Add(checkTypes(subject, blueprint.File)...)
			if blueprint.HasStory() && !slices.Contains(scripted, name) {
				scripted = append(scripted, name)
			}
		}
		if len(files) == 2 && bytes.Equal(files[0], files[1]) {
			copied = append(copied, name)
		}
	}
	if scripted != nil {
		findings.Add(doubtfulDoor.New(k.ID, "scripts, locks or keys of the source module are still on %s", diag.Some(scripted)))
	}
	if copied != nil {
		findings.Add(doubtfulDoor.New(k.ID, "the K2 blueprint is a copy of the K1 one, though the games number their doors differently, for %s", diag.Some(copied)))
	}
	unmeasured := func(door *kit.Door) bool { return door.Width == 2 && door.Height == 3 }
	if k.Extra.Format == 0 && len(k.Doors) > 0 && !slices.ContainsFunc(k.Doors, func(door *kit.Door) bool { return !unmeasured(door) }) {
		findings.Add(doubtfulDoor.New(k.ID, "every door is given as 2 by 3 m, which stands for not measured"))
	}
	return findings
}
