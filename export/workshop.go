package export

import (
	"fmt"

	"github.com/kotorkit/kotorkit/diag"
)

var wayBackHidden = diag.Kind{
	ID: "way-back-hidden", Severity: diag.Warning,
	Meaning: "A Steam Workshop item has its own copy of a module that the package patches. K2 loads that one, and not the one in its own folder.",
	Remedy:  "Install the package into that item's folder. Its README tells players so.",
}

// hiddenWaysBack names the patched modules that a Workshop item of the game at hand replaces.
func (p *pack) hiddenWaysBack() (findings diag.List) {
	if p.installation == nil {
		return nil
	}
	for _, other := range p.patches {
		if path, ok := p.installation.WorkshopModule(other.module); ok {
			findings.Add(wayBackHidden.New(other.module, "the package's changes in the game's own folder would not show, since the game loads %s", path))
		}
	}
	return findings
}

// workshopNote tells players of K2 where to install if they have Workshop items,
// whose modules the game loads in place of those in its own folder.
func (p *pack) workshopNote() string {
	const where = "Look in the modules folder of each item under steamapps/workshop/content/208580."
	if len(p.patches) == 0 {
		return fmt.Sprintf("A Steam Workshop item that has its own %s.mod would hide this one. %s", p.name, where)
	}
	return fmt.Sprintf("A Steam Workshop item that has its own copy of %s, as the restored-content mod has of most modules, would hide the changes. "+
		"%s If one has it, choose that item's folder in the installer, in place of the game's.", p.patchedModules(), where)
}
