package export_test

import (
	"bytes"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/wayback"
	"github.com/kotorkit/kotorkit/res"
)

// runPatcher is HoloPatcher's own installer, as its window calls it. It prints the errors,
// and the warnings of files in Override.
const runPatcher = `
import logging, sys
logging.disable()
data, game, setup, release = sys.argv[1:]
if release:
    sys.path = [release + "/Libraries/PyKotor/src", release + "/Libraries/Utility/src"] + [path for path in sys.path if "Libraries" not in path]
from pathlib import Path
from pykotor.tslpatcher.patcher import ModInstaller
from pykotor.tslpatcher.reader import NamespaceReader
data = Path(data)
if (data / "namespaces.ini").exists():
    assert setup in [way.ini_filename for way in NamespaceReader.from_filepath(data / "namespaces.ini")]
ini = data / setup
if setup in ("changes_mod.ini", "changes_rim.ini"):  # TSLPatcher's paths are for Windows
    ini.write_text(ini.read_text().replace("odules\\", "odules/"))
installer = ModInstaller(data, game, ini)
installer.install()
for entry in installer.log.errors:
    print("ERROR", entry.message.replace("\n", " "), file=sys.__stdout__)  # 1.60 redirects sys.stdout
for entry in installer.log.warnings:
    if "is shadowing" in entry.message:
        print("WARNING", entry.message, file=sys.__stdout__)
`

// The versions of HoloPatcher, by their tags in PyKotor's repository.
const (
	holoPatcher160 = "v1.60-patcher-beta4"
	checkedOut     = ""
)

// patch has a version of HoloPatcher run one setup of a package on a game, and returns its errors.
func patch(t *testing.T, version string, archive []byte, gameDir, setup string) string {
	t.Helper()
	return linesOf("ERROR", patcherLog(t, version, archive, gameDir, setup))
}

func linesOf(kind, log string) string {
	return strings.Join(regexp.MustCompile(`(?m)^`+kind+` .*`).FindAllString(log, -1), "\n")
}

func patcherLog(t *testing.T, version string, archive []byte, gameDir, setup string) string {
	t.Helper()
	corpus.PyKotor(t, "") // skips without it
	unpacked, release := t.TempDir(), ""
	if err := os.CopyFS(unpacked, unzip(archive)); err != nil {
		t.Fatal(err)
	}
	if version != checkedOut {
		release = filepath.Join(t.TempDir(), "release.zip")
		git := exec.CommandContext(t.Context(), "git", "-C", os.Getenv("PYKOTOR_CHECKOUT"), "archive", "-o", release, version, "Libraries/PyKotor/src", "Libraries/Utility/src")
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git archive: %v: %s", err, output)
		}
	}
	return corpus.PyKotor(t, runPatcher, filepath.Join(unpacked, "tslpatchdata"), gameDir, setup, release)
}

func copyOf(t *testing.T, inst *game.Installation) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(inst.Dir)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// install returns a copy of a game with a package installed by the HoloPatcher that the setup is for.
// Version 1.60 stands in for TSLPatcher.
func install(t *testing.T, archive []byte, inst *game.Installation, setup string) *game.Installation {
	t.Helper()
	dir := copyOf(t, inst)
	if errors := patch(t, versionFor(setup), archive, dir, setup); errors != "" {
		t.Fatal(errors)
	}
	return must(game.Open(dir))
}

func versionFor(setup string) string {
	if setup == "changes_later.ini" {
		return checkedOut
	}
	return holoPatcher160
}

func load(t *testing.T, inst *game.Installation, module string) (*gamefile.Area, diag.List) {
	t.Helper()
	opened := must(inst.Module(module))
	a, _, err := gamefile.Load(opened)
	if err != nil {
		t.Fatal(err)
	}
	return a, must(check.Module(t.Context(), check.Opened(opened), nil))
}

