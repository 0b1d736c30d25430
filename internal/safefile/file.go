// Package safefile replaces files and folders so that a crash, a full disk or a
// second run leaves the old one whole, or the new one.
//
// Work is written beside the target and then renamed, under a lock on the
// target. Because of the lock, scratch files have fixed names, and so the next
// run clears what a killed one left.
package safefile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/res"
)

var writeFailed = diag.Kind{
	ID: "write-failed", Severity: diag.Error,
	Meaning: "A file or folder could not be written. What was there before is unchanged.",
	Remedy:  "Make room on the disk, close the game or any program that has the file open, or choose a folder that you may write to.",
}

// Write creates or replaces the file at path with what fill writes. It makes
// missing folders, and writes through a symbolic link. While fill runs, no
// other run writes path, so fill may read the old file to decide or to merge.
func Write(ctx context.Context, path string, fill func(*os.File) error) error {
	return withLock(ctx, path, func(target string) error {
		scratch := beside(target, "new")
		defer os.Remove(scratch)
		old, statErr := os.Stat(target)
		if statErr == nil && !disk.IsFileMode(old.Mode()) {
			return errors.New("it is a folder or a device, not a file")
		}
		if err := os.RemoveAll(scratch); err != nil {
			return err
		}
		err := create(scratch, statErr == nil, func(file *os.File) error {
			if statErr == nil {
				_ = file.Chmod(old.Mode().Perm()) // some disks have no permissions to keep
			}
			return fill(file)
		})
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return rename(scratch, target)
	})
}

// WriteData is [Write] for content that is at hand.
func WriteData(ctx context.Context, path string, data res.Data) error {
	return Write(ctx, path, writeTo(data))
}

// Update is [WriteData] that leaves a file alone if it has this content already.
func Update(ctx context.Context, path string, data []byte) error {
	// A killed run leaves its lock, and other scratch files only with that.
	if res.SameBytes(res.File(path), res.Memory(data)) && !exists(beside(path, "lock")) {
		return nil
	}
	return WriteData(ctx, path, res.Memory(data))
}

func writeTo(data res.Data) func(*os.File) error {
	return func(file *os.File) error {
		_, err := data.WriteTo(file)
		return err
	}
}

// create writes a new file. It waits for the disk only when the file is to
// replace another: a power cut then could lose something that was whole before.
func create(path string, replaces bool, fill func(*os.File) error) error {
	// O_NONBLOCK changes nothing on a disk, and saves Go four system calls.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, 0o666)
	if err != nil {
		return err
	}
	if err = fill(file); err == nil && replaces {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// beside names a scratch file of target. The leading dot and the odd extension
// keep the game and other tools from taking it for theirs.
func beside(target, role string) string {
	return filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".kotorkit-"+role)
}

// explain makes a finding of an error from the system. Findings and
// cancellations pass as they are.
func explain(path string, err error) error {
	if _, ok := errors.AsType[diag.Finding](err); ok || err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	// The scratch file's name would only puzzle.
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		err = link.Err
	} else if failed, ok := errors.AsType[*fs.PathError](err); ok && isScratch(failed.Path) {
		err = failed.Err
	}
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		err = call.Err // as would the system call's
	}
	if drive := filepath.VolumeName(path); drive != "" && !disk.IsDir(drive+`\`) {
		return writeFailed.Wrap(path, err).WithRemedy("Connect the drive %s, or choose a folder on another.", drive)
	}
	return writeFailed.Wrap(path, err)
}
