//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
	"time"
)

func ownCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a wrong first argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func peakOf(ended *os.ProcessState) int64 {
	peak := ended.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
