package export

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
)

// gameModules match the names of each game's own modules, so that they are known
// without a copy of the game: a planet and a number.
var gameModules = map[res.Game]*regexp.Regexp{
	res.K1: regexp.MustCompile(`^(((ebo|end|kas|korr|lev|liv|sta|tar|tat|unk)_|dan|man)m\d\d([a-z]{2})?|m12ab|stunt_\d\d[a-z]?)$`),
	res.K2: regexp.MustCompile(`^\d{3}(ebo|per|har|tel|nar|dxn|ond|dan|kor|nih|mal|cor)$`),
}

// replacesGameModule reports whether the package's module has the name of one of the game's own.
func (p *pack) replacesGameModule() bool {
	if names := gameModules[p.game]; names != nil && names.MatchString(p.name) {
		return true
	}
	if p.installation == nil || p.installation.Game != p.game {
		return false
	}
	entries, _ := os.ReadDir(p.installation.ModulesDir()) // a game need not have the folder
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return strings.EqualFold(entry.Name(), p.name+".rim") })
}

// checkReplacement fails if the package of a map would replace one of the game's
// modules by accident.
func (p *pack) checkReplacement(m *indoor.Map) error {
	if m.Settings.Extends != nil {
		return replacesModule.New(p.name, "this is a whole copy of the module with an extension in it, and would replace other mods' changes").
			WithRemedy("Export the map instead, whose package has only the changes.")
	}
	if m.Settings.ReplacesModule || !p.replacesGameModule() {
		return nil
	}
	return replacesModule.New(p.name, "%s has a module of this name, and the package would replace it for every player", p.game.Title())
}

// checkLoadScreen reports a load screen whose ResRef the game cuts short.
func (p *pack) checkLoadScreen() diag.List {
	files := modfile.LoadScreen(p.name, p.resources)
	if len(files) == 0 || strings.HasSuffix(files[0].Name, p.name) {
		return nil
	}
	return diag.List{sharedLoadScreen.New(files[0].String(), "this name stands for every id that starts as %s does", p.name)}
}
