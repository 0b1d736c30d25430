package build_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// things are what a modder has added, with the version of each: scripts s1, s2...
// and waypoints w1, w2... A waypoint's version is how far north it stands, in cm.
type things map[string]int

// A modelCopy is a .mod file as the modder knows it.
type modelCopy struct {
	path string
	// built is what it held when it was written, seen what it held at the last
	// build or export, and now what it holds.
	built, seen, now things
}

func (c *modelCopy) names() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(c.seen)), maps.Keys(c.now)))))
}

// A modder does things to a project at random, and knows what it should hold.
type modder struct {
	*project
	r      *rapid.T
	kit    *kit.Kit
	kept   things
	copies [2]*modelCopy // the built and the installed one
	serial int
}

// TestRandomSequencesLoseAndDoubleNothing holds every output to a model that
// knows nothing of records: each added thing is there once, in its latest version,
// and nothing that was deleted is.
func TestRandomSequencesLoseAndDoubleNothing(t *testing.T) {
	t.Parallel()
	k := newKit("one", 100)
	corpus.Property(t, func(r *rapid.T) {
		m := &modder{project: halls(t, 2, k), r: r, kit: k, kept: things{}}
		if m.Game = newGame(t, res.K1); rapid.Bool().Draw(r, "has an identity") {
			m.Map.Settings.Identity = "one"
		}
		m.save()
		m.run("install")
		steps := []func(){
			m.add, m.add, m.change, m.change, m.remove, m.copyByHand, m.copyByHand, m.editFolder, m.changeMap, m.rename,
			func() { m.run("build") }, func() { m.run("install") }, func() { m.run("export") }, func() { m.run("elsewhere") },
		}
		for range rapid.IntRange(4, 16).Draw(r, "steps") {
			steps[rapid.IntRange(0, len(steps)-1).Draw(r, "step")]()
		}
		m.run("install")
	})
}

func (m *modder) next() int { m.serial++; return m.serial }

func (m *modder) someCopy() *modelCopy { return m.copies[rapid.IntRange(0, 1).Draw(m.r, "copy")] }

func (m *modder) some(held things) (string, bool) {
	if len(held) == 0 {
		return "", false
	}
	return rapid.SampledFrom(slices.Sorted(maps.Keys(held))).Draw(m.r, "thing"), true
}

func (m *modder) add() {
	m.set(m.someCopy(), fmt.Sprint(rapid.SampledFrom([]string{"s", "w"}).Draw(m.r, "kind"), m.next()), m.next())
}

func (m *modder) change() {
	c := m.someCopy()
	if name, ok := m.some(c.now); ok {
		m.set(c, name, m.next())
	}
}

func (m *modder) remove() {
	c := m.someCopy()
	if name, ok := m.some(c.now); ok {
		m.set(c, name, 0)
	}
}

func (held things) with(name string, version int) things {
	held = maps.Clone(held)
	if held[name] = version; version == 0 {
		delete(held, name)
	}
	return held
}

// set gives a thing a version in a copy, as another tool would. 0 deletes it.
func (m *modder) set(c *modelCopy, name string, version int) {
	m.r.Logf("set %s to %d in %s", name, version, c.path)
	c.now = c.now.with(name, version)
	edit(m.T, c.path, func(b *built) map[string][]byte {
		if name[0] == 's' && version == 0 {
			return map[string][]byte{name + ".ncs": nil}
		} else if name[0] == 's' {
			return map[string][]byte{name + ".ncs": []byte(strconv.Itoa(version))}
		}
		label := gamefile.Waypoint.List()
		b.GIT.Root.Set(label, slices.DeleteFunc(b.GIT.Root.List(label), func(s *gff.Struct) bool { return s.Text("Tag") == name }))
		if version != 0 {
			waypoint := gamefile.NewObject(res.K1, gamefile.Waypoint, "", geom.Pose{Position: geom.Vec3{0, float64(version) / 100, 0}})
			waypoint.SetTag(name)
			b.GIT.Add(waypoint)
		}
		return nil
	})
}

func (m *modder) copyByHand() {
	from, to := m.copies[0], m.copies[1]
	if rapid.Bool().Draw(m.r, "from the game") {
		from, to = to, from
	}
	// A file that is copied and then changed cannot be told from the one that it
	// replaced, changed. That matters only if edits were taken from either.
	matters := !maps.Equal(from.built, from.seen) || !maps.Equal(to.built, to.seen)
	if matters && !maps.Equal(from.seen, from.now) {
		return
	}
	m.r.Logf("copy %s to %s", from.path, to.path)
	writeFile(m.T, to.path, corpus.Read(m.T, from.path))
	if to.built, to.seen, to.now = from.built, from.seen, from.now; matters {
		m.run("export")
	}
}

