package build

import (
	"fmt"

	"github.com/kotorkit/kotorkit/internal/assets"
	"github.com/kotorkit/kotorkit/internal/doorfit"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// doorBlueprints returns the name of each door's UTD, and those files. Doors that
// are equal share one.
func doorBlueprints(doors []level.Door, fitted doorfit.Doors, names *assets.Namer) (templates []string, files []*resource) {
	type variety struct {
		door           *level.DoorType
		static, locked bool
	}
	byVariety, byContent := map[variety]string{}, map[string]string{}
	for _, door := range doors {
		v := variety{door.Type, door.Static, door.Locked}
		if byVariety[v] == "" {
			blueprint := gamefile.UTD{File: fitted.ByType[v.door].Blueprint.Clone()}
			blueprint.SetStatic(v.static)
			if v.locked {
				blueprint.SetLocked(true)
			}
			blueprint.Rename("")
			content := string(blueprint.Encode())
			if byContent[content] == "" {
				name := names.Name(assets.DoorLetter, fmt.Sprint(v.door.Name, v.static, v.locked))
				blueprint.Rename(name)
				byContent[content], files = name, append(files, neededResource(name, res.UTD, res.Memory(blueprint.Encode())))
			}
			byVariety[v] = byContent[content]
		}
		templates = append(templates, byVariety[v])
	}
	return templates, files
}
