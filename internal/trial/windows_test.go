//go:build windows

package trial_test

import (
	"bufio"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/editor/folders"
)

// asExplorer names the program that the test binary is to start.
const asExplorer = "TRIAL_AS_EXPLORER"

// hobble plays Explorer, if asked to. It ends the program when its own input ends.
func hobble() {
	program := os.Getenv(asExplorer)
	if program == "" {
		return
	}
	must(0, os.Unsetenv(asExplorer))
	cmd := exec.Command(program, os.Args[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	must(0, cmd.Start())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		_ = cmd.Process.Kill()
	}()
	_ = cmd.Wait()
	os.Exit(cmd.ProcessState.ExitCode())
}

// hold opens a file as the game and most programs do: Windows then lets nobody
// replace, delete or move it.
func (d *desk) hold(name string) (release func()) {
	file := must(os.Open(d.path(name)))
	release = func() { _ = file.Close() }
	d.t.Cleanup(release)
	return release
}

// expectHeld runs a command that must fail, and say to close what has the file open.
func (d *desk) expectHeld(args ...string) {
	d.t.Helper()
	if o := d.try(args...); o.OK || !strings.Contains(strings.ToLower(o.Findings[len(o.Findings)-1].Remedy), "close the game") {
		d.t.Errorf("%q: %v", args, o.Findings)
	}
}

func (d *desk) shortPath(name string) string {
	short := make([]uint16, syscall.MAX_LONG_PATH)
	must(syscall.GetShortPathName(must(syscall.UTF16PtrFromString(d.path(name))), &short[0], uint32(len(short))))
	return syscall.UTF16ToString(short)
}

func TestTargetIsHeldOpen(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ job, held string }{
		{"extract over a kit", "kits/outpost.json"},
		{"install", "game/modules/mybase.mod"},
		{"generate", "mybase.indoor"},
	} {
		t.Run(c.held, func(t *testing.T) {
			t.Parallel()
			tr := trial{job: jobs[slices.IndexFunc(jobs, func(j job) bool { return j.name == c.job })]}
			d := tr.desk(t)
			before, _ := d.state()
			release := d.hold(c.held)
			d.expectHeld(tr.args()...)
			after, scratch := d.state()
			isHeld := func(thing string) bool { return strings.HasPrefix(c.held, thing) || strings.HasPrefix(thing, "game/") }
			if changed := differences(before, after); slices.ContainsFunc(changed, isHeld) || len(scratch) > 0 {
				t.Errorf("%q have changed, and %q are left over", changed, scratch)
			}
			release()
			d.run(tr.args()...)
			if after, scratch = d.state(); !slices.ContainsFunc(differences(before, after), isHeld) || len(scratch) > 0 {
				t.Errorf("the second run has changed nothing, or %q are left over", scratch)
			}
		})
	}
}

// Windows refuses to rename the kit's folder. Wine renames it, and then cannot delete it.
func TestAFileOfTheKitIsHeldOpen(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	paintKit(d)
	before, _ := d.state()
	release := d.hold("kits/outpost/textures/mine.tga")
	if o := d.try("extract", "outpost", "--name", "New", "--force"); !o.OK {
		d.expect(before)
	}
	release()
	d.run("extract", "outpost", "--name", "New", "--force")
	if _, scratch := d.state(); len(scratch) > 0 || d.read("kits/outpost/textures/mine.tga") != "mine" {
		t.Errorf("the painted texture has changed, or %q are left over", scratch)
	}
}

func TestUninstallWhileTheModuleIsHeldOpen(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.run("export", "mybase.indoor", "-o", "screen.png", "--size", "64")
	d.edit("mybase.indoor", `"format":`, `"load_screen": "screen.png", "format":`)
	d.run("build", "mybase.indoor", "--install")
	release := d.hold("game/modules/mybase.mod")
	d.expectHeld("uninstall", "mybase")
	d.read("game/Override/load_mybase.tga")

	// A virus scanner holds a file only for a moment.
	time.AfterFunc(time.Second, d.hold("game/Override/load_mybase.tga"))
	release()
	d.run("uninstall", "mybase")
}

// Files that came from a disc, or out of some archives, are read-only.
func TestReadOnlyFiles(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	installed(d)
	ok(t, filepath.WalkDir(d.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return os.Chmod(path, 0o444)
	}))
	old := d.read("mybase.mod")
	d.run("build", "mybase.indoor", "--install")
	if got := d.read("game/modules/mybase.mod"); got == old || got != d.read("mybase.mod") {
		t.Error("the module was not replaced")
	}
	if must(os.Stat(d.path("mybase.mod"))).Mode()&0o200 != 0 {
		t.Error("the module is no longer read-only")
	}
	d.run("extract", "outpost", "--name", "New", "--force")
	d.run("uninstall", "mybase")
	if _, scratch := d.state(); len(scratch) > 0 {
		t.Errorf("%q are left over", scratch)
	}
}

func TestNamesThatWindowsRefusesOrMisreads(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	before, _ := d.state()
	for _, name := range []string{"nul", "con.png", "what?.png", "plan:2.png"} {
		if o := d.try("generate", "--kit", "outpost", "--rooms", "2", "-o", name); o.OK || !o.says("Windows") && !o.says("device") {
			t.Errorf("%s: %v", name, o.Findings)
		}
	}
	d.expect(before)
}