func tagged(a *gamefile.Area, kind gamefile.Kind, tag string) (gamefile.Object, bool) {
	objects := a.GIT.Objects(kind)
	if at := slices.IndexFunc(objects, func(o gamefile.Object) bool { return o.Tag() == tag }); at >= 0 {
		return objects[at], true
	}
	return gamefile.Object{}, false
}

func TestHoloPatcherInstallsThePackage(t *testing.T) {
	for _, test := range []struct {
		name, game, kit, setup string
		others                 []string // the first gets a door, the others a trigger
	}{
		{"no way back", "k1", "tar_m10aa", "changes.ini", nil},
		{"makes a mod of rims and patches one", "k1", "tar_m10aa", "changes.ini", []string{"danm13", "tar_m09aa"}},
		{"the setup for mods", "k1", "tar_m10aa", "changes_mod.ini", []string{"tar_m09aa"}},
		{"the setup for rims", "k1", "tar_m10aa", "changes_rim.ini", []string{"danm13", "danm13"}},
		{"a later HoloPatcher", "k1", "tar_m10aa", "changes_later.ini", []string{"danm13", "danm13"}},
		{"sequel", "k2", "151har", "changes.ini", []string{"151har", "151har"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newSite(t, must(game.Open(corpus.Path(t, test.game))), test.kit)
			s.addLoadScreen(t)
			for i, other := range test.others {
				s.addExit(t, other, i > 0)
			}
			installed := install(t, exported(t, s.subject(), export.ZIP, export.Options{Game: s.game}), s.game, test.setup)
			ours, findings := load(t, installed, "depot")
			if findings.Err() != nil || slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.ID == "broken-exit" || f.ID == "shadowed" }) {
				t.Errorf("check finds %v", findings)
			}
			if _, ok := installed.Override().Find("load_depot", res.TGA); !ok {
				t.Error("the load screen is not in Override")
			}
			for _, exit := range s.layout(t).Exits() {
				checkWayBack(t, s.game, installed, ours, exit)
			}
		})
	}
}

func checkWayBack(t *testing.T, before, after *game.Installation, ours *gamefile.Area, exit indoor.PlacedExit) {
	t.Helper()
	original, known := load(t, before, exit.Module)
	patched, findings := load(t, after, exit.Module)
	for _, f := range findings {
		if f.Severity != diag.Note && !slices.ContainsFunc(known, func(k diag.Finding) bool { return k.ID == f.ID && k.Message == f.Message }) {
			t.Errorf("the patch gives %s a new finding: %v", exit.Module, f)
		}
	}
	for _, entry := range original.Source.(*game.Module).Own().Entries() {
		if now, ok := patched.Source.(*game.Module).Own().Find(entry.Name, entry.Type); !ok || entry.Type != res.GIT && !bytes.Equal(must(now.Bytes()), must(entry.Bytes())) {
			t.Errorf("%s lost or changed %s", exit.Module, entry.ID)
		}
	}
	if mistypes := gamefile.Mistypes(patched.GIT.File); len(mistypes) > len(gamefile.Mistypes(original.GIT.File)) {
		t.Errorf("the patch has the wrong types: %v", mistypes)
	}
	objects := patched.GIT.All()
	at := slices.IndexFunc(objects, func(o gamefile.Object) bool {
		link, _ := o.Link()
		return link.Module == "depot" && link.Tag == exit.Arrival && after.Localized(link.Label) == "The Depot"
	})
	arrival, arrives := tagged(patched, gamefile.Waypoint, exit.Destination)
	if _, returns := tagged(ours, gamefile.Waypoint, exit.Arrival); at < 0 || !arrives || !returns {
		t.Fatalf("%s: way back %v, waypoint there %v, waypoint here %v", exit.Module, at >= 0, arrives, returns)
	}
	way := objects[at]
	id, _ := way.Template()
	if _, ok := patched.Source.Find(id.Name, id.Type); !ok || (way.Kind == gamefile.Trigger) != exit.WayBack.Trigger {
		t.Errorf("%s: the way back is a %s, whose blueprint is there: %v", exit.Module, way.Kind, ok)
	}
	if geom.Distance(way.Pose().Position, exit.WayBack.Position) > 0.2 || exit.WayBack.Trigger && len(way.Outline()) != 4 {
		t.Errorf("%s: the way back is at %v, with the outline %v", exit.Module, way.Pose(), way.Outline())
	}
	ahead := arrival.Pose().Position.Sub(exit.WayBack.Position).Dot(geom.Toward(exit.WayBack.Facing))
	if ahead < 1.2 || ahead > 2.6 || math.Abs(geom.Turn(arrival.Pose().Facing, exit.WayBack.Facing)) > 0.01 {
		t.Errorf("%s: the player arrives %.2f m ahead, at %v", exit.Module, ahead, arrival.Pose())
	}
}

