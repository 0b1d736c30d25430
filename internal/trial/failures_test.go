package trial_test

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

var points = flag.Int("points", 2, "at how many points each job is stopped, and at how many sizes the disk fills")

// A job is a command that writes.
type job struct {
	name    string
	prepare func(*desk) // makes what is there differ from what the job writes
	line    string
	folder  string // in which it writes last
}

func paintKit(d *desk) { d.write("kits/outpost/textures/mine.tga", "mine") }

func renameArea(d *desk) { d.edit("mybase.indoor", "My Base", "Our Base") }

func installed(d *desk) {
	d.write("game/modules/mybase.mod", d.read("mybase.mod"))
	renameArea(d)
}

var jobs = []job{
	{"extract", func(*desk) {}, "extract relay -o newkits --force", "newkits"},
	{"extract over a kit", paintKit, "extract outpost --name New --force", "kits"},
	{"extract all", paintKit, "extract --all --force", "kits"},
	{"import", paintKit, "import outpost -o mybase.indoor --name New --force", "kits"},
	{"build", renameArea, "build mybase.indoor", "."},
	{"install", installed, "build mybase.indoor --install", "game/modules"},
	{"export", func(d *desk) { d.write("base.glb", "old") }, "export mybase.indoor -o base.glb", "."},
	{"generate", func(*desk) {}, "generate --kit outpost --rooms 8 --seed 1 -o mybase.indoor", "."},
}

// A trial is a job, with the states before and after it.
type trial struct {
	job
	before, after state
	writing       time.Duration // from its first lock to its end
}

func eachJob(t *testing.T, test func(*testing.T, trial)) {
	for _, j := range jobs {
		t.Run(j.name, func(t *testing.T) {
			t.Parallel()
			tr := trial{job: j}
			d := tr.desk(t)
			tr.before, _ = d.state()
			_, ended := tr.start(d)
			start := time.Now()
			ok(t, <-ended)
			tr.writing = time.Since(start)
			tr.after, _ = d.state()
			test(t, tr)
		})
	}
}

func (j job) args() []string { return strings.Fields(j.line) }

func (j job) desk(t *testing.T) *desk {
	d := newDesk(t)
	j.prepare(d)
	return d
}

// start returns once the job has begun to write, or has ended.
func (j job) start(d *desk) (*os.Process, <-chan error) {
	cmd, ended := d.command(j.args()...), make(chan error, 1)
	ok(d.t, cmd.Start())
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 && len(must(filepath.Glob(d.path(j.folder+"/.*.kotorkit-lock")))) == 0 {
		runtime.Gosched() // a small job writes for less than a millisecond
	}
	return cmd.Process, ended
}

// expectWhole fails unless each thing is as it was or as the job makes it. It
// returns the scratch files.
func (tr trial) expectWhole(d *desk) []string {
	d.t.Helper()
	got, scratch := d.state()
	for _, thing := range differences(got, tr.before) {
		// The old kit is whole while its backup is not, and a project notes each step of a job.
		if got[thing] != tr.after[thing] && !strings.Contains(thing, "kits/.backups") && !strings.Contains(thing, ".files") {
			d.t.Errorf("%s is neither the old nor the new", thing)
		}
	}
	return scratch
}

// expectRerun runs the job again, which must finish it and clear up.
func (tr trial) expectRerun(d *desk) {
	d.t.Helper()
	d.run(tr.args()...)
	tr.expectDone(d)
}

// expectDone passes over backups, which a second run rightly makes of the first one's work.
func (tr trial) expectDone(d *desk) {
	d.t.Helper()
	got, scratch := d.state()
	for _, thing := range differences(got, tr.after) {
		if !strings.Contains(thing, "backups") && !strings.HasSuffix(thing, ".bak") {
			d.t.Errorf("%s is not as one run leaves it", thing)
		}
	}
	if len(scratch) > 0 {
		d.t.Errorf("%q are left over", scratch)
	}
}