// Each path leads to mybase.indoor, and so must lead to its project.
func TestOtherSpellingsOfAMap(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("mybase.files/mine.nss", "// a script of my own")
	for i, path := range []string{
		"MYBASE.INDOOR", "mybase.indoor.", d.shortPath("mybase.indoor"), `\\?\` + d.path("mybase.indoor"),
		filepath.VolumeName(d.dir) + "mybase.indoor", d.path("mybase.indoor")[len(filepath.VolumeName(d.dir)):],
	} {
		out := strings.Repeat("o", i+1)
		if d.run("build", path, "-o", out+`\`); !strings.Contains(d.read(out+"/mybase.mod"), "a script of my own") {
			t.Errorf("%s was built without its project", path)
		}
	}
}

// expectWorksFrom puts the map, and a new kit, in a folder far from the game.
func (d *desk) expectWorksFrom(folder string) {
	far := &desk{t: d.t, dir: folder}
	far.write("mybase.indoor", d.read("mybase.indoor"))
	d.run("extract", "outpost", "-o", far.path("kits"))
	d.run("extract", "outpost", "-o", far.path("kits"), "--force")
	d.run("build", far.path("mybase.indoor"), "--install")
	if far.read("mybase.mod") != d.read("mybase.mod") || d.read("game/modules/mybase.mod") != d.read("mybase.mod") {
		d.t.Error("the module differs from the demo's")
	}
	d.run("build", far.path("mybase.indoor"), "-o", `out\`) // it reads the copies that the first build noted
	d.run("uninstall", "mybase")
}

func TestLongPaths(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.expectWorksFrom(d.path(strings.Repeat("Zoë's mods [new] & more/", 12)))
}

func TestAnotherDrive(t *testing.T) {
	t.Parallel()
	drive := os.Getenv("KOTORKIT_OTHER_DRIVE")
	if drive == "" {
		t.Skip("KOTORKIT_OTHER_DRIVE is not set")
	}
	d, folder := newDesk(t), must(os.MkdirTemp(drive, "trial")) //nolint:usetesting // t.TempDir is on the first drive
	t.Cleanup(func() { ok(t, os.RemoveAll(folder)) })
	if strings.EqualFold(filepath.VolumeName(folder), filepath.VolumeName(d.dir)) {
		t.Fatalf("%s and %s are on one drive", folder, d.dir)
	}
	d.expectWorksFrom(folder)
}

func TestADriveThatIsNotThere(t *testing.T) {
	t.Parallel()
	drive := []byte("Y:")
	for disk.IsDir(string(drive) + `\`) {
		drive[0]--
	}
	o := newDesk(t).try("build", "mybase.indoor", "-o", string(drive)+`\out\`)
	if o.OK || !strings.Contains(o.Findings[len(o.Findings)-1].Remedy, "Connect the drive "+string(drive)) {
		t.Error(o.Findings)
	}
}

// drop starts the program as Explorer does for a file that is dropped on it, and returns
// the first line that it prints, and the function that ends it and returns its errors.
func (d *desk) drop(path string) (line string, end func() string) {
	cmd := d.command(path, "--no-browser", "--port", "0")
	explorer := filepath.Join(d.t.TempDir(), "explorer.exe")
	ok(d.t, os.WriteFile(explorer, must(os.ReadFile(cmd.Path)), 0o777))
	cmd.Env = append(cmd.Env, asExplorer+"="+cmd.Path, "KOTORKIT_GAME="+d.path("game"), "KOTORKIT_HOME="+d.path("home"))
	var stderr strings.Builder
	cmd.Path, cmd.Dir, cmd.Stderr = explorer, filepath.Dir(explorer), &stderr
	input, output := must(cmd.StdinPipe()), must(cmd.StdoutPipe())
	ok(d.t, cmd.Start())
	line, _ = bufio.NewReader(output).ReadString('\n')
	return strings.TrimSpace(line), func() string {
		_, _ = input.Close(), cmd.Wait()
		return stderr.String()
	}
}

func TestAMapDroppedOnTheProgram(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const name = "My Maps/Zoë's base.indoor"
	d.move("mybase.indoor", name)
	// Explorer gives the short form of a path that is too long for it.
	for _, path := range []string{d.path(name), d.shortPath(name)} {
		ok(t, os.RemoveAll(d.path("home")))
		address, end := d.drop(path)
		page, err := http.Get(address)
		if complaints := end(); err != nil {
			t.Fatalf("%s: %v\n%s", path, err, complaints)
		}
		_ = page.Body.Close()
		recent := must(folders.Open(d.path("home"))).Choices().Recent
		if page.StatusCode != http.StatusOK || len(recent) != 1 || !strings.HasSuffix(recent[0], filepath.FromSlash(name)) {
			t.Errorf("%s: %s, with %q open", path, page.Status, recent)
		}
	}
	d.write(name, "not a map")
	if _, end := d.drop(d.path(name)); !strings.Contains(end(), "Press Enter") {
		t.Error("the window closes before its error is read")
	}
}