func TestAWayBackTakesOverADoorThatLeadsNowhere(t *testing.T) {
	s := newSite(t, must(game.Open(corpus.Path(t, "k1"))), "tar_m10aa")
	back := s.addExit(t, "danm13", false)
	l, _, err := level.Load(t.Context(), must(s.game.Module("danm13")))
	if err != nil {
		t.Fatal(err)
	}
	free, busy := -1, 0
	for i, door := range l.Doors {
		picked, site, err := wayback.Pick(l, door.Position.Vec2(), false, "depot")
		if wayback.UseOf(l, &door, "depot") == "" && err == nil && site.Door == i && door.Static {
			free, *back = i, picked
		} else if door.Exit != nil {
			busy = i
		}
	}
	if free < 0 {
		t.Fatal("no door of danm13 can be taken over")
	}
	installed := install(t, exported(t, s.subject(), export.ZIP, export.Options{Game: s.game}), s.game, "changes.ini")
	ours, _ := load(t, installed, "depot")
	checkWayBack(t, s.game, installed, ours, s.layout(t).Exits()[0])
	patched, _, _ := level.Load(t.Context(), must(installed.Module("danm13")))
	if door := patched.Doors[free]; len(patched.Doors) != len(l.Doors) || door.Static || door.Locked || door.Exit == nil || door.Tag != l.Doors[free].Tag {
		t.Errorf("%d doors became %d, and the way back is %+v", len(l.Doors), len(patched.Doors), door)
	}

	back.Position = l.Doors[busy].Position
	if _, err := export.Write(t.Context(), io.Discard, s.subject(), export.ZIP, export.Options{Game: s.game}); err == nil || diag.From(err).ID != "way-back-blocked" {
		t.Errorf("in one of the module's own exits: %v", err)
	}
}

func TestHoloPatcherInstallsSeveralMaps(t *testing.T) {
	upper := newSite(t, must(game.Open(corpus.Path(t, "k1"))), "tar_m10aa")
	lower := *upper
	lower.m = upper.m.Clone()
	lower.m.ID = "lower"
	compiled, _, err := build.Compile(t.Context(), build.Options{Map: lower.m, Kits: lower.kits, Game: lower.game})
	entry := must(gamefile.LoadHeader(must(compiled, err).Resources())).IFO.Entry()
	exit := &indoor.Exit{Module: "lower", WayBack: &indoor.WayBack{Spot: entry, Trigger: true}}
	upper.m.SetDoorway(upper.layout(t).Open()[0], indoor.DoorwaySetting{Exit: exit})

	archive := exported(t, export.Several(upper.subject(), lower.subject()), export.ZIP, export.Options{Game: upper.game})
	installed := install(t, archive, upper.game, "changes.ini")
	for module, other := range map[string]string{"depot": "lower", "lower": "depot"} {
		area, findings := load(t, installed, module)
		leads := slices.ContainsFunc(area.GIT.All(), func(o gamefile.Object) bool { link, _ := o.Link(); return link.Module == other })
		if !leads || slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.ID == "broken-exit" }) {
			t.Errorf("%s leads to %s: %v; check finds %v", module, other, leads, findings)
		}
	}
}