func TestKilledOrInterrupted(t *testing.T) {
	signals := []os.Signal{os.Kill, os.Interrupt}
	if runtime.GOOS == "windows" {
		signals = signals[:1] // a process there cannot be sent Ctrl-C
	}
	eachJob(t, func(t *testing.T, tr trial) {
		for _, signal := range signals {
			for point := range *points {
				// A run that ends before the signal proves nothing, so try again sooner.
				const tries = 20
				delay := tr.writing * time.Duration(point) / time.Duration(*points)
				for try := 1; !tr.stop(t, signal, delay); try, delay = try+1, delay/2 {
					if try == tries {
						t.Fatalf("%v: none of %d runs was stopped before its end", signal, tries)
					}
				}
			}
		}
	})
}

// stop sends the job a signal some time after it has begun to write, and checks
// what is left. It reports whether the signal ended the job.
func (tr trial) stop(t *testing.T, signal os.Signal, delay time.Duration) bool {
	d := tr.desk(t)
	process, ended := tr.start(d)
	time.Sleep(delay)
	sent := process.Signal(signal) == nil
	stopped := <-ended != nil
	if stopped && !sent {
		t.Fatal("the job failed by itself")
	}
	if signal == os.Kill {
		d.try("kits", "--kits", "kits", "--kits", "newkits") // reading a kit completes its swap
	}
	if scratch := tr.expectWhole(d); signal == os.Interrupt && len(scratch) > 0 {
		t.Errorf("Ctrl-C left %q", scratch)
	}
	if stopped {
		tr.expectRerun(d)
	}
	ok(t, os.RemoveAll(d.dir))
	return stopped
}

func TestRunsAtOnce(t *testing.T) {
	eachJob(t, func(t *testing.T, tr trial) {
		d := tr.desk(t)
		var runs sync.WaitGroup
		for range max(2, *points/2) {
			runs.Go(func() {
				if o := d.try(tr.args()...); !o.OK {
					t.Error(o.Findings)
				}
			})
		}
		runs.Wait()
		tr.expectDone(d)
	})
}

// The moments between the renames that swap a kit are too short to hit by the
// clock, so their states are laid out here.
func TestKilledInTheSwapOfAKit(t *testing.T) {
	const (
		lock, old, next = "kits/.outpost.kotorkit-lock", "kits/.outpost.kotorkit-old", "kits/.outpost.kotorkit-new"
		folder, index   = "kits/outpost", "kits/outpost.json"
	)
	moments := map[string]func(*desk){
		"while writing":      func(d *desk) { d.write(next+"/half.mdl", "") },
		"old folder is gone": func(d *desk) { d.write(next+"/half.mdl", ""); d.move(folder, old) },
		"index is not out":   func(d *desk) { d.move(index, folder+"/.kotorkit-index") },
		"old one is left":    func(d *desk) { d.write(old+"/half.mdl", "") },
	}
	for name, moment := range moments {
		for _, line := range []string{"extract outpost --force", "extract --all", "import outpost", "check " + index, "kits --kits " + folder, "build mybase.indoor"} {
			t.Run(name+", then "+line, func(t *testing.T) {
				t.Parallel()
				d := newDesk(t)
				before, _ := d.state()
				d.write(lock, "")
				moment(d)
				d.run(strings.Fields(line)...)
				if after, scratch := d.state(); after[folder] != before[folder] || len(scratch) > 0 {
					t.Errorf("the kit has changed, or %q are left over", scratch)
				}
			})
		}
	}
}

func TestFailureLeavesNoFolders(t *testing.T) {
	d := newDesk(t)
	d.edit("mybase.indoor", `"hall_1"`, `"hall_99"`)
	before, _ := d.state()
	if o := d.try("export", "mybase.indoor", "-o", "new/deeper/base.zip"); !o.says("unknown-component") {
		t.Error(o.Findings)
	}
	d.expect(before)
}
