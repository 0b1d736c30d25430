package export

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/res"
)

var cannotJoin = diag.Kind{
	ID: "modules-do-not-fit", Severity: diag.Error,
	Meaning: "Modules of one package have the same id or are for different games, or an exit of one names a waypoint that the other lacks.",
	Remedy:  "Give each map an id of its own and the same game. An exit arrives at from_ID_1 for the first exit that leads back to the module ID.",
}

// Several returns maps or modules as one subject, which can only be a package.
// It is named after the first.
func Several(subjects ...Subject) Subject {
	var all several
	for _, subject := range subjects {
		if inner, ok := subject.(several); ok {
			all = append(all, inner...)
		} else {
			all = append(all, subject)
		}
	}
	return all
}

type several []Subject

func (several) labelledScene(context.Context, Options) (*labelledScene, diag.List, error) {
	return nil, nil, unknownFormat.New("", "several maps can only be exported together as a package").WithRemedy("Name a .zip file, or export them one by one.")
}

func (s several) pack(ctx context.Context, options Options) (*pack, diag.List, error) {
	var packs []*pack
	var ofPacks []diag.List
	for _, subject := range s {
		p, findings, err := subject.pack(ctx, options)
		if err != nil {
			return nil, findings, err
		}
		for _, earlier := range packs {
			if earlier.name == p.name || earlier.game != p.game {
				return nil, nil, cannotJoin.New(p.name, "it is for %s, and the package already has %s for %s", p.game, earlier.name, earlier.game)
			}
		}
		packs, ofPacks = append(packs, p), append(ofPacks, findings)
	}
	if len(packs) == 0 {
		return nil, nil, cannotJoin.New("", "there is nothing to pack")
	}
	packs[0].companions = packs[1:]
	return packs[0], checkExits(packs, ofPacks), nil
}

// checkExits finds the exits between the modules of a package that have no place
// to arrive at. It adds those to each module's own findings, in place of what the
// game, which need not have the others yet, made of these links.
func checkExits(packs []*pack, ofPacks []diag.List) (findings diag.List) {
	type place struct{ module, tag string }
	objects, places := map[string][]gamefile.Object{}, map[place]bool{}
	for _, p := range packs {
		objects[p.name] = nil
		if area, _, err := gamefile.Load(p.resources); err == nil {
			objects[p.name] = area.GIT.All()
		}
		for _, o := range objects[p.name] {
			places[place{p.name, res.Fold(o.Tag())}] = true
		}
		for _, exit := range p.exits {
			if exit.WayBack != nil && exit.Waypoint == "" {
				places[place{exit.Module, res.Fold(exit.Destination)}] = true
			}
		}
	}
	for i, p := range packs {
		judged := map[string]bool{}
		for _, o := range objects[p.name] {
			link, _ := o.Link()
			if _, judged[o.String()] = objects[link.Module]; judged[o.String()] && !places[place{link.Module, res.Fold(link.Tag)}] {
				findings.Add(cannotJoin.New(p.name, "its %s leads to the tag %s, which %s lacks", o, link.Tag, link.Module))
			}
		}
		findings.Add(slices.DeleteFunc(ofPacks[i], func(f diag.Finding) bool { return f.ID == rules.BrokenExit.ID && judged[f.Subject] })...)
	}
	return findings
}

// modules returns the module of a package, and its companions.
func (p *pack) modules() []*pack { return append([]*pack{p}, p.companions...) }
