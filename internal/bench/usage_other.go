//go:build !unix

package main

import (
	"os"
	"time"
)

// The standard library has neither figure on these systems.

func ownCPU() time.Duration { return 0 }

func peakOf(*os.ProcessState) int64 { return 0 }
