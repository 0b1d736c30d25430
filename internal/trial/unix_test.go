//go:build unix

package trial_test

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
)

// What [hobble] reads from the environment.
const (
	largestFile = "TRIAL_LARGEST_FILE"
	notAsRoot   = "TRIAL_NOT_AS_ROOT"
)

// hobble sets up the faults that the program is to meet.
func hobble() {
	if size, err := strconv.ParseUint(os.Getenv(largestFile), 10, 64); err == nil {
		must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: size}))
	}
	if os.Getenv(notAsRoot) != "" && os.Getuid() == 0 {
		const nobody = 65534
		must(0, syscall.Setuid(nobody))
	}
}

// A limit on the size of files fails a write part way, as a full disk does.
func TestFullDisk(t *testing.T) {
	eachJob(t, func(t *testing.T, tr trial) {
		d := tr.desk(t)
		// Every job writes a file of more than this.
		const most = 1500
		for point := range *points {
			d.env = []string{largestFile + "=" + strconv.Itoa(most*point / *points)}
			if o := d.try(tr.args()...); o.OK || !o.says("write-failed") {
				t.Errorf("with %s: %v", d.env, o.Findings)
			}
			if tr.name != "extract all" {
				d.expect(tr.before)
			}
		}
		// Here some files fit, and others do not.
		d.env = []string{largestFile + "=300000"}
		d.try(tr.args()...)
		if scratch := tr.expectWhole(d); len(scratch) > 0 {
			t.Errorf("%q are left over", scratch)
		}
		d.env = nil
		tr.expectRerun(d)
	})
}

// readOnly lets an ordinary user write everywhere on the desk but in folders.
func (d *desk) readOnly(folders ...string) {
	d.env = []string{notAsRoot + "=1"}
	open := func() {
		ok(d.t, filepath.WalkDir(filepath.Dir(d.dir), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return err
			}
			return os.Chmod(path, 0o777)
		}))
	}
	open()
	d.t.Cleanup(open)
	for _, folder := range folders {
		ok(d.t, os.Chmod(d.path(folder), 0o555))
	}
}

func TestTargetCannotBeReplaced(t *testing.T) {
	eachJob(t, func(t *testing.T, tr trial) {
		d := tr.desk(t)
		d.readOnly(cmp.Or(map[string]string{"newkits": "."}[tr.folder], tr.folder))
		if o := d.try(tr.args()...); o.OK || !o.says("write-failed") && !o.says("read-only") {
			t.Error(o.Findings)
		}
		if scratch := tr.expectWhole(d); len(scratch) > 0 {
			t.Errorf("%q are left over", scratch)
		}
	})
}

func TestReadOnlyGameAndKits(t *testing.T) {
	d := newDesk(t)
	built := d.read("mybase.mod")
	d.readOnly("game", "game/modules", "game/Override", "kits", "kits/outpost")
	d.run("import", "relay", "-o", "out/relay.indoor")
	d.run("check", "relay")
	if d.run("build", "mybase.indoor", "-o", "out/"); d.read("out/mybase.mod") != built {
		t.Error("the module differs")
	}
}
