package extract

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/kit"
)

// modulesAtOnce lets one module be read while another is written, and bounds memory.
const modulesAtOnce = 2

// All saves a kit of each of a game's modules, as [Several] does. A kit that
// exists is skipped with a warning, so that a stopped run can be taken up again.
func All(ctx context.Context, inst *game.Installation, dir string, options Options) ([]*Summary, diag.List, error) {
	names := inst.ModuleNames()
	kits, findings, err := saveEach(ctx, names, func(i int) (*game.Module, error) { return inst.Module(names[i]) }, dir, options)
	for i, f := range findings {
		if f.ID == kit.Exists.ID && !options.Force {
			findings[i] = f.WithSeverity(diag.Warning).WithRemedy("It was skipped. Add --force to extract it again.")
		}
	}
	return kits, findings, err
}

// Several saves a kit of each module in the kits folder dir. A module that fails
// is an error among the findings, and the others still come out. The error result
// is only ctx's. Given an id, it makes one kit of them all, with equal rooms,
// doors and textures once.
func Several(ctx context.Context, modules []*game.Module, dir string, options Options) ([]*Summary, diag.List, error) {
	if len(modules) == 1 {
		summary, findings := saveOne(ctx, modules[0], dir, options)
		return withoutFailures([]*Summary{summary}), findings, ctx.Err()
	}
	if options.ID != "" && len(modules) > 1 {
		summary, findings, err := saveCombined(ctx, modules, dir, options)
		if err != nil && ctx.Err() == nil {
			findings.Add(diag.From(err).WithSeverity(diag.Error))
		}
		return withoutFailures([]*Summary{summary}), findings, ctx.Err()
	}
	names := make([]string, len(modules))
	for i, module := range modules {
		names[i] = module.Name
	}
	return saveEach(ctx, names, func(i int) (*game.Module, error) { return modules[i], nil }, dir, options)
}

func saveEach(ctx context.Context, names []string, open func(i int) (*game.Module, error), dir string, options Options) ([]*Summary, diag.List, error) {
	step := options.Progress.Stage("Extracting modules", len(names))
	options.ID, options.Name, options.Progress = "", "", nil
	summaries, findings := make([]*Summary, len(names)), make([]diag.List, len(names))
	owners := map[string]string{}
	var group errgroup.Group
	group.SetLimit(modulesAtOnce)
	for i, name := range names {
		id, _ := kitID(name, options)
		owner, taken := owners[id]
		if !taken && id != "" {
			owners[id] = name
		}
		group.Go(func() error {
			defer step()
			switch module, err := open(i); {
			case taken:
				findings[i].Add(badID.New(name, "its kit would have the same id as that of %s", owner))
			case err != nil:
				findings[i].Add(diag.From(err))
			case ctx.Err() == nil:
				summaries[i], findings[i] = saveOne(ctx, module, dir, options)
			}
			for k, f := range findings[i] {
				if f.Subject != name {
					findings[i][k].Subject = strings.TrimSuffix(name+": "+f.Subject, ": ")
				}
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	return withoutFailures(summaries), slices.Concat(findings...), err
}

func saveOne(ctx context.Context, module *game.Module, dir string, options Options) (*Summary, diag.List) {
	summary, findings, err := Save(ctx, module, dir, options)
	if err != nil && ctx.Err() == nil {
		findings.Add(diag.From(err).WithSeverity(diag.Error))
	}
	return summary, findings
}

func withoutFailures(summaries []*Summary) []*Summary {
	return slices.DeleteFunc(summaries, func(s *Summary) bool { return s == nil })
}
