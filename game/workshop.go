package game

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/res"
)

// workshopItems lists the Steam Workshop items of the K2 in dir, the strongest
// first. Each is laid out like the game's folder, and beats it. The game takes
// their order from Steam; here the newest, which has the highest number, wins.
func workshopItems(dir string) (items []*folder) {
	for !strings.EqualFold(filepath.Base(dir), "steamapps") {
		if dir == filepath.Dir(dir) {
			return nil
		}
		dir = filepath.Dir(dir)
	}
	k2 := products[slices.IndexFunc(products, func(p product) bool { return p.game == res.K2 })]
	content := list(place{path: dir}).sub("workshop/content/" + k2.steamID)
	numbers := content.sorted()
	slices.SortFunc(numbers, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(b, a)) })
	for _, number := range numbers {
		if item, _ := content.find(number); disk.IsDir(item.path) {
			items = append(items, list(place{item.path, "workshop/" + number}))
		}
	}
	return items
}

// withWorkshop returns a folder of the game as the game sees it: each file that a
// Workshop item has in its folder of that name replaces the game's own.
func (inst *Installation) withWorkshop(name string) *folder {
	merged := *inst.root.sub(name)
	own := merged.names
	merged.names, merged.replaced = map[string]string{}, map[string]place{}
	maps.Copy(merged.names, own)
	for _, item := range slices.Backward(inst.workshop) {
		dir := item.sub(name)
		for lower, spelled := range dir.names {
			merged.names[lower], merged.replaced[lower] = spelled, dir.child(spelled)
		}
	}
	return &merged
}

// WorkshopModule returns the path of a Steam Workshop item's .mod with this
// module's name. K2 loads that in place of the one in its own modules folder.
func (inst *Installation) WorkshopModule(name string) (string, bool) {
	file, ok := inst.modules().replaced[strings.ToLower(name)+".mod"]
	return file.path, ok
}