// editFolder changes or drops a thing in the project itself.
func (m *modder) editFolder() {
	name, ok := m.some(m.kept)
	if !ok || name[0] == 's' && rapid.Bool().Draw(m.r, "write") {
		name = cmp.Or(name, fmt.Sprint("s", m.next()))
		m.kept = m.kept.with(name, m.next())
		writeFile(m.T, m.inProject(name+".ncs"), []byte(strconv.Itoa(m.kept[name])))
		return
	}
	m.kept = m.kept.with(name, 0)
	if name[0] == 's' {
		must(0, os.Remove(m.inProject(name+".ncs")))
		return
	}
	folder, _, err := modfile.Open(m.Map)
	for _, e := range must(folder, err).Edits() {
		if e.String() == "waypoint "+name {
			must(modfile.Drop(m.Context(), m.Map, e.Key))
		}
	}
}

func (m *modder) changeMap() {
	switch rooms := len(m.Map.Rooms); rapid.IntRange(0, 2).Draw(m.r, "change") {
	case 0:
		m.Map.Add(must(m.kit.Component("hall")), geom.Placement{Position: geom.Vec3{-2, 6 + 12*float64(rooms-1)}})
	case 1:
		slices.Reverse(m.Map.Rooms)
	case 2:
		m.Map.Name = indoor.NewName(fmt.Sprint("Base ", m.next()))
	}
	m.save()
}

// rename gives the map another id, or its file another name.
func (m *modder) rename() {
	if rapid.Bool().Draw(m.r, "the file") {
		path := m.beside(fmt.Sprint("map", m.next(), ".indoor"))
		must(0, os.Rename(m.Map.Path, path))
		m.Map = must(indoor.Load(path))
		return
	}
	m.Map.ID = fmt.Sprint("base", m.next())
	m.save()
	m.run("install")
}

// takeIn returns what the project should hold, and whether two places disagree.
func (m *modder) takeIn() (kept things, conflict bool) {
	kept = m.kept
	for _, c := range m.copies {
		if c == nil {
			continue
		}
		for _, name := range c.names() {
			if c.now[name] == c.seen[name] || c.now[name] == kept[name] {
				continue
			}
			conflict, kept = conflict || kept[name] != c.seen[name], kept.with(name, c.now[name])
		}
	}
	return kept, conflict
}

// run builds by one route, and checks what comes of it.
func (m *modder) run(route string) {
	m.r.Logf("%s", route)
	kept, conflict := m.takeIn()
	outputs, err := m.produce(route)
	if conflict {
		if !modfile.Conflict.Matches(err) {
			m.r.Fatalf("got %v, want a conflict", err)
		}
		m.giveUpEdits()
		m.run(route)
		return
	}
	if err != nil {
		m.r.Fatalf("%v", diag.From(err))
	}
	m.kept = kept
	for _, c := range m.copies {
		if c != nil {
			c.seen = c.now
		}
	}
	for i, output := range outputs {
		m.expect(output)
		if result := outputs[0].Result; route == "build" || route == "install" {
			m.copies[i] = &modelCopy{[]string{result.Path, result.Installed}[i], kept, kept, kept}
		}
	}
}

// giveUpEdits ends a conflict by undoing what was done to the copies since the last build.
func (m *modder) giveUpEdits() {
	for _, c := range m.copies {
		for _, name := range c.names() {
			if c.now[name] != c.seen[name] {
				m.set(c, name, c.seen[name])
			}
		}
	}
}

func (m *modder) produce(route string) ([]*built, error) {
	if route == "export" {
		module, _, err := m.exported()
		return []*built{module}, err
	}
	options := m.Options
	if options.Install = route == "install"; route == "elsewhere" {
		options.Output, options.Target = filepath.Join(m.beside("k2"), m.Map.ID+".mod"), res.K2
	}
	result, _, err := build.Build(m.Context(), options)
	if err != nil {
		return nil, err
	}
	outputs := []*built{open(m.T, result.Path)}
	if outputs[0].Result = result; options.Install {
		outputs = append(outputs, open(m.T, result.Installed))
	}
	return outputs, nil
}

func (m *modder) expect(module *built) {
	var got, want []string
	for name, version := range m.kept {
		want = append(want, fmt.Sprint(name, "=", version))
	}
	for _, file := range module.own.Entries() {
		if file.Type == res.NCS {
			got = append(got, file.Name+"="+string(must(file.Bytes())))
		}
	}
	for _, waypoint := range module.GIT.Objects(gamefile.Waypoint) {
		got = append(got, fmt.Sprintf("%s=%.0f", waypoint.Tag(), 100*waypoint.Pose().Position[1]))
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		m.r.Fatalf("the module has %s, want %s", strings.Join(got, " "), strings.Join(want, " "))
	}
	if doors := len(module.GIT.Objects(gamefile.Door)); doors != len(m.Map.Rooms)+1 {
		m.r.Fatalf("%d rooms have %d doors", len(m.Map.Rooms), doors)
	}
}
